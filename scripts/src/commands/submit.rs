//! `judge submit`

use super::Status;
use crate::cli;
use crate::files::shown;
use crate::judge_file::{self, Options};
use crate::judges::{Judge, Language, Protocol};
use crate::project::problem::{self, Problem};
use crate::project::{Binary, pitfalls};
use crate::report::{self, BAD, GOOD, Refusal, grouped, printable, show, warn};
use crate::setup::ProgramBuilder;
use crate::setup::gate::{self, OnFailure, Tally};
use crate::submit::browser::{self, Outcome};
use crate::submit::{self, Submission, hand_off};
use anyhow::{Context, Result, bail, ensure};

pub fn run(arguments: &cli::Submit) -> Result<Status> {
    let builder = ProgramBuilder::new(arguments.build.selection());
    let project = builder.project()?;
    let binary = builder.solution(&arguments.name)?;
    let (judge, problem) = destination(arguments, &binary)?;
    let host = submit::host(&judge, &problem)?;
    let in_browser = arguments
        .browser
        .then(|| browser::Target::of(&judge, &problem));
    let in_browser = in_browser.transpose()?;
    pitfalls::warn_of_unflushed_output(&binary);
    let judge_file = judge_file::make(project, &binary, &judge, Options::CHECKED)?;
    judge_file.check_size(&judge)?;
    let on_failure = match arguments.force {
        true => OnFailure::Warn,
        false => OnFailure::Refuse("if that output is right too, `--force` submits all the same"),
    };
    let Tally { passed, failed } = gate::check(&judge_file, &binary, &judge, &builder, on_failure)?;

    let (source, id) = (
        judge_file.source(),
        problem.id.as_deref().unwrap_or("not given"),
    );
    show(format!("judge:    {}", judge.name));
    if let Some(host) = host {
        show(format!("host:     {host}"));
    }
    show(format!("problem:  {}", printable(id.as_bytes())));
    if let Some(contest) = &problem.contest {
        show(format!("contest:  {}", printable(contest.as_bytes())));
    }
    if let Some(target) = &in_browser {
        show(format!("browser:  {}", target.page));
    }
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
    if let Some(target) = in_browser {
        match target.offer(&judge, source, judge_file.bundle.compiler.edition) {
            Outcome::Taken => {
                show("cph-submit has taken it; the verdict will be in your browser");
                return Ok(Status::Passed);
            }
            Outcome::Unsure(error) => bail!(Refusal(format!(
                "the answer to cph-submit broke off ({error}). The submission may have arrived: look in your browser before you send it again."
            ))),
            Outcome::Withdrawn(reason) => {
                warn(format!("{reason}. Nothing was sent: submit it by hand."))
            }
        }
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
            contest: problem.contest.as_deref(),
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
    let judge = Judge::named(
        name.with_context(|| format!("which judge? Give --judge, or set `judge` in {file}"))?,
    )?;
    // An id on one judge means nothing on another.
    if problem
        .judge
        .as_ref()
        .is_some_and(|stored| !stored.eq_ignore_ascii_case(&judge.name))
    {
        problem = Problem::default();
    }
    problem.id = arguments.problem.clone().or(problem.id);
    submit::complete(&judge, &mut problem)?;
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
