//! Runs a problem's cases on its bundle, before that leaves for a judge.

use crate::builder::ProgramBuilder;
use crate::judge_file::JudgeFile;
use crate::rules::rules;
use ojkit_base::terminal::warn;
use ojkit_base::{Failure, indented, shown};
use ojkit_problems::{Judge, Problem};
use ojkit_project::Binary;
use ojkit_runner::{Verdict, cases};

#[derive(Clone, Copy)]
pub enum OnFailure {
    /// With advice on how to get past it.
    Refuse(&'static str),
    Warn,
}

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
}

pub fn check(
    judge_file: &JudgeFile,
    binary: &Binary,
    judge: &Judge,
    builder: &ProgramBuilder,
    on_failure: OnFailure,
) -> Result<Tally, Failure> {
    let mut tally = Tally::default();
    let cases = cases::find(&binary.testdata())?;
    if cases.is_empty() {
        warn(format!(
            "there are no cases in {}, so nothing was tested",
            shown(&binary.testdata())
        ));
        return Ok(tally);
    }
    let home = Some(&*binary.package);
    let Ok(rules) = rules(
        builder,
        &Problem::default(),
        &binary.testdata(),
        Some(judge),
        home,
    )?
    else {
        warn("the problem is interactive and has no interactor, so nothing was tested");
        return Ok(tally);
    };
    for case in &cases {
        let ruling = rules.judge_all(&judge_file.programs, case)?.ruling;
        if ruling.verdict == Verdict::Accepted {
            tally.passed += 1;
            if let Some(remark) = ruling.caveat {
                warn(format!("case {}: {remark}", case.name));
            }
            continue;
        }
        tally.failed += 1;
        let failure = format!(
            "the bundle gets {} on case {}{}",
            ruling.verdict.code(),
            case.name,
            indented(&ruling.explanation)
        );
        match on_failure {
            OnFailure::Refuse(advice) => {
                return Err(Failure::Refused(format!("{failure}\n{advice}")));
            }
            OnFailure::Warn => warn(failure),
        }
    }
    Ok(tally)
}
