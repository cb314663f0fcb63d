//! Interactive problems, beyond the verdicts of a quick interactor.

use crate::common::Sandbox;
use crate::{expect, one_case, test_script};

#[test]
fn flooding_a_slow_interactor_is_the_solutions_fault() {
    for slow_step in [
        "sleep 0.01",
        "i=0; while [ $i -lt 5000 ]; do i=$((i + 1)); done",
    ] {
        let sandbox = one_case();
        sandbox.write(
            "interactor.sh",
            format!("while read line; do {slow_step}; done"),
        );
        let flags = "--time-limit 1 --interactor 'sh interactor.sh'";
        expect("TLE", test_script(&sandbox, "yes", flags));
        expect(
            "RE",
            test_script(&sandbox, "yes | head -n 20000; exit 3", flags),
        );
    }
}

const GUESS: &str = r#"
//- src/main.rs
fn main() {
    let question = std::io::stdin().lines().next().unwrap().unwrap();
    eprintln!("thinking");
    println!("{}", question.len());
}
//- testdata/app/problem.toml
interactive = true
//- testdata/app/a.in
5 secret
//- testdata/app/interactor.sh
read wanted rest < "$1"; echo hello; read reply; [ "$reply" = "$wanted" ]
"#;

#[test]
fn run_shows_the_dialogue_and_keeps_the_secret() {
    let sandbox = Sandbox::package("2021", GUESS);
    sandbox
        .judge("run app --case a")
        .exits(0)
        .says("stands in for the replies");
    sandbox.write(
        "testdata/app/problem.toml",
        "interactor = 'sh interactor.sh'",
    );
    let run = sandbox
        .judge("run app --case a")
        .exits(0)
        .says("thinking")
        .never_says("secret");
    assert!(
        run.stdout
            .starts_with("interactor: hello\nsolution:   5\nAC "),
        "{}",
        run.stdout
    );
    sandbox
        .write("testdata/app/a.in", "6")
        .judge("run app --case a")
        .exits(1)
        .says("WA ");
}

#[test]
fn without_an_interactor_it_must_still_compile() {
    let sandbox = Sandbox::package("2021", GUESS);
    sandbox
        .write("src/bin/b.rs", "fn main() {}")
        .write("testdata/b/1.in", "")
        .write("testdata/b/1.out", "");
    sandbox
        .judge("test")
        .exits(0)
        .says("app compiles, but is not tested");
    sandbox.judge("test app").exits(2).says("set `interactor`");
    sandbox.write("src/main.rs", "fn main() { broken }");
    std::fs::remove_file(sandbox.path("testdata/app/a.in")).unwrap();
    for arguments in ["test", "test app", "test app --bundle"] {
        sandbox
            .judge(arguments)
            .exits(1)
            .says("(1 CE)")
            .says("broken");
    }
}
