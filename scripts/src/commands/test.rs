//! `judge test`

use super::Status;
use crate::files::{self, shown};
use crate::judge_file::{self, JudgeFile, Options};
use crate::judges::Judge;
use crate::project::{Profile, pitfalls};
use crate::report::{Refusal, show};
use crate::run::cases::Case;
use crate::run::display::Scoreboard;
use crate::run::process::Program;
use crate::run::verdict::{Outcome, Verdict};
use crate::setup::ProgramBuilder;
use crate::setup::plan::{Batch, Job, Subject, plan};
use crate::{cli, watch};
use anyhow::Result;
use std::cell::LazyCell;
use std::io::IsTerminal;

/// The programs to run, and the bundle that owns their files.
struct Builds {
    programs: Vec<Program>,
    _judge_file: Option<JudgeFile>,
}

pub fn run(arguments: &cli::Test) -> Result<Status> {
    let selection = arguments.build.selection();
    if !arguments.watch {
        return run_once(arguments, &ProgramBuilder::new(selection));
    }
    let clears_screen = std::io::stdout().is_terminal() && !arguments.json;
    let test = |builder: &ProgramBuilder| run_once(arguments, builder).map(drop);
    match watch::repeat(&selection, clears_screen, test)? {}
}

fn run_once(arguments: &cli::Test, builder: &ProgramBuilder) -> Result<Status> {
    let named = arguments.judge.as_deref().map(Judge::named).transpose()?;
    let jobs = plan(arguments, builder, named.as_ref())?;
    let judge = named.unwrap_or_else(Judge::plain);
    let mut board = Scoreboard::new(jobs.iter().flat_map(Job::cases).count(), arguments.json);
    for job in &jobs {
        match board.aside(|| build(&job.subject, arguments, &judge, builder)) {
            Ok(builds) => run_cases(job, &builds, arguments, builder, &mut board)?,
            Err(error) if error.is::<Refusal>() => {
                builder.inputs.note_failed_build();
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
    builder: &ProgramBuilder,
) -> Result<Builds> {
    let program = match subject {
        Subject::Command(program) => program.clone(),
        Subject::Binary(binary) if arguments.bundle || arguments.judge.is_some() => {
            pitfalls::warn_of_unflushed_output(binary);
            let judge_file = judge_file::make(builder.project()?, binary, judge, Options::CHECKED)?;
            builder.inputs.add(judge_file.bundle.files.iter().cloned());
            judge_file.check_size(judge)?;
            return Ok(Builds {
                programs: judge_file.programs(),
                _judge_file: Some(judge_file),
            });
        }
        Subject::Binary(binary) if arguments.debug => {
            builder.build_solution(binary, Profile::Checked)?
        }
        Subject::Binary(binary) => builder.build_solution(binary, Profile::Release)?,
    };
    Ok(Builds {
        programs: vec![program],
        _judge_file: None,
    })
}

fn run_cases(
    job: &Job,
    builds: &Builds,
    arguments: &cli::Test,
    builder: &ProgramBuilder,
    board: &mut Scoreboard,
) -> Result<()> {
    // Built only when it is first needed.
    let checked = LazyCell::new(|| match &job.subject {
        Subject::Binary(binary) => builder.checked_build(binary),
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
