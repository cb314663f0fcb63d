//! `judge submit`

use super::Status;
use super::gate::{self, OnFailure, Tally};
use super::setup::{self, Surroundings};
use crate::cli;
use crate::files::shown;
use crate::judges::{Judge, Language, Protocol};
use crate::product::{self, Options};
use crate::project::problem::{self, Problem};
use crate::project::{Binary, pitfalls};
use crate::report::{self, BAD, GOOD, Refusal, grouped, printable, show};
use crate::submit::{self, Submission, hand_off};
use anyhow::{Context, Result, bail, ensure};

pub fn run(arguments: &cli::Submit) -> Result<Status> {
    let surroundings = Surroundings::new(arguments.build.selection());
    let project = surroundings.project()?;
    let binary = surroundings.solution(&arguments.name)?;
    let (judge, problem) = destination(arguments, &binary)?;
    pitfalls::warn_of_unflushed_output(&binary);
    let product = product::make(project, &binary, &judge, Options::CHECKED)?;
    product.check_size(&judge)?;
    let on_failure = match arguments.force {
        true => OnFailure::Warn,
        false => OnFailure::Refuse("if that output is right too, `--force` submits all the same"),
    };
    let Tally { passed, failed } =
        gate::check(&product, &binary, &judge, &surroundings, on_failure)?;

    let (source, id) = (
        product.source(),
        problem.id.as_deref().unwrap_or("not given"),
    );
    show(format!("judge:    {}", judge.name));
    show(format!("problem:  {}", printable(id.as_bytes())));
    show(format!("language: {}", submit::language(&judge)));
    show(format!("size:     {} bytes", grouped(source.len())));
    show(match failed {
        0 => format!("cases:    {passed} passed"),
        _ => format!(
            "cases:    {passed} passed, {BAD}{failed} failed{BAD:#}; going on because of --force"
        ),
    });
    if arguments.dry_run {
        show("dry run: nothing was sent");
        return Ok(Status::Passed);
    }
    if !arguments.yes
        && !["y", "yes"].contains(&report::ask("submit? [y/N] ")?.to_lowercase().as_str())
    {
        bail!(Refusal("nothing was sent".into()));
    }
    if judge.protocol == Protocol::ByHand {
        let extension = if judge.language == Language::C {
            "cpp"
        } else {
            "rs"
        };
        let file = project
            .target_folder()
            .join("judge")
            .join(format!("{}.{extension}", binary.name()));
        hand_off::hand_off(&judge, &problem, source, &file)?;
        return Ok(Status::Passed);
    }
    let result = submit::submit(
        &judge,
        &Submission {
            problem: id,
            source,
        },
    )?;
    let style = if result.accepted { GOOD } else { BAD };
    show(format!("{style}{}{style:#}", result.verdict));
    Ok(if result.accepted {
        Status::Passed
    } else {
        Status::Failed
    })
}

/// The judge and the problem there, from the flags and from `problem.toml`.
fn destination(arguments: &cli::Submit, binary: &Binary) -> Result<(Judge, Problem)> {
    let file = shown(&binary.testdata().join(problem::FILE_NAME));
    let mut problem = Problem::load(&binary.testdata())?.unwrap_or_default();
    let name = arguments.judge.as_ref().or(problem.judge.as_ref());
    let judge = setup::judge(Some(name.with_context(|| {
        format!("which judge? Give --judge, or set `judge` in {file}")
    })?))?;
    // An id on one judge means nothing on another.
    if problem
        .judge
        .as_ref()
        .is_some_and(|stored| !stored.eq_ignore_ascii_case(&judge.name))
    {
        problem = Problem::default();
    }
    problem.id = arguments.problem.clone().or(problem.id);
    ensure!(
        judge.protocol == Protocol::ByHand || problem.id.is_some(),
        "which problem? Give --problem, or set `id` in {file}"
    );
    let is_number = problem
        .id
        .as_ref()
        .is_some_and(|id| id.parse::<u32>().is_ok());
    ensure!(
        judge.protocol != Protocol::Uva || is_number,
        "a UVa problem's id is its number, such as 10178"
    );
    Ok((judge, problem))
}
