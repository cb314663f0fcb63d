//! `judge test` against cargo and online-judge-tools.

use crate::measure::{checkout, compare, scratch, succeed, Basis, Side};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The command line of `oj` would ask the network for updates, so this calls its test module.
const OJ_TEST: &str = "
import argparse, sys
from onlinejudge_command.subcommand import test
parser = argparse.ArgumentParser()
test.add_subparser(parser.add_subparsers())
sys.exit(0 if test.run(parser.parse_args(['test'] + sys.argv[1:])) else 1)
";

pub fn judge() -> PathBuf {
    succeed(Command::new(env!("CARGO")).args([
        "build",
        "--quiet",
        "--release",
        "--package=ojkit-judge",
    ]));
    Path::new(env!("CARGO_BIN_EXE_hex_winner")).with_file_name("judge")
}

/// Cargo sets a library path for a benchmark, and each program would search it as it starts.
pub fn judge_as_from_a_shell() -> PathBuf {
    let judge = judge();
    std::env::remove_var("LD_LIBRARY_PATH");
    judge
}

/// A package from `judge init` with this many solutions, each a copy of `count_the_faces`.
pub fn package_of(judge: &Path, solutions: usize) -> PathBuf {
    let (package, checkout) = (scratch(&format!("package-{solutions}")), checkout());
    let _ = fs::remove_dir_all(&package);
    succeed(
        Command::new(judge)
            .arg("init")
            .arg(&package)
            .stdout(Stdio::null()),
    );
    let mut manifest = fs::read_to_string(package.join("Cargo.toml")).unwrap();
    // The example counts as one.
    for name in (1..solutions).map(|number| format!("p{number}")) {
        manifest += &format!("\n[[bin]]\nname = \"{name}\"\npath = \"bin/{name}.rs\"\n");
        fs::copy(
            checkout.join("bin/count_the_faces.rs"),
            package.join(format!("bin/{name}.rs")),
        )
        .unwrap();
        let cases = package.join("testdata").join(name);
        fs::create_dir(&cases).unwrap();
        for file in checkout
            .join("testdata/count_the_faces")
            .read_dir()
            .unwrap()
            .flatten()
        {
            fs::copy(file.path(), cases.join(file.file_name())).unwrap();
        }
    }
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    succeed(
        Command::new(judge)
            .args(["test", "p1"])
            .current_dir(&package)
            .stdout(Stdio::null()),
    );
    package
}

pub fn edit_to_verdict() {
    let judge = judge();
    let [small, large] = [5, 500].map(|solutions| package_of(&judge, solutions));
    let in_package = |side: Side, package: &Path| {
        side.within(package)
            .after_editing(&package.join("bin/p1.rs"))
    };
    let ours =
        |label, name, package| in_package(Side::new(label, &judge).args(["test", name]), package);
    let cargo = Side::new("cargo build --release --bin", env!("CARGO")).args([
        "build",
        "--release",
        "--bin=p1",
    ]);
    let sides = [in_package(cargo, &small), ours("judge test", "p1", &small)];
    compare(
        "from an edit of count_the_faces to its verdict",
        21,
        Basis::Wall,
        &sides,
    );
    let sides = [
        ours("5 solutions", "p1", &small),
        ours("500 solutions", "p1", &large),
        ours("500 solutions, by a short name", "P1", &large),
    ];
    compare(
        "the same, by the size of the package",
        21,
        Basis::Wall,
        &sides,
    );
}

/// Each answer is its input.
fn tiny_cases(count: usize) -> PathBuf {
    let cases = scratch(&format!("cases-{count}"));
    fs::create_dir_all(&cases).unwrap();
    for file in (0..count).flat_map(|case| [format!("{case}.in"), format!("{case}.out")]) {
        fs::write(cases.join(file), "1 2\n").unwrap();
    }
    cases
}

pub fn whole_sets() {
    let judge = judge_as_from_a_shell();
    let side = |name: &str, command, count, jobs| {
        Side::new(name, &judge)
            .args(["test", "--jobs", jobs, "--command", command, "--cases"])
            .args([tiny_cases(count)])
    };
    let computes = "awk '{ for (i = 0; i < 5000000; i++) sum += i; print }'";
    let sides = ["1", "2"].map(|jobs| side(&format!("--jobs {jobs}"), computes, 40, jobs));
    compare("40 cases that compute", 5, Basis::Wall, &sides);
    let sides = [1000, 10_000].map(|count| side(&format!("{count} cases"), "/bin/cat", count, "1"));
    compare("tiny cases, by their number", 5, Basis::Wall, &sides);
}

pub fn runner() {
    let environment = scratch("oj");
    if !environment.join("bin/oj").exists() {
        succeed(
            Command::new("python3")
                .args(["-m", "venv"])
                .arg(&environment),
        );
        succeed(Command::new(environment.join("bin/pip")).args([
            "install",
            "--quiet",
            "online-judge-tools==11.5.1",
            "setuptools",
        ]));
    }
    assert!(
        Path::new("/usr/bin/time").exists(),
        "oj needs GNU time to measure memory"
    );
    let judge = judge();
    let ours = |command, cases: &Path| {
        Side::new("judge test", &judge)
            .args(["test", "--command", command, "--cases"])
            .args([cases])
    };
    for count in [3, 200] {
        let cases = tiny_cases(count);
        let theirs = Side::new("oj test", environment.join("bin/python"));
        let theirs = theirs
            .args([
                "-c",
                OJ_TEST,
                "--gnu-time",
                "/usr/bin/time",
                "-c",
                "/bin/cat",
                "-d",
            ])
            .args([&cases]);
        compare(
            &format!("{count} tiny cases"),
            7,
            Basis::Wall,
            &[ours("/bin/cat", &cases), theirs],
        );
    }
    compare(
        "endless output",
        3,
        Basis::Wall,
        &[ours("/usr/bin/yes", &scratch("cases-3")).exiting_with(1)],
    );
}

/// The template's solution, which sorts up to 200,000 numbers, against a copy of itself.
pub fn stress() {
    let judge = judge_as_from_a_shell();
    let package = package_of(&judge, 2);
    let run = |words: &str| {
        Side::new(words, &judge)
            .args(words.split(' '))
            .within(&package)
    };
    succeed(
        Command::new(&judge)
            .args(["new", "copy"])
            .current_dir(&package)
            .stdout(Stdio::null()),
    );
    let on_one_core = Side::new("on one core", "taskset")
        .args(["--cpu-list", "0"])
        .args([&judge]);
    let sides = [
        on_one_core
            .args(["stress", "example", "--brute", "copy"])
            .within(&package),
        run("stress example --brute copy --jobs 2"),
    ];
    compare(
        "1,000 drawn inputs, with a brute force in Rust",
        5,
        Basis::Wall,
        &sides,
    );
    // Each run adds a line to the file, so none finds its program in the cache.
    succeed(
        Command::new(&judge)
            .args(["reader", "example"])
            .current_dir(&package)
            .stdout(Stdio::null()),
    );
    let cargo = Side::new("cargo build --release --bin", env!("CARGO")).args([
        "build",
        "--release",
        "--bin=example",
    ]);
    let sides = [
        cargo
            .within(&package)
            .after_editing(&package.join("bin/example.rs")),
        run("generate example").after_editing(&package.join("testdata/example/reader.rs")),
    ];
    compare(
        "from an edit to the program, or to the first input",
        11,
        Basis::Wall,
        &sides,
    );
}
