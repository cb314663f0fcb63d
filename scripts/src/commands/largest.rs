//! `judge test --largest`

use super::builds::build;
use crate::cli;
use crate::scoreboard::Scoreboard;
use ojkit_base::Failure;
use ojkit_base::process::MB;
use ojkit_base::terminal::note;
use ojkit_problems::Judge;
use ojkit_runner::stress::Largest;
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::drawing::{Purpose, StressSetup};
use ojkit_workflow::jobs::{Solution, Subject, solutions};

pub fn run(
    arguments: &cli::Test,
    named: Option<&Judge>,
    builder: &ProgramBuilder,
) -> Result<(), Failure> {
    let judge = named.cloned().unwrap_or_else(Judge::plain);
    let mut board = Scoreboard::new(None, arguments.json);
    for Solution { name, binary } in &solutions(&arguments.names, builder)? {
        let setup = StressSetup::new(builder, binary, arguments.as_settings())?;
        setup.check_not_interactive()?;
        let rules = setup.settings.rules(named)?;
        let builds = match build(
            &Subject::Binary(binary.clone().into()),
            arguments,
            &judge,
            builder,
        ) {
            Err(Failure::Refused(reason)) => {
                board.record_compile_error(name, ["largest"].into_iter(), &reason);
                continue;
            }
            builds => builds?,
        };
        let drawer = board.aside(|| setup.drawer(Purpose::Largest, None))?;
        let (time, memory) = (rules.limits.time.as_millis(), rules.limits.memory / MB);
        board.aside(|| note(format!(
            "{name} has {time} ms and {memory} MB; these inputs have no answers, so AC means within the limits and without overflow"
        )));
        let checked = builder.checked_build(binary);
        let largest = Largest {
            drawer: &drawer,
            builds: builds.programs(),
            checked: checked.as_ref(),
            rules: &rules,
            folder: binary.testdata(),
        };
        largest
            .run(|shape, outcome| board.record(name, &format!("largest-{shape}"), outcome, None))?;
    }
    board.finish()
}
