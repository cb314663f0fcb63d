//! Inputs that are drawn through a reader: `stress`, `generate`, `shrink`, `reader`, `--largest`.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;

mod findings;
mod forms;
mod hunting;
mod inputs;
mod largest;
mod own_problems;
mod planted;
mod readers;
mod shapes;
mod shrinking;

use common::{Run, Sandbox};

/// A package whose one solution has this body. Given an argument it is its own brute force, which
/// the body tells by `is_brute`. The name must be unique among the tests.
fn solution(name: &str, body: &str, sample: &str) -> Sandbox {
    let library = format!(
        "ojkit = {{ path = {:?}, default-features = false }}",
        ojkit::FOLDER
    );
    let sandbox = Sandbox::with_crates(name, "2021", &library, "");
    sandbox.write(
        "src/main.rs",
        format!(
            "#![allow(unused)]\nuse ojkit::prelude::*;\nfn main() -> ExitCode {{\n\
             let is_brute = std::env::args().len() > 1;\n\
             let has_bug = !is_brute && std::env::var_os(\"IS_FIXED\").is_none();\n\
             run(|input, output| {{\n{body}\nOk(()) }}) }}\n"
        ),
    );
    if !sample.is_empty() {
        sandbox.write(&format!("testdata/{name}/sample.in"), sample);
    }
    sandbox
}

/// A package that knows proconio alone, whose one solution is this `main`.
fn plain_solution(name: &str, main: &str, sample: &str) -> Sandbox {
    let sandbox = Sandbox::with_crates(name, "2021", "proconio = '0.5'", "");
    sandbox
        .write(
            "src/main.rs",
            format!("use proconio::input;\nfn main() {{\n{main}\n}}"),
        )
        .write(&format!("testdata/{name}/sample.in"), sample);
    sandbox
}

/// A folder `p` with this reader, beside two programs that print nothing: `app`, and `sh log.sh`, which
/// keeps each input.
fn reader_alone(reader: &str, sample: &str) -> Sandbox {
    let sandbox = Sandbox::package("2021", "//- src/main.rs\nfn main() {}");
    sandbox
        .write("p/reader.rs", reader)
        .write("log.sh", "cat >> drawn; printf '|' >> drawn");
    if !sample.is_empty() {
        sandbox.write("p/sample.in", sample);
    }
    sandbox
}

fn logged(sandbox: &Sandbox) -> Vec<String> {
    let all = std::fs::read_to_string(sandbox.path("drawn")).unwrap_or_default();
    all.split_terminator('|').map(String::from).collect()
}

/// As `judge`, with the solution's bug fixed.
fn fixed(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut command = sandbox.judge_command(arguments);
    command.env("IS_FIXED", "1").output().unwrap().into()
}

fn numbers(line: &str) -> Vec<i64> {
    line.split(' ')
        .filter(|it| !it.is_empty())
        .map(|it| it.parse().unwrap())
        .collect()
}
