//! `judge run`

use super::Status;
use crate::project::Profile;
use crate::project::problem::Problem;
use crate::report::{END_OF_INPUT, Refusal, note};
use crate::run::process;
use crate::run::{CleanInput, cases, platform};
use crate::setup::{self, ProgramBuilder};
use crate::{cli, interrupt};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

pub fn run(arguments: &cli::Run) -> Result<Status> {
    let builder = ProgramBuilder::new(arguments.build.selection());
    let binary = builder.solution(&arguments.name)?;
    let input = arguments
        .case
        .as_ref()
        .map(|name| input_of(name, &binary.testdata()))
        .transpose()?;
    let profile = if arguments.release {
        Profile::Release
    } else {
        Profile::Checked
    };
    let program = builder.build_solution(&binary, profile)?;
    let problem = Problem::load(&binary.testdata())?.unwrap_or_default();
    let limits = setup::limits(&cli::RuleFlags::default(), &problem);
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
        interrupt::end();
    }
    if !status.success() {
        bail!(Refusal(format!(
            "{} {}",
            binary.name(),
            process::ending(status)
        )));
    }
    Ok(Status::Passed)
}

fn input_of(name: &str, folder: &Path) -> Result<CleanInput> {
    let all = cases::find(folder)?;
    match cases::named(&all, name)[..] {
        [case] => CleanInput::of(&case.input),
        [] => Err(cases::unknown(name, &all)),
        ref several => {
            let names: Vec<_> = several.iter().map(|case| case.name.as_str()).collect();
            bail!("`{name}` could be any of the cases {}", names.join(", "))
        }
    }
}
