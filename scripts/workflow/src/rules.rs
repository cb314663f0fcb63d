//! Turns flags and `problem.toml` into the rules for a run.

use crate::builder::ProgramBuilder;
use crate::command_line::program;
use anyhow::Result;
use cargo_metadata::Package;
use ojkit_base::process::{Limits, MB};
use ojkit_base::terminal::warn;
use ojkit_base::{Program, shown};
use ojkit_problems::{Judge, Judges, Problem};
use ojkit_runner::{Comparison, Rules};
use std::path::Path;
use std::time::Duration;

/// The rules from `flags`, then from the `problem.toml` in `folder`, then from the judge: the
/// one given, or else the one that the file names.
pub fn rules(
    builder: &ProgramBuilder,
    flags: &Problem,
    folder: &Path,
    judge: Option<&Judge>,
    home: Option<&Package>,
) -> Result<Result<Rules, NoInteractor>> {
    let problem = Problem::load(folder)?.unwrap_or_default();
    let helper = |flag, stored| helper(builder, flag, stored, folder, home);
    if problem.interactive == Some(true)
        && flags.interactor.is_none()
        && problem.interactor.is_none()
    {
        return Ok(Err(NoInteractor(shown(&Problem::file_in(folder)))));
    }
    Ok(Ok(Rules {
        limits: limits(flags, &problem),
        comparison: comparison(flags, &problem, judge)?,
        checker: helper(&flags.checker, &problem.checker)?,
        interactor: helper(&flags.interactor, &problem.interactor)?,
        style: flags
            .checker_style
            .or(problem.checker_style)
            .unwrap_or_default(),
        finds_input_part: false,
    }))
}

/// The program that a flag names, or else the `problem.toml` in `folder`.
pub fn helper(
    builder: &ProgramBuilder,
    flag: &Option<String>,
    stored: &Option<String>,
    folder: &Path,
    home: Option<&Package>,
) -> Result<Option<Program>> {
    let start = flag.is_none().then_some(folder);
    let command = flag.as_ref().or(stored.as_ref());
    command
        .map(|command| program(builder, command, start, home))
        .transpose()
}

/// The `problem.toml` of an interactive problem that cannot be tested yet.
#[derive(Debug)]
pub struct NoInteractor(String);

impl std::fmt::Display for NoInteractor {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "the problem is interactive: give --interactor, or set `interactor` in {}",
            self.0
        )
    }
}

impl std::error::Error for NoInteractor {}

pub fn limits(flags: &Problem, problem: &Problem) -> Limits {
    let usual = Limits::default();
    let bytes = |megabytes: u32| u64::from(megabytes) * MB;
    Limits {
        time: flags
            .time_limit
            .or(problem.time_limit)
            .map_or(usual.time, Duration::from_secs_f64),
        memory: flags
            .memory_limit
            .or(problem.memory_limit)
            .map_or(usual.memory, bytes),
        output: problem.output_limit.map_or(usual.output, bytes),
        ..usual
    }
}

fn comparison(flags: &Problem, problem: &Problem, given: Option<&Judge>) -> Result<Comparison> {
    let judge = match (given, &problem.judge) {
        (Some(judge), _) => judge.clone(),
        (None, None) => Judge::plain(),
        (None, Some(name)) => Judges::load()?
            .named(name)
            .cloned()
            .unwrap_or_else(|unknown| {
                warn(format!("how the judge compares is not known: {unknown}"));
                Judge::plain()
            }),
    };
    let tolerance = flags.float.or(problem.float);
    if let Some(large @ 1.0..) = tolerance {
        warn(format!(
            "a tolerance of {large} accepts nearly any number; is a minus sign missing, as in 1e-6?"
        ));
    }
    Ok(Comparison {
        mode: flags.compare.or(problem.compare).unwrap_or(judge.compare),
        tolerance,
        numbers: judge.numbers,
    })
}
