//! Checkers and interactors, in the testlib and the Kattis convention.

use super::process::{self, Finished, Limits, Program};
use super::verdict::{Ruling, Verdict};
use crate::project::problem::CheckerStyle;
use crate::scratch;
use anyhow::Result;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use tempfile::TempDir;

/// Python and shells exit with 1 or 2 when a script is broken or missing, which would read as a
/// wrong answer.
const BROKEN_SCRIPT: &[&str] = &[
    "Traceback (most recent call last)",
    "  File \"",
    "can't open file",
    ": cannot open ",
    ": Syntax error",
    ": syntax error",
];

/// The files that a checker or an interactor is told about.
pub struct Papers {
    folder: TempDir,
    input: PathBuf,
    style: CheckerStyle,
}

impl Papers {
    pub fn new(input: &Path, expected: &[u8], style: CheckerStyle) -> Result<Self> {
        let papers = Self {
            folder: scratch::folder()?,
            input: input.into(),
            style,
        };
        fs::write(papers.answer(), expected)?;
        fs::write(papers.output(), "")?;
        fs::create_dir(papers.feedback())?;
        Ok(papers)
    }

    /// The solution's output, or what a testlib interactor writes for the checker.
    pub fn output(&self) -> PathBuf {
        self.folder.path().join("output")
    }

    fn answer(&self) -> PathBuf {
        self.folder.path().join("answer")
    }

    /// The empty last part gives the trailing separator that Kattis asks for.
    fn feedback(&self) -> PathBuf {
        self.folder.path().join("feedback").join("")
    }

    pub fn command(&self, program: &Program) -> Program {
        match self.style {
            CheckerStyle::Testlib => {
                program.with([self.input.clone(), self.output(), self.answer()])
            }
            CheckerStyle::Kattis => {
                program.with([self.input.clone(), self.answer(), self.feedback()])
            }
        }
    }

    pub fn check(&self, checker: &Program, limits: Limits) -> Result<Ruling> {
        let stdin = match self.style {
            CheckerStyle::Testlib => Stdio::null(),
            CheckerStyle::Kattis => File::open(self.output())?.into(),
        };
        Ok(self.ruling(
            "checker",
            &process::run(&self.command(checker), stdin, limits.for_helpers())?,
        ))
    }

    /// What the ending of a checker or an interactor means.
    pub fn ruling(&self, role: &str, run: &Finished) -> Ruling {
        let said = String::from_utf8_lossy(&run.stderr);
        let crashed = BROKEN_SCRIPT.iter().any(|phrase| said.contains(phrase));
        let ruling = match (self.style, run.code()) {
            (CheckerStyle::Testlib, Some(0)) | (CheckerStyle::Kattis, Some(42)) => {
                return Verdict::Accepted.because("");
            }
            // Wrong, badly presented, with extra output, partly right, or cut short.
            (CheckerStyle::Testlib, Some(1 | 2 | 4 | 7 | 8)) | (CheckerStyle::Kattis, Some(43))
                if !crashed =>
            {
                Verdict::WrongAnswer.because(format!("the {role} rejects the output"))
            }
            _ => Verdict::CheckerFailed.because(format!("the {role} {}", run.ending())),
        };
        let feedback = ["judgemessage.txt", "teammessage.txt"]
            .map(|name| fs::read(self.feedback().join(name)).unwrap_or_default());
        ruling.quoting(
            &format!("the {role} says"),
            &[&run.stdout[..], &run.stderr, &feedback.concat()].concat(),
        )
    }
}
