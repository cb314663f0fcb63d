//! Shows outcomes as they come: a line for each case, as text or as JSON.

use ojkit_base::platform::Usage;
use ojkit_base::process::MB;
use ojkit_base::terminal::{BAD, DOUBTFUL, FAINT, GOOD, Progress, stderr_line, stdout_line};
use ojkit_base::{Failure, indented, printable};
use ojkit_runner::{Outcome, Ruling, Verdict};
use std::collections::BTreeMap;
use std::time::Duration;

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
        self.progress.aside(work)
    }

    pub fn record(&mut self, problem: &str, case: &str, outcome: &Outcome) {
        self.print(problem, case, &outcome.ruling, outcome.usage, outcome.wall);
    }

    fn print(&mut self, problem: &str, case: &str, ruling: &Ruling, usage: Usage, wall: Duration) {
        *self.counts.entry(ruling.verdict).or_default() += 1;
        let verdict = ruling.verdict.code();
        let (cpu_ms, wall_ms) = (usage.cpu.as_millis(), wall.as_millis());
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
            let caveat = ruling
                .caveat
                .as_ref()
                .map(|it| indented(&format!("note: {it}")));
            let figures = format!("{cpu_ms:>5} ms cpu {wall_ms:>5} ms wall {memory:>6.1} MB");
            format!(
                "{style}{verdict:<4}{style:#} {FAINT}{figures}{FAINT:#}  {name}{}{}",
                indented(&ruling.explanation),
                caveat.unwrap_or_default()
            )
        };
        self.aside(|| stdout_line(line));
        self.progress.advance();
    }

    pub fn record_compile_error<'a>(
        &mut self,
        problem: &str,
        cases: impl Iterator<Item = &'a str>,
        errors: &str,
    ) {
        self.aside(|| stderr_line(errors));
        for case in cases {
            let ruling = Verdict::CompileError.because("");
            self.print(problem, case, &ruling, Usage::default(), Duration::ZERO);
        }
    }

    /// Prints the totals, and fails unless every case passed.
    pub fn finish(self) -> Result<(), Failure> {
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
                0 => stdout_line(format!("{GOOD}{passed} passed, 0 failed{GOOD:#}")),
                _ => stdout_line(format!(
                    "{BAD}{passed} passed, {failed} failed{BAD:#} ({})",
                    kinds.join(", ")
                )),
            }
        }
        if failed == 0 {
            Ok(())
        } else {
            Err(Failure::Shown)
        }
    }
}
