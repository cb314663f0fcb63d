//! Verdicts, and what a run of a solution comes to.

use crate::quote;
use crate::score::Score;
use ojkit_base::platform::Usage;
use ojkit_base::process::{Finished, Resource};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    Unchecked,
    CheckerFailed,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unchecked => "UNCHECKED",
            Self::CheckerFailed => "FAIL",
        }
    }

    /// Whether nothing was found to be wrong.
    pub fn is_clean(self) -> bool {
        matches!(self, Self::Accepted | Self::Unchecked)
    }

    pub fn may_come_from_a_bug_that_panics(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::RuntimeError)
    }

    pub fn because(self, explanation: impl Into<String>) -> Ruling {
        Ruling {
            verdict: self,
            explanation: explanation.into(),
            caveat: None,
            wrong_line: None,
            score: None,
            may_come_from_load: false,
        }
    }
}

#[derive(Deserialize, Serialize)]
pub struct Ruling {
    pub verdict: Verdict,
    /// For a person; empty for a plain pass.
    pub explanation: String,
    /// Why a stricter judge may fail an output that has passed.
    pub caveat: Option<String>,
    /// The first line of the output that differs from the answer.
    pub wrong_line: Option<usize>,
    pub score: Option<Score>,
    /// Whether the case might pass with the machine to itself.
    pub may_come_from_load: bool,
}

impl Ruling {
    /// The ruling on a solution that did not end well; `None` if it did.
    pub fn on_ending(run: &Finished) -> Option<Self> {
        let verdict = match run.exceeded {
            Some(Resource::Time) => Verdict::TimeLimit,
            Some(Resource::Memory) => Verdict::MemoryLimit,
            Some(Resource::Output) => Verdict::OutputLimit,
            None if run.status.success() => return None,
            None => Verdict::RuntimeError,
        };
        Some(Self::ended(verdict, "program", run))
    }

    /// The verdict, because the program in this role has ended as it did.
    pub fn ended(verdict: Verdict, role: &str, run: &Finished) -> Self {
        Self {
            may_come_from_load: run.may_be_crowded_out(),
            ..verdict.because(format!("the {role} {}", run.ending()))
        }
    }

    pub fn quoting(mut self, title: &str, text: &[u8]) -> Self {
        self.explanation += &quote::end(title, text);
        self
    }
}

pub struct Outcome {
    pub ruling: Ruling,
    pub usage: Usage,
    pub wall: Duration,
    /// What counts against the time limit.
    pub charged: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Outcome {
    pub fn without_a_run(ruling: Ruling) -> Self {
        Self {
            ruling,
            usage: Usage::default(),
            wall: Duration::ZERO,
            charged: Duration::ZERO,
            stdout: Vec::new(),
            stderr: Vec::new(),
        }
    }
}
