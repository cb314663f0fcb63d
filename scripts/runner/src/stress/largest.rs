//! Runs a solution on its largest inputs, for time, memory and overflow.

use super::keeper::Keeper;
use super::trial::{Input, lacks_text};
use crate::panics::CheckedBuild;
use crate::rules::Rules;
use crate::verdict::{Outcome, Verdict};
use anyhow::{Result, bail, ensure};
use ojkit_base::terminal::note;
use ojkit_base::{Program, files, scratch, shown};
use ojkit_draw::{Drawer, Shape, Unsatisfied};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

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
        Err(reason @ Unsatisfied::TooLarge) => bail!("the largest input cannot be drawn: {reason}"),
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
        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        for seed in 1..=self.drawer.shapes().len() as u64 {
            let Some((shape, input)) = largest_input(self.drawer, seed)? else {
                continue;
            };
            if seen.insert(hasher.hash_one(&input.text)) {
                let outcome = self.judge(input)?;
                report(shape, &outcome);
                if outcome.ruling.verdict != Verdict::Accepted {
                    break;
                }
            }
        }
        ensure!(!seen.is_empty(), "no largest input meets the constraints");
        Ok(())
    }

    fn judge(&self, input: Input) -> Result<Outcome> {
        let folder = scratch::folder()?;
        let (case, extent) = (input.write(folder.path())?, input.extent);
        // A child's peak memory starts at our own size.
        drop(input);
        let (last, others) = self.builds.split_last().expect("there is a build");
        let failure = |outcome: &Result<Outcome>| {
            !outcome
                .as_ref()
                .is_ok_and(|it| it.ruling.verdict == Verdict::Unchecked)
        };
        let earlier = others
            .iter()
            .map(|build| self.rules.judge(build, &case))
            .find(failure);
        let mut outcome = earlier.unwrap_or_else(|| self.rules.judge(last, &case))?;
        ensure!(
            !lacks_text(extent, &outcome),
            "the solution crashes or overruns while it draws its largest input, but not on what it has drawn"
        );
        let has_passed = outcome.ruling.verdict == Verdict::Unchecked;
        let is_worth_a_look =
            has_passed || outcome.ruling.verdict.may_come_from_a_bug_that_panics();
        let panic = match self.checked.filter(|_| is_worth_a_look) {
            Some(checked) => checked.panic_on(self.rules, &case, &outcome.stderr)?,
            None => None,
        };
        match (has_passed, panic) {
            (true, None) => {
                return Ok(Outcome {
                    ruling: Verdict::Accepted.because(""),
                    ..outcome
                });
            }
            (true, Some(panic)) => outcome.ruling = Verdict::RuntimeError.because(panic),
            (false, Some(panic)) => outcome.ruling.explanation += &format!("\n{panic}"),
            (false, None) => {}
        }
        let saved =
            Keeper::new(self.folder.clone(), "largest").save(&files::read(&case.input)?, None)?;
        let caveat = extent
            .caveat()
            .map(|it| format!("; {it}"))
            .unwrap_or_default();
        outcome.ruling.explanation += &format!("\nsaved as {}{caveat}", shown(&saved));
        Ok(outcome)
    }
}
