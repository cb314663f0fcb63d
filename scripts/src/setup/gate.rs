//! Runs a problem's cases on its bundle, before that leaves for a judge.

use super::rules::NoInteractor;
use crate::cli::RuleFlags;
use crate::files::shown;
use crate::judge_file::JudgeFile;
use crate::judges::Judge;
use crate::project::Binary;
use crate::report::{Refusal, warn};
use crate::run::cases;
use crate::run::display::indented;
use crate::run::verdict::{Ruling, Verdict};
use crate::setup::{self, ProgramBuilder};
use anyhow::{Result, bail};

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
) -> Result<Tally> {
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
    let rules = match setup::rules(
        builder,
        &RuleFlags::default(),
        &binary.testdata(),
        Some(judge),
        home,
    ) {
        Err(error) if error.is::<NoInteractor>() => {
            warn("the problem is interactive and has no interactor, so nothing was tested");
            return Ok(tally);
        }
        rules => rules?,
    };
    for case in &cases {
        let Ruling {
            verdict,
            explanation,
        } = rules.judge_all(&judge_file.programs(), case)?.ruling;
        if verdict == Verdict::Accepted {
            tally.passed += 1;
            if !explanation.is_empty() {
                warn(format!(
                    "case {}: {}",
                    case.name,
                    explanation.trim_start_matches("note: ")
                ));
            }
            continue;
        }
        tally.failed += 1;
        let failure = format!(
            "the bundle gets {} on case {}{}",
            verdict.code(),
            case.name,
            indented(&explanation)
        );
        match on_failure {
            OnFailure::Refuse(advice) => bail!(Refusal(format!("{failure}\n{advice}"))),
            OnFailure::Warn => warn(failure),
        }
    }
    Ok(tally)
}
