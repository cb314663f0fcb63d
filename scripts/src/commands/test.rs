//! `judge test`

use super::Status;
use super::plan::{Batch, Job, Subject, plan};
use super::setup::{self, Surroundings};
use crate::cli;
use crate::files::{self, shown};
use crate::judges::Judge;
use crate::product::{self, Options, Product};
use crate::project::{Profile, pitfalls};
use crate::report::{Refusal, show};
use crate::run::cases::Case;
use crate::run::display::Scoreboard;
use crate::run::process::Program;
use crate::run::verdict::{Outcome, Verdict};
use anyhow::Result;
use std::cell::LazyCell;

/// The programs to run, and the bundle that owns their files.
struct Builds {
    programs: Vec<Program>,
    _product: Option<Product>,
}

pub fn run(arguments: &cli::Test) -> Result<Status> {
    run_in(arguments, &Surroundings::new(arguments.build.selection()))
}

pub fn run_in(arguments: &cli::Test, surroundings: &Surroundings) -> Result<Status> {
    let named = setup::named_judge(arguments.judge.as_deref())?;
    let jobs = plan(arguments, surroundings, named.as_ref())?;
    let judge = named.unwrap_or_else(Judge::plain);
    let mut board = Scoreboard::new(jobs.iter().flat_map(Job::cases).count(), arguments.json);
    for job in &jobs {
        match board.aside(|| build(&job.subject, arguments, &judge, surroundings)) {
            Ok(builds) => run_cases(job, &builds, arguments, surroundings, &mut board)?,
            Err(error) if error.is::<Refusal>() => {
                surroundings.note_failed_build();
                let names = job.cases().map(|case| case.name.as_str());
                board.record_compile_error(&job.name, names, &format!("{error:#}"));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(if board.finish() {
        Status::Passed
    } else {
        Status::Failed
    })
}

fn build(
    subject: &Subject,
    arguments: &cli::Test,
    judge: &Judge,
    surroundings: &Surroundings,
) -> Result<Builds> {
    let program = match subject {
        Subject::Command(program) => program.clone(),
        Subject::Binary(binary) if arguments.bundle || arguments.judge.is_some() => {
            pitfalls::warn_of_unflushed_output(binary);
            let product = product::make(surroundings.project()?, binary, judge, Options::CHECKED)?;
            surroundings.note_use(product.bundle.files.iter().cloned());
            product.check_size(judge)?;
            return Ok(Builds {
                programs: product.programs(),
                _product: Some(product),
            });
        }
        Subject::Binary(binary) if arguments.debug => {
            surroundings.build_solution(binary, Profile::Checked)?
        }
        Subject::Binary(binary) => surroundings.build_solution(binary, Profile::Release)?,
    };
    Ok(Builds {
        programs: vec![program],
        _product: None,
    })
}

fn run_cases(
    job: &Job,
    builds: &Builds,
    arguments: &cli::Test,
    surroundings: &Surroundings,
    board: &mut Scoreboard,
) -> Result<()> {
    // Built only when it is first needed.
    let checked = LazyCell::new(|| match &job.subject {
        Subject::Binary(binary) => surroundings.checked_build(binary),
        Subject::Command(_) => None,
    });
    for Batch { cases, rules } in &job.batches {
        for case in cases {
            let mut outcome = rules.judge_all(&builds.programs, case)?;
            let panic_of = |outcome: &Outcome, board: &Scoreboard| match board.aside(|| &*checked) {
                Some(checked) => checked.explain(rules, case, &outcome.stderr),
                None => Ok(None),
            };
            let mut panic = None;
            if arguments.accept && outcome.ruling.verdict == Verdict::Unchecked {
                // The result of an overflow must not become the answer.
                panic = panic_of(&outcome, board)?;
                match panic {
                    Some(_) => outcome.ruling.explanation = "the output is not saved".into(),
                    None => accept(case, &mut outcome)?,
                }
            }
            // The verdict comes first, as the checked build takes a while.
            board.record(&job.name, &case.name, &outcome);
            if arguments.json {
                continue;
            }
            if outcome.ruling.verdict.may_come_from_a_bug_that_panics() {
                panic = panic_of(&outcome, board)?;
            }
            board.aside(|| panic.map(show));
        }
    }
    Ok(())
}

/// Makes the output the case's answer, unless one has appeared meanwhile.
fn accept(case: &Case, outcome: &mut Outcome) -> Result<()> {
    if files::create(&case.place_for_answer, &outcome.stdout)? {
        let saved = format!("saved as {}", shown(&case.place_for_answer));
        outcome.ruling = Verdict::Accepted
            .because(saved)
            .quoting("output", &outcome.stdout);
    }
    Ok(())
}
