//! Runs a program on cases, and rules on what it does.

pub mod cases;
mod checker;
mod compare;
mod dialogue;
pub mod display;
pub mod platform;
pub mod process;
pub mod stress;
pub mod verdict;

use crate::project::problem::CheckerStyle;
use crate::{files, scratch};
use anyhow::{Context, Result};
use cases::Case;
use checker::Papers;
use process::{Finished, Limits, Program};
use std::borrow::Cow;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use verdict::{Outcome, Ruling, Verdict};

/// How one problem is judged.
#[derive(Default)]
pub struct Rules {
    pub limits: Limits,
    pub tolerance: Option<f64>,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub style: CheckerStyle,
}

impl Rules {
    /// Judges each build of a solution, up to the first that fails.
    pub fn judge_all(&self, builds: &[Program], case: &Case) -> Result<Outcome> {
        let (last, others) = builds.split_last().context("there is no program to run")?;
        for build in others {
            let outcome = self.judge(build, case)?;
            if outcome.ruling.verdict != Verdict::Accepted {
                return Ok(outcome);
            }
        }
        self.judge(last, case)
    }

    fn judge(&self, solution: &Program, case: &Case) -> Result<Outcome> {
        let input = CleanInput::of(&case.input)?;
        // Read only after the run: a child's peak memory starts at our own size.
        let expected = || case.expected.as_deref().map(files::read_clean).transpose();
        let (run, ruling) = match &self.interactor {
            Some(interactor) => {
                let papers =
                    Papers::new(&input.path, &expected()?.unwrap_or_default(), self.style)?;
                match (
                    dialogue::interact(solution, interactor, &papers, self.limits)?,
                    &self.checker,
                ) {
                    (
                        (
                            run,
                            Ruling {
                                verdict: Verdict::Accepted,
                                ..
                            },
                        ),
                        Some(checker),
                    ) => (run, papers.check(checker, self.limits)?),
                    (judged, _) => judged,
                }
            }
            None => {
                let run = process::run(solution, File::open(&input.path)?.into(), self.limits)?;
                let ruling = match Ruling::on_ending(&run) {
                    Some(failure) => failure,
                    None => self.rule_on_output(&input.path, &run, expected()?.as_deref())?,
                };
                (run, ruling)
            }
        };
        Ok(Outcome {
            ruling,
            usage: run.usage,
            wall: run.wall,
        })
    }

    fn rule_on_output(
        &self,
        input: &Path,
        run: &Finished,
        expected: Option<&[u8]>,
    ) -> Result<Ruling> {
        let Some(expected) = expected else {
            let hint = if self.checker.is_some() {
                " (an empty one will do, if the checker needs no answer)"
            } else {
                ""
            };
            return Ok(Verdict::Unchecked
                .because(format!("there is no .out or .ans file{hint}"))
                .quoting("output", &run.stdout));
        };
        let ruling = match &self.checker {
            Some(checker) => {
                let papers = Papers::new(input, expected, self.style)?;
                fs::write(papers.output(), &run.stdout)?;
                papers.check(checker, self.limits)?
            }
            None => compare::compare(expected, &run.stdout, self.tolerance),
        };
        Ok(if ruling.verdict == Verdict::WrongAnswer {
            ruling.quoting("the end of stderr", &run.stderr)
        } else {
            ruling
        })
    }
}

/// An input file as a judge would hold it: the file itself, or a cleaned copy.
struct CleanInput {
    path: PathBuf,
    _copy: Option<TempDir>,
}

impl CleanInput {
    fn of(original: &Path) -> Result<Self> {
        let bytes = files::read(original)?;
        let Cow::Owned(cleaned) = files::clean(&bytes) else {
            return Ok(Self {
                path: original.into(),
                _copy: None,
            });
        };
        let folder = scratch::folder()?;
        let path = folder.path().join("input");
        fs::write(&path, cleaned)?;
        Ok(Self {
            path,
            _copy: Some(folder),
        })
    }
}
