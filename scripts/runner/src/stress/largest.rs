//! Runs a solution on its largest inputs, for time, memory and overflow.

use super::keeper::Keeper;
use super::trial::{Input, saved_as};
use crate::cases::Case;
use crate::panics::CheckedBuild;
use crate::rules::Rules;
use crate::scheduler::in_order;
use crate::verdict::{Outcome, Verdict};
use anyhow::{Result, bail, ensure};
use ojkit_base::terminal::note;
use ojkit_base::{Program, files, hash, scratch};
use ojkit_draw::{Drawer, Shape, Unsatisfied};
use std::collections::HashSet;
use std::path::PathBuf;
use tempfile::TempDir;

/// Each may take some hundred MB.
const MOST_AT_ONCE: usize = 4;

/// An input in a file, not in memory: a child's peak memory starts at our own size.
struct Stored {
    shape: Shape,
    assumptions: Vec<String>,
    hash: u64,
    case: Case,
    _folder: TempDir,
}

pub struct Largest<'a> {
    pub drawer: &'a Drawer,
    pub builds: &'a [Program],
    pub checked: Option<&'a CheckedBuild>,
    pub rules: &'a Rules,
    /// Where a failing input is kept.
    pub folder: PathBuf,
}

/// Each seed from 1 has the next shape. `None`, with a note, if the constraints allow no such input.
pub fn largest_input(drawer: &Drawer, seed: u64) -> Result<Option<(Shape, Input)>> {
    let shapes = drawer.shapes();
    let shape = shapes[(seed.wrapping_sub(1) % shapes.len() as u64) as usize];
    match drawer.largest(shape, seed)? {
        Ok(drawn) => Ok(Some((shape, Input::drawn(&drawn, None)))),
        Err(reason @ (Unsatisfied::TooLarge | Unsatisfied::Stopped(_))) => {
            bail!("the largest input cannot be drawn: {reason}")
        }
        Err(reason) => {
            note(format!(
                "there is no input of the shape `{shape}`: {reason}"
            ));
            Ok(None)
        }
    }
}

impl Largest<'_> {
    /// Up to the first failure, as each further one could cost several time limits.
    pub fn run(&self, mut report: impl FnMut(Shape, &Outcome)) -> Result<()> {
        let mut seen = HashSet::new();
        let seeds = Vec::from_iter(1..=self.drawer.shapes().len() as u64);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // Drawing takes most of the time, so it goes side by side. The timed runs go alone.
        for batch in seeds.chunks(cores.min(MOST_AT_ONCE)) {
            let mut stored = Vec::new();
            in_order(
                batch.len(),
                batch.iter(),
                |&seed| self.store(seed),
                |it| it.map(|it| stored.extend(it)),
            )?;
            for stored in stored {
                if seen.insert(stored.hash) {
                    let outcome = self.judge(&stored)?;
                    report(stored.shape, &outcome);
                    if !outcome.ruling.verdict.is_clean() {
                        return Ok(());
                    }
                }
            }
        }
        ensure!(!seen.is_empty(), "no largest input meets the constraints");
        Ok(())
    }

    fn store(&self, seed: u64) -> Result<Option<Stored>> {
        let Some((shape, input)) = largest_input(self.drawer, seed)? else {
            return Ok(None);
        };
        let folder = scratch::folder()?;
        Ok(Some(Stored {
            shape,
            assumptions: input.assumptions.clone().unwrap_or_default(),
            hash: hash(&input.text),
            case: input.write(folder.path())?,
            _folder: folder,
        }))
    }

    fn judge(
        &self,
        Stored {
            case, assumptions, ..
        }: &Stored,
    ) -> Result<Outcome> {
        let mut outcome = self.rules.judge_all(self.builds, case)?;
        let has_passed = outcome.ruling.verdict.is_clean();
        let is_worth_a_look =
            has_passed || outcome.ruling.verdict.may_come_from_a_bug_that_panics();
        let panic = match self.checked.filter(|_| is_worth_a_look) {
            Some(checked) => checked.panic_on(self.rules, case, &outcome.stderr)?,
            None => None,
        };
        match (has_passed, panic) {
            (true, None) => {
                // A guess is no larger than the samples, so a pass says nothing of the limits.
                outcome.ruling = match self.drawer.guessed().is_empty() {
                    true => Verdict::Accepted.because(""),
                    false => Verdict::Unchecked.because(""),
                };
                return Ok(outcome);
            }
            (true, Some(panic)) => outcome.ruling = Verdict::RuntimeError.because(panic),
            (false, Some(panic)) => outcome.ruling.explanation += &format!("\n{panic}"),
            (false, None) => {}
        }
        let input = Input {
            assumptions: Some(assumptions.clone()),
            ..Input::given(files::read(&case.input)?, None)
        };
        let saved = Keeper::new(self.folder.clone(), "largest").save(&input, None)?;
        outcome.ruling.explanation += &format!("\n{}", saved_as(&saved, assumptions));
        Ok(outcome)
    }
}
