//! Shows outcomes as they come: a line for each case, as text or as JSON.

use super::platform::Usage;
use super::process::MB;
use super::verdict::{Outcome, Verdict};
use crate::report::{BAD, DOUBTFUL, FAINT, GOOD, printable, say, show};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::collections::BTreeMap;
use std::time::Duration;

/// A run that is shorter gets no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

/// A bar on stderr, if that is a terminal, which appears once the work has taken a while.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {msg}")
            .expect("the template is valid");
        Self(
            ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
                .with_style(style),
        )
    }

    pub fn advance(&self) {
        if self.0.is_hidden() && self.0.elapsed() > LONG_RUN {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

#[derive(serde::Serialize)]
struct Record<'a> {
    problem: &'a str,
    case: &'a str,
    verdict: &'a str,
    cpu_ms: u128,
    wall_ms: u128,
    memory_kb: u64,
}

pub struct Scoreboard {
    json: bool,
    progress: Progress,
    counts: BTreeMap<Verdict, usize>,
}

impl Scoreboard {
    pub fn new(cases: usize, json: bool) -> Self {
        Self {
            json,
            progress: Progress::new(cases as u64),
            counts: BTreeMap::new(),
        }
    }

    /// Runs `work`, which may print, with the progress bar out of its way.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.progress.0.suspend(work)
    }

    pub fn record(&mut self, problem: &str, case: &str, outcome: &Outcome) {
        let Outcome {
            ruling,
            usage,
            wall,
            ..
        } = outcome;
        *self.counts.entry(ruling.verdict).or_default() += 1;
        let (verdict, cpu_ms, wall_ms) = (
            ruling.verdict.code(),
            usage.cpu.as_millis(),
            wall.as_millis(),
        );
        let line = if self.json {
            let record = Record {
                problem,
                case,
                verdict,
                cpu_ms,
                wall_ms,
                memory_kb: usage.memory / 1024,
            };
            serde_json::to_string(&record).expect("a record is plain data")
        } else {
            let style = match ruling.verdict {
                Verdict::Accepted => GOOD,
                Verdict::Unchecked | Verdict::CheckerFailed => DOUBTFUL,
                _ => BAD,
            };
            let name = printable(format!("{problem}/{case}").as_bytes());
            let memory = usage.memory as f64 / MB as f64;
            let figures = format!("{cpu_ms:>5} ms cpu {wall_ms:>5} ms wall {memory:>6.1} MB");
            format!(
                "{style}{verdict:<4}{style:#} {FAINT}{figures}{FAINT:#}  {name}{}",
                indented(&ruling.explanation)
            )
        };
        self.aside(|| show(line));
        self.progress.advance();
    }

    pub fn record_compile_error<'a>(
        &mut self,
        problem: &str,
        cases: impl Iterator<Item = &'a str>,
        errors: &str,
    ) {
        self.aside(|| say(errors));
        for case in cases {
            let ruling = Verdict::CompileError.because("");
            self.record(
                problem,
                case,
                &Outcome {
                    ruling,
                    usage: Usage::default(),
                    wall: Duration::ZERO,
                    stdout: Vec::new(),
                    stderr: Vec::new(),
                },
            );
        }
    }

    /// Prints the totals, and says whether every case passed.
    pub fn finish(self) -> bool {
        drop(self.progress);
        let passed = self.counts.get(&Verdict::Accepted).copied().unwrap_or(0);
        let failed = self.counts.values().sum::<usize>() - passed;
        if !self.json {
            let kinds = self
                .counts
                .iter()
                .filter(|(verdict, _)| **verdict != Verdict::Accepted);
            let kinds: Vec<_> = kinds
                .map(|(verdict, count)| format!("{count} {}", verdict.code()))
                .collect();
            match failed {
                0 => show(format!("{GOOD}{passed} passed, 0 failed{GOOD:#}")),
                _ => show(format!(
                    "{BAD}{passed} passed, {failed} failed{BAD:#} ({})",
                    kinds.join(", ")
                )),
            }
        }
        failed == 0
    }
}

/// Each line of `text` on a new, indented line.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n     {line}")).collect()
}
