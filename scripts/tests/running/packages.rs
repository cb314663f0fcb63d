//! `judge test` in a Cargo package.

use crate::common::{Background, Sandbox, eventually};
use crate::expect;

const PACKAGE: &str = r#"
//- src/bin/which.rs
fn main() { println!("{}", if cfg!(ONLINE_JUDGE) { "bundle" } else { "cargo" }) }
//- src/bin/always.rs
fn main() {}
//- testdata/which/a.in
//- testdata/which/a.out
cargo
"#;

#[test]
fn builds_bundles_and_helpers() {
    let sandbox = Sandbox::package("2021", PACKAGE);
    expect("AC", sandbox.judge("test")).says("always has no cases");
    expect("WA", sandbox.judge("test which --bundle")).says("found `bundle`");
    expect("AC", sandbox.judge("test which --bundle --checker always"));
    expect("AC", sandbox.judge("test which --command 'echo cargo'"));
    sandbox
        .write("testdata/always/problem.toml", "interactive = true")
        .write("testdata/always/a.in", "");
    expect("AC", sandbox.judge("test")).says("always is not tested");
    std::fs::remove_dir_all(sandbox.path("testdata/always")).unwrap();
    sandbox.judge("test always").exits(2).says("no cases");
    sandbox
        .judge("test whcih")
        .exits(2)
        .says("did you mean `which`?");
}

#[test]
fn a_compile_error_never_runs_the_last_good_build() {
    let sandbox = Sandbox::package("2021", PACKAGE);
    sandbox.judge("test which").exits(0);
    sandbox.write("src/bin/which.rs", "fn main() { missing() }");
    expect("CE", sandbox.judge("test which")).says("cannot find function `missing`");
    assert_eq!(
        sandbox
            .judge("test which --bundle --json")
            .exits(1)
            .records()[0]["verdict"],
        "CE"
    );
}

#[test]
fn watch_reruns_on_save() {
    let sandbox = Sandbox::package("2021", PACKAGE);
    let log = std::fs::File::create(sandbox.path("../log")).unwrap();
    let _judge = Background(
        sandbox
            .judge_command("test which --watch --json")
            .stdout(log)
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap(),
    );
    let last_verdict_is = |verdict: &str| {
        sandbox
            .read("../log")
            .lines()
            .last()
            .is_some_and(|line| line.contains(verdict))
    };
    eventually("the first run", || last_verdict_is("AC"));
    sandbox.write("src/bin/which.rs", "fn main() { println!(\"new\") }");
    eventually("a run after the source is saved", || last_verdict_is("WA"));
    sandbox.write("testdata/which/a.out", "new\n");
    eventually("a run after the answer is saved", || last_verdict_is("AC"));
}
