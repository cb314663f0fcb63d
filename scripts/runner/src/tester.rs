//! A scored problem's tester, which starts the solution itself.
//!
//! The command that it gets is `judge under-tester FOLDER`, which runs the solution. So the time, the
//! memory and the exit status are the solution's own, and its stderr cannot pass for a score.

use crate::scorer;
use crate::verdict::{Ruling, Verdict};
use anyhow::Result;
use ojkit_base::platform::Usage;
use ojkit_base::process::{Finished, Limits, Resource, Running};
use ojkit_base::{Program, files, scratch};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

const SUBCOMMAND: &str = "under-tester";
/// A word of the tester's CMD that stands for the input's path.
const INPUT: &str = "{input}";

// The files in FOLDER.
const TASK: &str = "task.json";
const REPORT: &str = "report.json";
const SOLUTIONS_STDERR: &str = "solution.err";
const TESTERS_STDERR: &str = "tester.err";

#[derive(Deserialize, Serialize)]
struct Task {
    solution: Program,
    limits: Limits,
}

#[derive(Deserialize, Serialize)]
struct Report {
    failure: Option<Ruling>,
    cpu: Duration,
    memory: u64,
    wall: Duration,
    charged: Duration,
}

/// The run has the solution's figures and stderr, and the tester's stdout.
pub(crate) fn run(
    tester: &Program,
    solution: &Program,
    input: &Path,
    limits: Limits,
) -> Result<(Finished, Ruling)> {
    let (notes, workplace) = (scratch::folder()?, scratch::folder()?);
    let note = |name| notes.path().join(name);
    let home = solution.folder.as_deref().unwrap_or(Path::new("."));
    let task = Task {
        solution: Program {
            folder: Some(std::path::absolute(home)?),
            ..solution.clone()
        },
        limits: Limits {
            waiting: limits.time,
            ..limits
        },
    };
    fs::write(note(TASK), serde_json::to_vec(&task)?)?;
    let mut program = tester.moved_to(workplace.path(), &[])?;
    for word in program.arguments.iter_mut().filter(|word| *word == INPUT) {
        *word = input.into();
    }
    let us = std::env::current_exe()?;
    let program = program.with([&us, Path::new(SUBCOMMAND), notes.path()]);
    // These hold for the two together.
    let mut shared = limits.for_helpers();
    (shared.time, shared.memory) = (shared.time + 2 * limits.time, shared.memory + limits.memory);
    shared.output = limits.output;

    let mut running = Running::start(&program, File::open(input)?.into(), shared)?;
    running.copy_stderr(File::create(note(TESTERS_STDERR))?);
    let exceeded = running.wait(|| None);
    let solution_left_first = note(REPORT).exists();
    // Some testers leave at the last answer, and the solution may still crash or overrun.
    if exceeded.is_none() {
        running.wait_for_pipes(shared.time);
    }
    let mut run = running.finish()?;

    let said = fs::read(note(TESTERS_STDERR))?;
    let text = String::from_utf8_lossy(&said);
    let mut ruling = scorer::ruling(
        "tester",
        &run,
        &scorer::labelled(&text),
        through_zero(&said),
    );
    let Ok(stderr) = fs::read(note(SOLUTIONS_STDERR)) else {
        let cause = format!(
            "the tester {} without starting the solution. If it wants the input's path first, end its CMD with `{INPUT}`",
            run.ending()
        );
        run.stderr.clear();
        return Ok((
            run,
            Verdict::CheckerFailed
                .because(cause)
                .quoting("the tester says", &said),
        ));
    };
    run.stderr = stderr;
    // There is none if the tester has killed the solution.
    if let Ok(report) = fs::read(note(REPORT)) {
        let Report {
            failure,
            cpu,
            memory,
            wall,
            charged,
        } = serde_json::from_slice(&report)?;
        (run.usage, run.wall, run.charged) = (Usage { cpu, memory }, wall, charged);
        // When one side quits, the other usually fails too. The first to leave is the cause.
        if let Some(failure) = failure
            && (solution_left_first || ruling.verdict == Verdict::Accepted)
        {
            ruling = failure.quoting("the tester says", through_zero(&said));
        }
    }
    if run.exceeded == Some(Resource::Output) {
        ruling = Ruling::ended(Verdict::OutputLimit, "program", &run);
    }
    Ok((run, ruling))
}

/// Up to a score of 0, as the reason comes just before that, and much may follow.
fn through_zero(said: &[u8]) -> &[u8] {
    let mut length = 0;
    for line in said.split_inclusive(|&byte| byte == b'\n') {
        length += line.len();
        if scorer::labelled(&String::from_utf8_lossy(line)) == ["0"] {
            break;
        }
    }
    &said[..length]
}

/// What `judge under-tester FOLDER` does. Says whether the solution has ended well.
pub fn run_solution(notes: &Path) -> Result<bool> {
    let Task { solution, limits } = serde_json::from_slice(&files::read(&notes.join(TASK))?)?;
    let mut running = Running::in_our_place(&solution, limits)?;
    running.copy_stderr(File::create(notes.join(SOLUTIONS_STDERR))?);
    let run = running.finish()?;
    let report = Report {
        failure: Ruling::on_ending(&run),
        cpu: run.usage.cpu,
        memory: run.usage.memory,
        wall: run.wall,
        charged: run.charged,
    };
    files::replace(&notes.join(REPORT), &serde_json::to_vec(&report)?)?;
    Ok(report.failure.is_none())
}
