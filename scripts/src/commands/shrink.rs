//! `judge shrink`

use crate::cli;
use ojkit_base::Failure;
use ojkit_base::terminal::stdout_line;
use ojkit_project::Profile;
use ojkit_runner::cases;
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::readers::sample;
use ojkit_workflow::setup::{Purpose, Setup};
use ojkit_workflow::shrinking::{Shrinking, USUAL_TIME, headline};
use ojkit_workflow::subject::Candidate;
use std::path::Path;
use std::time::Duration;

pub fn run(arguments: &cli::Shrink) -> Result<(), Failure> {
    let flags = &arguments.trial;
    let (builder, binary) = ProgramBuilder::locate(flags.build.selection(), &arguments.name, None)?;
    let candidate = Candidate::of(&binary);
    let setup = Setup::new(
        &builder,
        &candidate,
        flags.cases.folder.as_deref(),
        flags.as_settings(),
    )?;
    setup.check_not_interactive()?;
    let case = cases::one(&setup.cases()?, &arguments.case)?;
    let is_checked = flags.debug || !setup.has_brute_force();
    let trial = setup.trial(if is_checked {
        Profile::Checked
    } else {
        Profile::Release
    })?;
    let drawer = setup.drawer(Purpose::Small, Some(sample(&case)?))?;
    let stem = Path::new(&case.name).file_name().unwrap_or_default();
    let stem = format!("{}-small", stem.display());
    let mut shrinking = Shrinking::new(&setup, &trial, &stem, trial.failure_on(&case)?);
    stdout_line(format!(
        "{}; looking for a smaller input",
        headline(&shrinking.best)
    ));
    shrinking.by_reads(
        &drawer,
        arguments.time.map_or(USUAL_TIME, Duration::from_secs_f64),
    )?;
    if shrinking.saved.is_none() {
        stdout_line("no smaller input was found that fails in the same way");
        return Err(Failure::Shown);
    }
    Ok(shrinking.report()?)
}
