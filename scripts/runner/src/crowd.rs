//! Runs cases side by side, without letting the load change a verdict.

use crate::cases::Case;
use crate::rules::Rules;
use crate::verdict::{Outcome, Verdict};
use anyhow::Result;
use ojkit_base::Program;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{RwLock, mpsc};

/// From this part of the time limit on, a case is near it.
const NEAR: f64 = 0.8;

pub struct Crowd {
    jobs: usize,
    machine: RwLock<()>,
}

impl Crowd {
    pub fn of(jobs: usize) -> Self {
        Self {
            jobs,
            machine: RwLock::new(()),
        }
    }

    /// Does `work` while no case runs.
    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _all = self.machine.write();
        work()
    }

    /// Does `work` beside the cases, but for those that run alone.
    pub fn beside<T>(&self, work: impl FnOnce() -> T) -> T {
        let _share = self.machine.read();
        work()
    }

    /// `report` gets the outcomes in the order of the cases.
    pub fn judge(
        &self,
        rules: &Rules,
        builds: &[Program],
        cases: &[Case],
        mut report: impl FnMut(&Case, Outcome) -> Result<()>,
    ) -> Result<()> {
        let jobs = self.jobs.min(cases.len());
        if jobs <= 1 {
            let mut cases = cases.iter();
            return cases.try_for_each(|case| report(case, rules.judge_all(builds, case)?));
        }
        let next = &AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, jobs) {
                scope.spawn(move || {
                    loop {
                        let number = next.fetch_add(1, Ordering::Relaxed);
                        let Some(case) = cases.get(number) else { break };
                        let outcome = self.judge_one(rules, builds, case);
                        // After an error, nobody listens.
                        if sender.send((number, outcome)).is_err() {
                            break;
                        }
                    }
                });
            }
            let (mut waiting, mut due) = (HashMap::new(), 0);
            for (number, outcome) in outcomes {
                waiting.insert(number, outcome);
                while let Some(outcome) = waiting.remove(&due) {
                    report(&cases[due], outcome?)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    fn judge_one(&self, rules: &Rules, builds: &[Program], case: &Case) -> Result<Outcome> {
        let mut outcome = self.beside(|| rules.judge_all(builds, case))?;
        // Beside others, sleep can pass for waiting, so the wall time counts too.
        let limit = rules.limits.time;
        let is_near = outcome.charged >= limit.mul_f64(NEAR) || outcome.wall > limit;
        // A heuristic uses its time up on purpose, on every case.
        if is_near && outcome.ruling.score.is_none() || outcome.ruling.may_come_from_load {
            drop(outcome);
            outcome = self.alone(|| rules.judge_all(builds, case))?;
        }
        // It may wait long for its turn, so it keeps only an output that may be saved.
        if outcome.ruling.verdict != Verdict::Unchecked && !rules.referee.gives_scores() {
            outcome.stdout = Vec::new();
        }
        Ok(outcome)
    }
}
