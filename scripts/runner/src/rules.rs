//! Runs a program on one case under a problem's rules.

use crate::cases::Case;
use crate::checker::CheckerFiles;
use crate::compare::Comparison;
use crate::verdict::{Outcome, Ruling, Verdict};
use crate::{dialogue, input_part, quote};
use anyhow::{Context, Result};
use ojkit_base::platform::Usage;
use ojkit_base::process::{self, Finished, Limits};
use ojkit_base::{Program, files, scratch};
use ojkit_problems::CheckerStyle;
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// Stops a Kattis validator that always asks for another pass.
const MOST_PASSES: usize = 100;

/// How one problem is judged.
#[derive(Clone, Default)]
pub struct Rules {
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub style: CheckerStyle,
    /// Whether to run a wrong solution again, to see what it has read for its first wrong line.
    pub finds_input_part: bool,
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

    /// Judges one case. A failure's explanation ends with the input and the solution's stderr.
    pub fn judge(&self, solution: &Program, case: &Case) -> Result<Outcome> {
        let input = CleanInput::of(&case.input)?;
        let mut outcome = self.run_passes(solution, &input.path, case.expected.as_deref())?;
        if outcome.ruling.verdict != Verdict::Accepted {
            let mut start = Vec::new();
            File::open(&input.path)?
                .take(1 << 16)
                .read_to_end(&mut start)?;
            let mut part = None;
            if self.finds_input_part && quote::would_cut(&start) {
                part = input_part::quoted(solution, &input.path, &outcome, self.limits)?;
            }
            outcome.ruling.explanation += &part.unwrap_or_else(|| quote::start("input", &start));
            outcome.ruling.explanation += &quote::most("stderr", &outcome.stderr);
        }
        Ok(outcome)
    }

    fn run_passes(
        &self,
        solution: &Program,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Outcome> {
        let mut files = None;
        if self.checker.is_some() || self.interactor.is_some() {
            let expected = answer.map(files::read_clean).transpose()?;
            files = Some(CheckerFiles::new(
                input,
                &expected.unwrap_or_default(),
                self.style,
            )?);
        }
        let (mut input, mut usage, mut wall) = (input.to_owned(), Usage::default(), Duration::ZERO);
        for pass in 1.. {
            let (run, mut ruling) = self.run_pass(solution, &input, answer, files.as_ref())?;
            (usage, wall) = (usage.max(run.usage), wall.max(run.wall));
            if ruling.verdict == Verdict::Accepted
                && let Some(files) = &mut files
                && let Some(next) = files.next_pass()?
            {
                input = next.into();
                if pass < MOST_PASSES {
                    continue;
                }
                ruling = Verdict::CheckerFailed.because("the validator still writes nextpass.in");
            }
            if pass > 1 && ruling.verdict != Verdict::Accepted {
                ruling
                    .explanation
                    .insert_str(0, &format!("in pass {pass}: "));
            }
            if answer.is_none() && self.interactor.is_none() {
                ruling = without_an_answer(ruling, &run.stdout);
            }
            let Finished { stdout, stderr, .. } = run;
            return Ok(Outcome {
                ruling,
                usage,
                wall,
                stdout,
                stderr,
            });
        }
        unreachable!("the last pass returns")
    }

    fn run_pass(
        &self,
        solution: &Program,
        input: &Path,
        answer: Option<&Path>,
        files: Option<&CheckerFiles>,
    ) -> Result<(Finished, Ruling)> {
        let checker = self.checker.as_ref().zip(files);
        if let Some((interactor, files)) = self.interactor.as_ref().zip(files) {
            let (run, ruling) = dialogue::interact(solution, interactor, files, self.limits)?;
            return match checker {
                Some((checker, _)) if ruling.verdict == Verdict::Accepted => {
                    Ok((run, files.check(checker, self.limits)?))
                }
                _ => Ok((run, ruling)),
            };
        }
        let run = process::run(solution, File::open(input)?.into(), self.limits)?;
        let ruling = match (Ruling::on_ending(&run), answer, checker) {
            (Some(failure), ..) => failure,
            (None, _, Some((checker, files))) => {
                fs::write(files.output(), &run.stdout)?;
                // An output that fails against itself is wrong, whatever the answer is.
                if answer.is_none() {
                    fs::write(files.answer(), &run.stdout)?;
                }
                files.check(checker, self.limits)?
            }
            (None, None, None) => Verdict::Accepted.because(""),
            // Read only after the run: a child's peak memory starts at our own size.
            (None, Some(answer), None) => self
                .comparison
                .rule(&files::read_clean(answer)?, &run.stdout),
        };
        Ok((run, ruling))
    }
}

fn without_an_answer(ruling: Ruling, output: &[u8]) -> Ruling {
    let missing = "there is no .out or .ans file";
    match ruling.verdict {
        Verdict::Accepted => Verdict::Unchecked
            .because(format!(
                "{missing}; if the output is right, `judge test --accept` saves it"
            ))
            .quoting("output", output),
        Verdict::WrongAnswer | Verdict::CheckerFailed => ruling
            .verdict
            .because(format!(
                "{}\n{missing}, so the checker got the output as the answer too",
                ruling.explanation
            ))
            .quoting("output", output),
        _ => ruling,
    }
}

/// An input file as a judge would hold it: the file itself, or a cleaned copy.
pub struct CleanInput {
    pub path: PathBuf,
    _copy: Option<TempDir>,
}

impl CleanInput {
    pub fn of(original: &Path) -> Result<Self> {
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
