//! `judge test --largest`

use super::builds::build;
use crate::cli;
use crate::scoreboard::{Remark, Scoreboard};
use anyhow::anyhow;
use ojkit_base::process::MB;
use ojkit_base::terminal::note;
use ojkit_base::{Failure, grouped};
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
    let mut board = Scoreboard::new(None, arguments.style());
    let mut shortfalls = Vec::new();
    for candidate in candidates(choice, builder)? {
        let folder = choice.folders.first().map(|it| it.as_path());
        let setup = Setup::new(builder, &candidate, folder, arguments.as_settings())?;
        let name = &setup.candidate.name;
        setup.check_not_interactive()?;
        let rules = setup.rules_against(arguments.brute.is_some(), named)?;
        let builds = match build(&setup.candidate.subject, arguments, &judge, builder) {
            Err(Failure::Refused(reason)) => {
                board.record_compile_error(name, ["largest"].into_iter(), &reason);
                continue;
            }
            builds => builds?,
        };
        let drawer = board.aside(|| setup.drawer(Purpose::Largest, None))?;
        let second_solution = match arguments.brute {
            Some(_) => board.aside(|| setup.settings.helper(|it| &it.brute))?,
            None => None,
        };
        let (time, memory) = (rules.limits.time.as_millis(), rules.limits.memory / MB);
        let meaning = match second_solution {
            Some(_) => "the answers are the brute force's",
            None => {
                "these inputs have no answers, so AC means within the limits and without overflow"
            }
        };
        if !arguments.is_brief {
            note(format!("{name} has {time} ms and {memory} MB; {meaning}"));
        }
        let checked = setup
            .candidate
            .binary()
            .and_then(|it| builder.checked_build(it));
        let extremes = drawer.extremes()?;
        if let Some(rounds) = extremes.rounds() {
            note(format!(
                "the input does not state its size, so its loop gets {} rounds",
                grouped(rounds)
            ));
        }
        let largest = Largest {
            extremes: &extremes,
            builds: builds.programs(),
            checked: checked.as_ref(),
            second_solution,
            rules: &rules,
            folder: setup.folder().into(),
        };
        let shortfall = largest.run(|shape, sizes, outcome| {
            let case = format!("largest-{}", shape.name);
            board.record(name, &case, outcome, Remark::Sizes(sizes));
        })?;
        shortfalls
            .extend(shortfall.map(|it| format!("the limits of {name} are not reached: {it}")));
    }
    let passed = board.finish();
    match shortfalls.is_empty() {
        true => passed,
        false => Err(Failure::Refused(shortfalls.join("\n"))),
    }
}
