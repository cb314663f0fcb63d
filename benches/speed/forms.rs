//! A program as a judge gets it, and what the C form costs in time and in bytes.

use crate::measure::{checkout, compare, scratch, succeed, Basis, Side};
use crate::{inputs, solutions, tool};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const PROGRAMS: [&str; 3] = ["a_plus_b", "knapsack", "kruskal"];

#[derive(Clone, Copy, Debug)]
pub enum Goal {
    Speed,
    Size,
}

fn bundle(package: &Path, name: &str, flags: &[&str], file: &str) -> PathBuf {
    succeed(
        Command::new(tool::judge())
            .args(["bundle", name, "--no-check", "-o"])
            .arg(scratch(file))
            .args(flags)
            .current_dir(package)
            .stderr(Stdio::null()),
    );
    scratch(file)
}

pub fn bundled(package: &Path, name: &str) -> Side {
    let (source, program) = (
        bundle(package, name, &[], &format!("{name}.rs")),
        scratch(name),
    );
    succeed(
        Command::new("rustc")
            .args(["-O", "--edition=2021", "-o"])
            .args([&program, &source]),
    );
    Side::new("its bundle, by rustc -O", program)
}

fn c_source(package: &Path, name: &str, goal: Goal) -> PathBuf {
    let flags: &[_] = match goal {
        Goal::Speed => &["--judge=uva"],
        Goal::Size => &["--judge=uva", "--minify"],
    };
    bundle(package, name, flags, &format!("{name}-{goal:?}.c"))
}

pub fn in_c(package: &Path, name: &str, goal: Goal) -> Side {
    let source = c_source(package, name, goal);
    let program = source.with_extension("");
    succeed(
        Command::new("gcc")
            .args(["-O2", "-ansi", "-o"])
            .args([&program, &source])
            .arg("-lm"),
    );
    let label = match goal {
        Goal::Speed => "its C form",
        Goal::Size => "its C form with --minify",
    };
    Side::new(label, program)
}

/// A package with the programs of `benches/programs`.
fn ordinary_programs() -> PathBuf {
    let package = scratch("ordinary");
    fs::create_dir_all(package.join("src/bin")).unwrap();
    let manifest = format!(
        "[package]\nname = \"ordinary\"\nedition = \"2021\"\n[workspace]\n\
         [dependencies]\nproconio = \"0.5\"\nojkit = {{ path = {:?} }}",
        checkout()
    );
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    for file in PROGRAMS.map(|name| format!("{name}.rs")) {
        let source = checkout().join("benches/programs").join(&file);
        fs::copy(source, package.join("src/bin").join(file)).unwrap();
    }
    package
}

pub fn costs() {
    let (faces, graphs) = ("count_the_faces", inputs::graphs(100_000));
    let fast = in_c(checkout(), faces, Goal::Speed);
    let sides = [
        solutions::baseline("count_the_faces_tuned.cpp").reading(&graphs),
        fast.clone().reading(&graphs),
        in_c(checkout(), faces, Goal::Size).reading(&graphs),
        fast.called("its C form, on no input"),
    ];
    compare("count_the_faces on 100,000 graphs", 21, Basis::Cpu, &sides);

    let (package, items) = (ordinary_programs(), inputs::knapsack(5000, 100_000));
    let sides = [
        bundled(&package, "knapsack"),
        in_c(&package, "knapsack", Goal::Speed),
        in_c(&package, "knapsack", Goal::Size),
    ];
    let title = "a knapsack of 5,000 items and capacity 100,000";
    compare(
        title,
        11,
        Basis::SameOutput,
        &sides.map(|side| side.reading(&items)),
    );

    println!("\nbytes of the C form, by default and with --minify");
    let own = [faces, "hex_full_board"].map(|name| (checkout(), name));
    for (package, name) in own
        .into_iter()
        .chain(PROGRAMS.map(|name| (&*package, name)))
    {
        let size = |goal| c_source(package, name, goal).metadata().unwrap().len();
        println!(
            "  {name:<36} {:>9} {:>9}",
            size(Goal::Speed),
            size(Goal::Size)
        );
    }
}
