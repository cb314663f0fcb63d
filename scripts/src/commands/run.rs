//! `judge run`

use crate::cli;
use anyhow::Context;
use ojkit_base::terminal::{END_OF_INPUT, note};
use ojkit_base::{Failure, platform, process};
use ojkit_problems::Problem;
use ojkit_project::Profile;
use ojkit_runner::{CleanInput, cases};
use ojkit_workflow::{ProgramBuilder, rules};
use std::fs::File;
use std::io::{self, IsTerminal};

pub fn run(arguments: &cli::Run) -> Result<(), Failure> {
    let (builder, binary) =
        ProgramBuilder::locate(arguments.build.selection(), &arguments.name, None)?;
    let input = arguments
        .case
        .as_ref()
        .map(|name| CleanInput::of(&cases::one(&binary.testdata(), name)?.input))
        .transpose()?;
    let profile = if arguments.release {
        Profile::Release
    } else {
        Profile::Checked
    };
    let program = builder.build_solution(&binary, profile)?;
    let problem = Problem::load(&binary.testdata())?.unwrap_or_default();
    let limits = rules::limits(&Problem::default(), &problem);
    let mut command = platform::with_stack(&program, limits.stack());
    match &input {
        Some(input) => _ = command.stdin(File::open(&input.path)?),
        None if io::stdin().is_terminal() => {
            note(format!("type the input; {END_OF_INPUT} ends it"))
        }
        None => {}
    }
    let status = platform::run_in_front(&mut command)
        .with_context(|| format!("cannot run {}", binary.name()))?;
    // It shares our terminal, so it may die of Ctrl-C before we hear of that.
    if platform::was_interrupted(status) {
        return Err(Failure::Interrupted);
    }
    if !status.success() {
        return Err(Failure::Refused(format!(
            "{} {}",
            binary.name(),
            process::ending(status)
        )));
    }
    Ok(())
}
