//! `judge run`, `judge add`, and what a failure tells.

use crate::common::Sandbox;
use crate::{expect, one_case, test_script};

const SUM: &str = r#"
//- src/main.rs
fn main() {
    let unused = 0;
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    eprintln!("checks: {}", cfg!(debug_assertions));
    println!("{}", numbers.sum::<i32>());
}
//- testdata/app/large.in
2000000000 2000000000
//- testdata/app/large.out
4000000000
"#;

#[test]
fn an_overflow_is_traced_to_the_solutions_line() {
    let sandbox = Sandbox::package("2021", SUM);
    expect("WA", sandbox.judge("test app"))
        .says("found `-294967296`")
        .says("input:\n       | 2000000000 2000000000")
        .says("| attempt to add with overflow")
        .says("at src/main.rs:6:\n       | println!")
        .says("unused variable: `unused`");
    expect("RE", sandbox.judge("test app --debug"))
        .says("checks: true")
        .says("unused variable");
    assert_eq!(
        sandbox.judge("test app --json").records()[0]["verdict"],
        "WA"
    );

    sandbox.write("testdata/app/new.in", "2000000000 2000000001");
    expect("UNCHECKED", sandbox.judge("test app --case new --accept"))
        .says("not saved")
        .says("overflow");
    std::fs::remove_file(sandbox.path("testdata/app/new.in")).unwrap();
    sandbox.write("gen.sh", "cat testdata/app/large.in");
    sandbox
        .judge("stress app --gen 'sh gen.sh' --brute 'echo 4000000000' --size 1")
        .says("at src/main.rs:6:");

    sandbox.write("testdata/app/large.in", "1 2");
    expect("WA", sandbox.judge("test app")).never_says("panics");
    sandbox.write("testdata/app/large.in", "x");
    expect("RE", sandbox.judge("test app"))
        .says("InvalidDigit")
        .never_says("panics");
}

#[test]
fn a_failure_shows_the_inputs_start_and_all_of_a_reasonable_stderr() {
    let sandbox = one_case();
    sandbox.write("cases/a.in", format!("first\n{}last\n", "0\n".repeat(1000)));
    expect("WA", test_script(&sandbox, "seq 7001 7200 >&2", ""))
        .says("| first")
        .never_says("last")
        .says("| 7001\n")
        .says("| 7200\n");
    let flood =
        expect("RE", test_script(&sandbox, "seq 1000000 >&2; exit 1", "")).says("| 1000000");
    assert!(flood.stdout.len() < 2000);
}

#[test]
fn run_passes_everything_through() {
    let sandbox = Sandbox::package("2021", SUM);
    let typed = sandbox.judge_on("run app", "1 2").exits(0);
    assert!(typed.stdout == "3\n" && typed.stderr.ends_with("checks: true\n"));
    sandbox
        .judge("run app --case large")
        .exits(1)
        .says("overflow")
        .says("app exited with status 101");
    sandbox.write("testdata/app/large.in", "\u{feff}2000000000 2000000000\r\n");
    assert_eq!(
        sandbox
            .judge("run app --case large --release")
            .exits(0)
            .stdout,
        "-294967296\n"
    );
    sandbox
        .judge("run app --case larg")
        .exits(2)
        .says("did you mean `large`?");
    sandbox.write("src/main.rs", "fn main() { missing() }");
    sandbox
        .judge("run app")
        .exits(1)
        .says("cannot find function");
}

#[test]
fn add_overwrites_nothing() {
    let sandbox = Sandbox::package("2021", SUM);
    for (arguments, file) in [("", "custom-1"), ("", "custom-2"), ("edge", "edge")] {
        sandbox
            .judge_on(&format!("add app {arguments}"), file)
            .exits(0);
        assert_eq!(sandbox.read(&format!("testdata/app/{file}.in")), file);
    }
    for name in ["large", "LARGE.in", "../up", "a/b", ".hidden", "''"] {
        sandbox.judge_on(&format!("add app {name}"), "1").exits(2);
    }
    assert_eq!(sandbox.path("testdata/app").read_dir().unwrap().count(), 5);
}
