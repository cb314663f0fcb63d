//! `judge test`

use super::Status;
use super::setup::{self, NoInteractor, Surroundings};
use crate::cli;
use crate::files::shown;
use crate::judges::Judge;
use crate::product::{self, Options};
use crate::project::{Binary, folder_of};
use crate::project::{pitfalls, problem};
use crate::report::{Refusal, note, warn};
use crate::run::Rules;
use crate::run::cases::{self, Case};
use crate::run::display::{Scoreboard, indented};
use crate::run::process::Program;
use crate::run::verdict::{Ruling, Verdict};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// One program and its cases.
struct Job {
    name: String,
    subject: Subject,
    cases: Vec<Case>,
    rules: Rules,
}

enum Subject {
    Command(Program),
    Binary(Box<Binary>),
}

pub fn run(arguments: &cli::Test) -> Result<Status> {
    let surroundings = Surroundings::new();
    let judge = setup::judge(arguments.judge.as_deref())?;
    let bundle_for = (arguments.bundle || arguments.judge.is_some()).then_some(&judge);
    let jobs = plan(arguments, &surroundings)?;
    let mut board = Scoreboard::new(jobs.iter().map(|job| job.cases.len()).sum(), arguments.json);
    for job in &jobs {
        match board.aside(|| prepare(&job.subject, &surroundings, bundle_for)) {
            Ok((builds, _product)) => {
                for case in &job.cases {
                    board.record(&job.name, &case.name, &job.rules.judge_all(&builds, case)?);
                }
            }
            Err(error) if error.is::<Refusal>() => {
                let names = job.cases.iter().map(|case| case.name.as_str());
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

/// Refuses a bundle that fails one of its problem's cases. Returns how many it has passed.
pub fn require_passing(
    product: &product::Product,
    binary: &Binary,
    surroundings: &Surroundings,
) -> Result<usize> {
    let cases = cases::find(&binary.testdata())?;
    if cases.is_empty() {
        warn(format!(
            "there are no cases in {}, so nothing was tested",
            shown(&binary.testdata())
        ));
        return Ok(0);
    }
    let rules = match surroundings.rules(&cli::RuleFlags::default(), &binary.testdata()) {
        Err(error) if error.is::<NoInteractor>() => {
            warn("the problem is interactive and has no interactor, so nothing was tested");
            return Ok(0);
        }
        rules => rules?,
    };
    for case in &cases {
        let Ruling {
            verdict,
            explanation,
        } = rules.judge_all(&product.programs(), case)?.ruling;
        if verdict != Verdict::Accepted {
            bail!(Refusal(format!(
                "the bundle gets {} on case {}{}",
                verdict.code(),
                case.name,
                indented(&explanation)
            )));
        } else if !explanation.is_empty() {
            warn(format!(
                "case {}: {}",
                case.name,
                explanation.trim_start_matches("note: ")
            ));
        }
    }
    Ok(cases.len())
}

/// The programs to run, and the bundle that owns their files.
fn prepare(
    subject: &Subject,
    surroundings: &Surroundings,
    bundle_for: Option<&Judge>,
) -> Result<(Vec<Program>, Option<product::Product>)> {
    if let Subject::Binary(binary) = subject {
        pitfalls::warn_of_unflushed_output(binary);
    }
    match (subject, bundle_for) {
        (Subject::Command(program), _) => Ok((vec![program.clone()], None)),
        (Subject::Binary(binary), None) => {
            let path = setup::build(surroundings.project()?, binary)
                .map_err(|errors| Refusal(errors.to_string()))?;
            Ok((vec![Program::at(path)], None))
        }
        (Subject::Binary(binary), Some(judge)) => {
            let product = product::make(surroundings.project()?, binary, judge, Options::CHECKED)?;
            product.check_size(judge)?;
            Ok((product.programs(), Some(product)))
        }
    }
}

fn plan(arguments: &cli::Test, surroundings: &Surroundings) -> Result<Vec<Job>> {
    let mut jobs = Vec::new();
    let subjects = subjects(arguments, surroundings)?;
    let may_skip = arguments.names.is_empty() && arguments.cases.is_none() && subjects.len() > 1;
    for (name, subject, testdata) in subjects {
        let folder = arguments.cases.as_ref().unwrap_or(&testdata);
        let cases = cases::find(folder)?;
        if cases.is_empty() {
            // Without names, the binaries may include generators and brute forces.
            ensure!(
                may_skip,
                "there are no cases (NAME.in with NAME.out) in {}",
                shown(folder)
            );
            note(format!("{name} has no cases, and is not tested"));
            continue;
        }
        let settings = if folder.join(problem::FILE_NAME).exists() {
            folder
        } else {
            &testdata
        };
        match surroundings.rules(&arguments.rules, settings) {
            Err(error) if may_skip && error.is::<NoInteractor>() => {
                warn(format!("{name} is not tested: {error}"))
            }
            rules => jobs.push(Job {
                name,
                subject,
                cases,
                rules: rules?,
            }),
        }
    }
    ensure!(
        !jobs.is_empty(),
        "there are no cases in testdata/ for any binary of this package"
    );
    Ok(jobs)
}

/// What to run, each with its name and its usual folder of cases.
fn subjects(
    arguments: &cli::Test,
    surroundings: &Surroundings,
) -> Result<Vec<(String, Subject, PathBuf)>> {
    let Some(command) = &arguments.command else {
        let project = surroundings.project()?;
        let binaries = match &arguments.names[..] {
            [] => project.binaries(),
            names => names
                .iter()
                .map(|name| project.binary(name))
                .collect::<Result<_>>()?,
        };
        let entry = |binary: Binary| {
            (
                binary.name().into(),
                Subject::Binary(binary.clone().into()),
                binary.testdata(),
            )
        };
        return Ok(binaries.into_iter().map(entry).collect());
    };
    let program = surroundings.program(command, None)?;
    let entry =
        |name: &str, folder: PathBuf| (name.to_owned(), Subject::Command(program.clone()), folder);
    match (&arguments.names[..], &arguments.cases) {
        ([], None) => bail!("--command needs --cases DIR, or a NAME whose cases it should run"),
        ([], Some(folder)) => {
            let real = folder.canonicalize().unwrap_or_else(|_| folder.clone());
            Ok(vec![entry(
                &real.file_name().unwrap_or_default().to_string_lossy(),
                folder.clone(),
            )])
        }
        (names, _) => {
            let package = surroundings
                .project()
                .ok()
                .and_then(|project| project.package())
                .map(folder_of);
            let testdata = package.as_deref().unwrap_or(Path::new("")).join("testdata");
            Ok(names
                .iter()
                .map(|name| entry(name, testdata.join(name)))
                .collect())
        }
    }
}
