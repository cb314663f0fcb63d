//! `judge check`

use super::{stress, test};
use crate::cli;
use ojkit_base::Failure;
use ojkit_base::terminal::{note, stdout_line};
use ojkit_problems::Problem;
use ojkit_workflow::settings::Settings;
use ojkit_workflow::{ProgramBuilder, watch};
use std::io::IsTerminal;

pub fn run(arguments: &cli::Check) -> Result<(), Failure> {
    let (selection, check) = (arguments.build.selection(), |it: &_| {
        run_once(arguments, it)
    });
    match arguments.watch {
        true => match watch::repeat(&selection, std::io::stdout().is_terminal(), check)? {},
        false => check(&ProgramBuilder::new(selection)),
    }
}

/// It ends at the first step that finds a fault, as the later ones would find that again.
fn run_once(arguments: &cli::Check, builder: &ProgramBuilder) -> Result<(), Failure> {
    let binary = builder
        .project()?
        .solution(&arguments.name)
        .map_err(anyhow::Error::from)?;
    let cases = arguments.as_test(binary.name());
    let board = test::score(&cases, None, builder)?;
    let (is_clean, passed) = (board.is_clean(), board.finish());
    let settings = Settings::of(builder, &binary, Problem::default())?;
    if !is_clean {
        return passed;
    } else if settings.is_interactive() || settings.goal().is_some() {
        note("no inputs are drawn for an interactive or a scored problem");
        return passed;
    }
    let summary = stress::hunt(&arguments.as_stress(), builder, &binary)?;
    stdout_line(format!("hunt:    {summary}"));
    test::run_once(
        &cli::Test {
            largest: true,
            ..cases
        },
        builder,
    )
    .and(passed)
}
