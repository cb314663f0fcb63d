//! Shows outcomes as they come: a line for each case, as text or as JSON.

use ojkit_base::process::MB;
use ojkit_base::terminal::{BAD, DOUBTFUL, FAINT, GOOD, Progress, stderr_line, stdout_line};
use ojkit_base::{Failure, indented, printable};
use ojkit_runner::{Outcome, Peaks, Score, Verdict};
use std::collections::BTreeMap;

/// From so many cases on, a pipe also gets lines of progress.
const LONG_SET: usize = 20;

#[derive(serde::Serialize)]
struct Record<'a> {
    problem: &'a str,
    case: &'a str,
    verdict: &'a str,
    cpu_ms: u128,
    wall_ms: u128,
    memory_kb: u64,
    /// Only for a scored problem, and then null for a case that got none.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Option<&'a Score>>,
}

/// What a case's line shows after its name.
#[derive(Clone, Copy)]
pub enum Remark<'a> {
    Nothing,
    /// Of a scored problem.
    Standing {
        percent_of_best: Option<f64>,
    },
    Sizes(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Lines,
    Json,
    /// One line with this label, after the cases that need a look. A case may lack an answer.
    Brief(&'static str),
}

pub struct Scoreboard {
    style: Style,
    /// The cases that a brief style has passed over, though they are unchecked.
    unanswered: usize,
    progress: Progress,
    counts: BTreeMap<Verdict, usize>,
    peaks: Peaks,
}

impl Scoreboard {
    pub fn new(cases: Option<usize>, style: Style) -> Self {
        let total = cases.map(|cases| cases as u64);
        Self {
            style,
            unanswered: 0,
            progress: match cases {
                Some(LONG_SET..) => Progress::counting("cases", total),
                _ => Progress::new(total),
            },
            counts: BTreeMap::new(),
            peaks: Peaks::default(),
        }
    }

    /// Runs `work`, which may print, with the progress bar out of its way.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.progress.aside(work)
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// Whether nothing was found to be wrong.
    pub fn is_clean(&self) -> bool {
        self.counts.keys().all(|it| it.is_clean())
    }

    pub fn record(&mut self, problem: &str, case: &str, outcome: &Outcome, remark: Remark) {
        self.peaks.note(&format!("{problem}/{case}"), outcome);
        self.print(problem, case, outcome, remark);
    }

    fn print(&mut self, problem: &str, case: &str, outcome: &Outcome, remark: Remark) {
        let Outcome {
            ruling,
            usage,
            wall,
            ..
        } = outcome;
        *self.counts.entry(ruling.verdict).or_default() += 1;
        if matches!(self.style, Style::Brief(_))
            && ruling.verdict.is_clean()
            && ruling.wrong_line.is_none()
        {
            self.unanswered += usize::from(ruling.verdict == Verdict::Unchecked);
            return self.progress.advance();
        }
        let verdict = ruling.verdict.code();
        let (cpu_ms, wall_ms) = (usage.cpu.as_millis(), wall.as_millis());
        let line = if self.style == Style::Json {
            let record = Record {
                problem,
                case,
                verdict,
                cpu_ms,
                wall_ms,
                memory_kb: usage.memory / 1024,
                score: matches!(remark, Remark::Standing { .. }).then_some(ruling.score.as_ref()),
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
            let mut score =
                String::from_iter(ruling.score.as_ref().map(|it| format!("  score {it}")));
            match remark {
                Remark::Standing {
                    percent_of_best: Some(it),
                } if it > 0.0 => score += &format!(" {FAINT}({it:.2}% of the best){FAINT:#}"),
                Remark::Sizes(sizes) if !sizes.is_empty() => {
                    score += &format!("  {FAINT}{sizes}{FAINT:#}")
                }
                _ => {}
            }
            format!(
                "{style}{verdict:<4}{style:#} {FAINT}{figures}{FAINT:#}  {name}{score}{}{}",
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
        let outcome = Outcome::without_a_run(Verdict::CompileError.because(""));
        cases.for_each(|case| self.print(problem, case, &outcome, Remark::Nothing));
    }

    /// Prints the totals, and fails unless every case passed.
    pub fn finish(self) -> Result<(), Failure> {
        drop(self.progress);
        let passed = self.counts.get(&Verdict::Accepted).copied().unwrap_or(0);
        let failed = self.counts.values().sum::<usize>() - passed - self.unanswered;
        if let (Style::Brief(label), 0) = (self.style, failed) {
            let unanswered = match self.unanswered {
                0 => String::new(),
                count => format!(", {DOUBTFUL}{count} unchecked{DOUBTFUL:#}"),
            };
            let peaks = self
                .peaks
                .summary()
                .map(|it| format!("; {}", it.replace(":  ", ": ")));
            stdout_line(format!(
                "{label:9}{GOOD}{passed} passed{GOOD:#}{unanswered}{}",
                peaks.unwrap_or_default()
            ));
        } else if self.style != Style::Json {
            let failed = failed + self.unanswered;
            self.peaks.summary().inspect(|it| stdout_line(it));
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
