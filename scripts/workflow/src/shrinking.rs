//! Leads the search for a smaller failure, and keeps the best one as a case.

use crate::setup::Setup;
use anyhow::{Result, anyhow};
use ojkit_base::indented;
use ojkit_base::terminal::{self, BAD, note, stdout_line};
use ojkit_draw::Drawer;
use ojkit_runner::cases::Folder;
use ojkit_runner::stress::{Finding, Generator, Keeper, Trial, saved_as};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Each try may cost a whole time limit.
pub const USUAL_TIME: Duration = Duration::from_secs(60);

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
    setup: &'a Setup<'a>,
    trial: &'a Trial,
    pub best: Finding,
    keeper: Keeper,
    pub saved: Option<PathBuf>,
}

fn keep(keeper: &mut Keeper, saved: &mut Option<PathBuf>, finding: &Finding) {
    match keeper.save(&finding.input, finding.answer.as_deref()) {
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
    pub fn new(setup: &'a Setup, trial: &'a Trial, stem: &str, best: Finding) -> Self {
        let keeper = Keeper::new(setup.folder().into(), stem);
        Self {
            setup,
            trial,
            best,
            keeper,
            saved: None,
        }
    }

    pub fn save(&mut self) -> Result<&Path> {
        let path = self
            .keeper
            .save(&self.best.input, self.best.answer.as_deref())?;
        Ok(self.saved.insert(path))
    }

    pub fn by_reads(&mut self, drawer: &Drawer, time: Duration) -> Result<()> {
        let start = drawer.read(&String::from_utf8_lossy(&self.best.input.text))?;
        let start = start.map_err(|reason| {
            anyhow!("the input cannot be cut down through the reader: {reason}")
        })?;
        let deadline = Instant::now() + time;
        let keep = &mut |smaller: &_| keep(&mut self.keeper, &mut self.saved, smaller);
        self.trial
            .shrink(drawer, start, &mut self.best, deadline, keep)?;
        note_if_past(deadline);
        Ok(())
    }

    pub fn by_sizes(&mut self, generator: &Generator, first_seed: u64) {
        let deadline = Instant::now() + USUAL_TIME;
        let keep = &mut |smaller: &_| keep(&mut self.keeper, &mut self.saved, smaller);
        generator.shrink(self.trial, first_seed, &mut self.best, deadline, keep);
        note_if_past(deadline);
    }

    pub fn report(self) -> Result<()> {
        let (Self { setup, best, .. }, saved) = (&self, self.saved.clone().unwrap_or_default());
        stdout_line(headline(best) + &indented(&best.ruling.explanation));
        stdout_line(saved_as(
            &saved,
            best.input.assumptions.as_deref().unwrap_or_default(),
        ));
        let cases = Folder::read(setup.folder())?.cases;
        if let Some(case) = cases.iter().find(|case| *case.input == saved)
            && best.ruling.verdict.may_come_from_a_bug_that_panics()
            && let Some(checked) = setup
                .candidate
                .binary()
                .and_then(|it| setup.builder.checked_build(it))
            && let Some(cause) = checked.explain(&self.trial.rules, case, &best.stderr)?
        {
            stdout_line(cause);
        }
        Ok(())
    }
}
