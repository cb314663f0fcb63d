//! `judge bundle` against rustc, and against the depth of nested macro calls.

use crate::measure::{compare, scratch, Basis, Side};
use crate::tool::judge;
use std::fs;
use std::path::{Path, PathBuf};

const MANIFEST: &str = r#"
[package]
name = "measured"
version = "0.1.0"
edition = "2021"

[workspace]

[dependencies]
proconio = "0.6"
itertools = "0.16"
"#;

const GAPS: &str = r#"use itertools::Itertools;
use proconio::input;

fn main() {
    input! { n: usize, a: [i64; n] }
    println!("{}", a.iter().sorted().tuple_windows().map(|(x, y)| y - x).join(" "));
}
"#;

const LIBRARY: &str = "#[macro_export]
macro_rules! table {
    ($cell:expr; $count:expr) => {
        std::vec![$cell; $count]
    };
}
";

fn package(name: &str) -> PathBuf {
    let package = scratch(name);
    fs::create_dir_all(package.join("src/bin")).unwrap();
    fs::write(package.join("Cargo.toml"), MANIFEST).unwrap();
    package
}

fn bundling(label: &str, judge: &Path, program: &str, flags: &[&str]) -> Side {
    Side::new(label, judge)
        .args(["bundle", program, "--no-check"])
        .args(flags)
}

pub fn with_crates() {
    let (judge, package) = (judge(), package("gaps"));
    fs::write(package.join("src/bin/gaps.rs"), GAPS).unwrap();
    let minified = ["--minify", "-o", "minified.rs"];
    let sides = [
        bundling(
            "judge bundle --no-check",
            &judge,
            "gaps",
            &["-o", "bundle.rs"],
        ),
        Side::new("rustc -O on the result", "rustc").args(["-O", "--edition=2021", "bundle.rs"]),
        bundling("with --minify", &judge, "gaps", &minified),
    ];
    compare(
        "bundling proconio 0.6 and itertools 0.16",
        11,
        Basis::Wall,
        &sides.map(|side| side.within(&package)),
    );
    for file in ["bundle.rs", "minified.rs"] {
        let bytes = package.join(file).metadata().unwrap().len();
        println!("  {file} has {bytes} bytes");
    }
}

pub fn nested_macros() {
    let (judge, package) = (judge(), package("nested"));
    fs::write(package.join("src/lib.rs"), LIBRARY).unwrap();
    let nested = |depth: usize| {
        let program = format!("depth{depth}");
        let (open, close) = ("table![".repeat(depth), "; 1]".repeat(depth));
        let source = format!("use measured::table;\nfn main() {{ let _ = {open}0{close}; }}\n");
        fs::write(package.join(format!("src/bin/{program}.rs")), source).unwrap();
        bundling(&format!("{depth} deep"), &judge, &program, &[]).within(&package)
    };
    let sides = [
        nested(1),
        nested(30),
        nested(60),
        nested(120),
        nested(240),
        nested(5000).exiting_with(1),
    ];
    compare(
        "nested macro calls; the last is refused",
        11,
        Basis::Wall,
        &sides,
    );
}
