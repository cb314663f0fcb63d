//! `judge test --largest`

use super::builds::build;
use crate::cli;
use crate::scoreboard::Scoreboard;
use anyhow::anyhow;
use ojkit_base::Failure;
use ojkit_base::process::MB;
use ojkit_base::terminal::note;
use ojkit_problems::Judge;
use ojkit_runner::stress::Largest;
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::jobs::{Choice, candidates};
use ojkit_workflow::setup::{Purpose, Setup};

pub fn run(
    arguments: &cli::Test,
    choice: &Choice,
    named: Option<&Judge>,
    builder: &ProgramBuilder,
) -> Result<(), Failure> {
    if choice.names.is_empty() && choice.command.is_none() || choice.folders.len() > 1 {
        return Err(
            anyhow!("--largest needs a NAME or --command, and takes one --cases at most").into(),
        );
    }
    let judge = named.cloned().unwrap_or_else(Judge::plain);
    let mut board = Scoreboard::new(None, arguments.json);
    for candidate in candidates(choice, builder)? {
        let folder = choice.folders.first().map(|it| it.as_path());
        let setup = Setup::new(builder, &candidate, folder, arguments.as_settings())?;
        let name = &setup.candidate.name;
        setup.check_not_interactive()?;
        let rules = setup.settings.rules(named)?;
        let builds = match build(&setup.candidate.subject, arguments, &judge, builder) {
            Err(Failure::Refused(reason)) => {
                board.record_compile_error(name, ["largest"].into_iter(), &reason);
                continue;
            }
            builds => builds?,
        };
        let drawer = board.aside(|| setup.drawer(Purpose::Largest, None))?;
        let (time, memory) = (rules.limits.time.as_millis(), rules.limits.memory / MB);
        let meaning = match drawer.guessed().is_empty() {
            true => {
                "these inputs have no answers, so AC means within the limits and without overflow"
            }
            false => "guesses do not reach the limits, so what does not fail is UNCHECKED",
        };
        board.aside(|| note(format!("{name} has {time} ms and {memory} MB; {meaning}")));
        let checked = setup
            .candidate
            .binary()
            .and_then(|it| builder.checked_build(it));
        let largest = Largest {
            drawer: &drawer,
            builds: builds.programs(),
            checked: checked.as_ref(),
            rules: &rules,
            folder: setup.folder().into(),
        };
        largest
            .run(|shape, outcome| board.record(name, &format!("largest-{shape}"), outcome, None))?;
    }
    board.finish()
}
