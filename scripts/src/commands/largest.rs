//! `judge test --largest`

use super::test::build;
use crate::cli;
use crate::scoreboard::Scoreboard;
use ojkit_base::Failure;
use ojkit_base::process::MB;
use ojkit_base::terminal::note;
use ojkit_problems::Judge;
use ojkit_runner::stress::Largest;
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::drawing::{Purpose, Quarry};
use ojkit_workflow::plan::Subject;
use ojkit_workflow::rules::rules;

pub fn run(
    arguments: &cli::Test,
    named: Option<&Judge>,
    builder: &ProgramBuilder,
) -> Result<(), Failure> {
    let (project, flags) = (builder.project()?, arguments.rules.as_settings());
    let found = arguments.names.iter().map(|name| project.solutions(name));
    let binaries = found.collect::<Result<Vec<_>, _>>()?.concat();
    project.check_features(&binaries)?;
    let judge = named.cloned().unwrap_or_else(Judge::plain);
    let mut board = Scoreboard::new(0, arguments.json);
    for binary in &binaries {
        let (name, folder) = (binary.name(), binary.testdata());
        let quarry = Quarry::new(builder, binary, flags.clone())?;
        quarry.check_not_interactive()?;
        let rules = rules(builder, &flags, &folder, named, Some(&binary.package))??;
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
        let drawer = quarry.drawer(Purpose::Largest, None)?;
        let (time, memory) = (rules.limits.time.as_millis(), rules.limits.memory / MB);
        note(format!(
            "{name} has {time} ms and {memory} MB; these inputs have no answers, so AC means within the limits and without overflow"
        ));
        let checked = builder.checked_build(binary);
        let largest = Largest {
            drawer: &drawer,
            builds: builds.programs(),
            checked: checked.as_ref(),
            rules: &rules,
            folder,
        };
        largest.run(|shape, outcome| board.record(name, &format!("largest-{shape}"), outcome))?;
    }
    board.finish()
}
