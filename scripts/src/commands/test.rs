//! `judge test`

use crate::cli;
use crate::scoreboard::Scoreboard;
use ojkit_base::terminal::stdout_line;
use ojkit_base::{Failure, Program, files, shown};
use ojkit_problems::Judge;
use ojkit_project::Profile;
use ojkit_runner::cases::Case;
use ojkit_runner::{Outcome, Rules, Verdict};
use ojkit_workflow::judge_file::{self, JudgeFile, Options};
use ojkit_workflow::plan::{Batch, Choice, Job, Subject, plan};
use ojkit_workflow::{ProgramBuilder, watch};
use std::cell::LazyCell;
use std::io::IsTerminal;

pub enum Builds {
    Program(Program),
    /// It owns the files of its programs.
    Bundle(Box<JudgeFile>),
}

impl Builds {
    pub fn programs(&self) -> &[Program] {
        match self {
            Self::Program(program) => std::slice::from_ref(program),
            Self::Bundle(file) => &file.programs,
        }
    }
}

pub fn run(arguments: &cli::Test) -> Result<(), Failure> {
    let selection = arguments.build.selection();
    if !arguments.watch {
        return run_once(arguments, &ProgramBuilder::new(selection));
    }
    let clears_screen = std::io::stdout().is_terminal() && !arguments.json;
    let test = |builder: &ProgramBuilder| run_once(arguments, builder);
    match watch::repeat(&selection, clears_screen, test)? {}
}

fn run_once(arguments: &cli::Test, builder: &ProgramBuilder) -> Result<(), Failure> {
    let named = arguments.judge.as_deref().map(Judge::named).transpose()?;
    if arguments.largest {
        return super::largest::run(arguments, named.as_ref(), builder);
    }
    let choice = Choice {
        names: arguments.names.clone(),
        command: arguments.command.clone(),
        folders: arguments.cases.clone(),
        cases: arguments.case.clone(),
        rules: arguments.rules.as_settings(),
    };
    let jobs = plan(&choice, builder, named.as_ref())?;
    let judge = named.unwrap_or_else(Judge::plain);
    let mut board = Scoreboard::new(jobs.iter().flat_map(Job::cases).count(), arguments.json);
    for job in &jobs {
        match board.aside(|| build(&job.subject, arguments, &judge, builder)) {
            Ok(builds) => run_cases(job, &builds, arguments, builder, &mut board)?,
            Err(Failure::Refused(reason)) => {
                builder.inputs.note_failed_build();
                let names = job.cases().map(|case| case.name.as_str());
                board.record_compile_error(&job.name, names, &reason);
            }
            Err(error) => return Err(error),
        }
    }
    board.finish()
}

pub fn build(
    subject: &Subject,
    arguments: &cli::Test,
    judge: &Judge,
    builder: &ProgramBuilder,
) -> Result<Builds, Failure> {
    let program = match subject {
        Subject::Command(program) => program.clone(),
        Subject::Binary(binary) if arguments.bundle || arguments.judge.is_some() => {
            let judge_file = judge_file::make(builder.project()?, binary, judge, Options::CHECKED)?;
            builder.inputs.add(judge_file.bundle.files.iter().cloned());
            judge_file.check_size(judge)?;
            return Ok(Builds::Bundle(judge_file.into()));
        }
        Subject::Binary(binary) if arguments.debug => {
            builder.build_solution(binary, Profile::Checked)?
        }
        Subject::Binary(binary) => builder.build_solution(binary, Profile::Release)?,
    };
    Ok(Builds::Program(program))
}

fn run_cases(
    job: &Job,
    builds: &Builds,
    arguments: &cli::Test,
    builder: &ProgramBuilder,
    board: &mut Scoreboard,
) -> anyhow::Result<()> {
    let is_cargo_build = matches!(
        (&job.subject, builds),
        (Subject::Binary(_), Builds::Program(_))
    );
    // Built only when it is first needed.
    let checked = LazyCell::new(|| match &job.subject {
        Subject::Binary(binary) => builder.checked_build(binary),
        Subject::Command(_) => None,
    });
    for Batch { cases, rules } in &job.batches {
        let rules = &Rules {
            finds_input_part: is_cargo_build && !arguments.json,
            ..rules.clone()
        };
        for case in cases {
            let mut outcome = rules.judge_all(builds.programs(), case)?;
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
            board.aside(|| panic.map(stdout_line));
        }
    }
    Ok(())
}

/// Makes the output the case's answer, unless one has appeared meanwhile.
fn accept(case: &Case, outcome: &mut Outcome) -> anyhow::Result<()> {
    if files::create(&case.place_for_answer, &outcome.stdout)? {
        let saved = format!("saved as {}", shown(&case.place_for_answer));
        outcome.ruling = Verdict::Accepted
            .because(saved)
            .quoting("output", &outcome.stdout);
    }
    Ok(())
}
