//! `judge test` and `judge stress`, against real programs that misbehave.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;

mod checking;
mod debugging;
mod folders;
mod interactive;
mod jobs;
mod judges;
mod kattis;
mod named_files;
mod packages;
mod scores;
mod stress;
mod verdicts;
mod whole_sets;

use common::{Run, Sandbox};

/// A folder with one case, whose input is `1 2` and whose answer is `3`.
fn one_case() -> Sandbox {
    Sandbox::new("//- cases/a.in\n1 2\n//- cases/a.out\n3\n")
}

/// Tests a shell script on the folder `cases`.
fn test_script(sandbox: &Sandbox, script: &str, flags: &str) -> Run {
    sandbox.write("solution.sh", script);
    sandbox.judge(&format!(
        "test --command 'sh solution.sh' --cases cases {flags}"
    ))
}

/// Checks the verdict, and the exit status that goes with it, of a run with one case.
#[track_caller]
fn expect(verdict: &str, run: Run) -> Run {
    assert_eq!(
        run.stdout.split(' ').next(),
        Some(verdict),
        "{}\n{}",
        run.stdout,
        run.stderr
    );
    run.exits(i32::from(verdict != "AC"))
}

fn is_running(sandbox: &Sandbox, pid_file: &str) -> bool {
    let stat = std::fs::read_to_string(
        std::path::Path::new("/proc")
            .join(sandbox.read(pid_file).trim())
            .join("stat"),
    );
    stat.is_ok_and(|stat| !stat.contains(") Z"))
}
