//! Runs cases side by side, without letting the load change a verdict.

use crate::cases::Case;
use crate::rules::Rules;
use crate::scheduler::in_order;
use crate::verdict::{Outcome, Verdict};
use anyhow::Result;
use ojkit_base::Program;
use std::sync::RwLock;

/// From this part of the time limit on, a case is near it.
const NEAR: f64 = 0.8;

pub struct CaseRunner {
    jobs: usize,
    machine: RwLock<()>,
}

impl CaseRunner {
    pub fn new(jobs: usize) -> Self {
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
        let judge = |case| match jobs {
            1 => (case, rules.judge_all(builds, case)),
            _ => (case, self.judge_among_others(rules, builds, case)),
        };
        in_order(jobs, cases.iter(), judge, |(case, outcome)| {
            report(case, outcome?)
        })
    }

    fn judge_among_others(
        &self,
        rules: &Rules,
        builds: &[Program],
        case: &Case,
    ) -> Result<Outcome> {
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
