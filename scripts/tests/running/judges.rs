//! What a judge's row means for the programs that are run.

use crate::common::Sandbox;
use crate::expect;

const SHOWS_VARIABLES: &str = r#"
//- src/main.rs
fn main() {
    for name in ["ATCODER", "SCHOOL"] {
        println!("{}", std::env::var(name).unwrap_or("unset".into()));
    }
}
//- testdata/app/a.in
//- testdata/app/a.out
1 unset
"#;

#[test]
fn a_bundle_runs_with_the_variables_of_its_judge() {
    let sandbox = Sandbox::package("2021", SHOWS_VARIABLES);
    expect("AC", sandbox.judge("test --judge atcoder"));
    expect("WA", sandbox.judge("test --judge codeforces")).says("found `unset`");
    sandbox
        .judge("submit app --judge atcoder --dry-run")
        .exits(0)
        .says("1 passed");
    sandbox
        .configure(
            "config.toml",
            "[judges.atcoder]\nenv = { SCHOOL = \"yes\" }",
        )
        .write("testdata/app/a.out", "unset yes\n");
    expect("AC", sandbox.judge("test --judge atcoder"));
}

#[test]
fn the_list_of_judges_shows_every_crate_on_short_lines() {
    let sandbox = Sandbox::new("");
    let list = sandbox
        .judge("judges")
        .exits(0)
        .says("68 crates")
        .says("ac-library-rs 0.2.0")
        .says("varisat 0.2.2")
        .says("num-traits: i128, libm")
        .says("rand_xoshiro 0.6.0")
        .stdout;
    assert!(list.lines().all(|line| line.len() <= 100), "{list}");
    sandbox.configure(
        "config.toml",
        "[judges.atcoder]\nprovides = { proconio = \"0.6.0\" }",
    );
    sandbox
        .judge("judges")
        .exits(0)
        .says("proconio 0.6.0")
        .says("proconio: derive")
        .never_says("num-traits");
}
