//! `judge shrink`, and the same step of `judge stress`.

use crate::cli;
use anyhow::{Result, anyhow};
use ojkit_base::terminal::{self, BAD, note, stdout_line};
use ojkit_base::{Failure, indented, shown};
use ojkit_draw::Drawer;
use ojkit_project::Profile;
use ojkit_runner::cases::{self, Folder};
use ojkit_runner::stress::{Finding, Generator, Keeper, Trial};
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::drawing::{Purpose, Quarry, sample};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Each try may cost a whole time limit.
pub const USUAL_TIME: Duration = Duration::from_secs(60);

pub fn run(arguments: &cli::Shrink) -> Result<(), Failure> {
    let flags = &arguments.trial;
    let (builder, binary) = ProgramBuilder::locate(flags.build.selection(), &arguments.name, None)?;
    let quarry = Quarry::new(&builder, &binary, flags.as_settings())?;
    quarry.check_not_interactive()?;
    let case = cases::one(&quarry.settings.cases()?, &arguments.case)?;
    let is_checked = flags.debug || !quarry.has_brute_force();
    let trial = quarry.trial(if is_checked {
        Profile::Checked
    } else {
        Profile::Release
    })?;
    let drawer = quarry.drawer(Purpose::Small, Some(sample(&case)?))?;
    let stem = Path::new(&case.name).file_name().unwrap_or_default();
    let stem = format!("{}-small", stem.display());
    let mut shrinking = Shrinking::new(&quarry, &trial, &stem, trial.failure_on(&case)?);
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

pub fn headline(Finding { input, ruling, .. }: &Finding) -> String {
    let origin = input
        .origin
        .map(|it| format!(" at {it}"))
        .unwrap_or_default();
    format!(
        "{BAD}{}{BAD:#}{origin} ({} bytes)",
        ruling.verdict.code(),
        input.text.len()
    )
}

/// The smallest failure so far, and the case that holds it.
pub struct Shrinking<'a> {
    quarry: &'a Quarry<'a>,
    trial: &'a Trial,
    pub best: Finding,
    keeper: Keeper,
    saved: Option<PathBuf>,
}

fn keep(keeper: &mut Keeper, saved: &mut Option<PathBuf>, finding: &Finding) {
    match keeper.save(&finding.input.text, finding.answer.as_deref()) {
        Ok(path) => *saved = Some(path),
        Err(error) => terminal::error(&error),
    }
}

fn note_if_past(deadline: Instant) {
    if Instant::now() >= deadline {
        note("the search for a smaller input ran out of time");
    }
}

impl<'a> Shrinking<'a> {
    pub fn new(quarry: &'a Quarry, trial: &'a Trial, stem: &str, best: Finding) -> Self {
        let keeper = Keeper::new(quarry.binary.testdata(), stem);
        Self {
            quarry,
            trial,
            best,
            keeper,
            saved: None,
        }
    }

    pub fn save(&mut self) -> Result<&Path> {
        let path = self
            .keeper
            .save(&self.best.input.text, self.best.answer.as_deref())?;
        Ok(self.saved.insert(path))
    }

    pub fn by_reads(&mut self, drawer: &Drawer, time: Duration) -> Result<()> {
        let start = drawer.read(&String::from_utf8_lossy(&self.best.input.text))?;
        let start = start
            .map_err(|reason| anyhow!("the input cannot be cut down through `read!`: {reason}"))?;
        let deadline = Instant::now() + time;
        let keep = &mut |smaller: &_| keep(&mut self.keeper, &mut self.saved, smaller);
        self.trial
            .shrink(drawer, start, &mut self.best, deadline, keep)?;
        note_if_past(deadline);
        Ok(())
    }

    pub fn by_sizes(&mut self, generator: &Generator) {
        let deadline = Instant::now() + USUAL_TIME;
        let keep = &mut |smaller: &_| keep(&mut self.keeper, &mut self.saved, smaller);
        generator.shrink(self.trial, &mut self.best, deadline, keep);
        note_if_past(deadline);
    }

    pub fn report(self) -> Result<()> {
        let (Self { quarry, best, .. }, saved) = (&self, self.saved.clone().unwrap_or_default());
        stdout_line(headline(best) + &indented(&best.ruling.explanation));
        let caveat = best.input.extent.caveat().map(|it| format!("; {it}"));
        stdout_line(format!(
            "saved as {}{}",
            shown(&saved),
            caveat.unwrap_or_default()
        ));
        let cases = Folder::read(&quarry.binary.testdata())?.cases;
        if let Some(case) = cases.iter().find(|case| *case.input == saved)
            && best.ruling.verdict.may_come_from_a_bug_that_panics()
            && let Some(checked) = quarry.builder.checked_build(quarry.binary)
            && let Some(cause) = checked.explain(&self.trial.rules, case, &best.stderr)?
        {
            stdout_line(cause);
        }
        Ok(())
    }
}
