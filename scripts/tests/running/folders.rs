//! Folders of cases, as judges publish them and as people keep them.

use crate::common::{Run, Sandbox};
use crate::{expect, one_case, test_script};

fn names(run: &Run) -> Vec<String> {
    let name = |record: &serde_json::Value| record["case"].as_str().unwrap().into();
    run.records().iter().map(name).collect()
}

#[test]
fn every_published_layout_in_one_folder() {
    let cases = [
        ("1.in", "1.out", "1"),
        ("3.IN", "3.Ans", "3"),
        ("5.stdin", "5.stdout", "5"),
        ("A.in", "A.out", "A"),
        ("a.in", "a.out", "a"),
        ("aoj/in1.txt", "aoj/out1.txt", "aoj/in1"),
        (
            "atcoder/in/max_out.txt",
            "atcoder/out/max_out.txt",
            "atcoder/max_out",
        ),
        ("atcoder/in/plain", "atcoder/out/plain", "atcoder/plain"),
        ("coci/task.in.1a", "coci/task.out.1a", "coci/task.in.1a"),
        (
            "data/secret/group1/2.in",
            "data/secret/group1/2.ans",
            "data/secret/group1/2",
        ),
        ("in/example_00.in", "out/example_00.out", "example_00"),
        ("Input/INPUT00.txt", "Output/OUTPUT00.txt", "INPUT00"),
        ("input4.txt", "output4.txt", "input4"),
        ("jam/ts1_input.txt", "jam/ts1_output.txt", "jam/ts1_input"),
        ("mine/input.txt", "mine/expected.txt", "mine/input"),
        ("out_of_range.in", "out_of_range.out", "out_of_range"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("twin/1.IN", "twin/1.OUT", "twin/1.IN"),
        ("twin/in/1.txt", "twin/out/1.txt", "twin/in/1.txt"),
    ];
    let sandbox = Sandbox::new("");
    for (input, answer, name) in cases {
        sandbox
            .write(&format!("cases/{input}"), name)
            .write(&format!("cases/{answer}"), name);
    }
    for other in [
        "LICENSE",
        "README.md",
        "gen_input.py",
        "input.rs",
        "1.desc",
        ".git/0.in",
        "__MACOSX/._1.in",
    ] {
        sandbox.write(&format!("cases/{other}"), "");
    }
    sandbox.run("ln -s .. cases/tests/loop").exits(0);
    let run = test_script(&sandbox, "cat", "--json")
        .exits(0)
        .never_says("warning");
    assert_eq!(names(&run), cases.map(|(.., name)| name));
}

#[test]
fn what_looks_like_a_case_and_is_not_run_is_named() {
    for file in [
        "b.out",
        "out/b.txt",
        "output7.txt",
        "test1.txt",
        "02.a",
        "I.1",
        "2.i",
        "testinput",
        "b.in.gz",
        "a.out.new",
        "input.txt",
        "invalid_input/1.in",
    ] {
        let sandbox = one_case();
        sandbox.write(&format!("cases/{file}"), "");
        expect("AC", test_script(&sandbox, "echo 3", "")).says(&format!("cases/{file} looks like"));
    }
    for file in ["deep/b.in", "input4.txt", "in/b.txt", "02"] {
        let sandbox = one_case();
        sandbox.write(&format!("cases/{file}"), "");
        test_script(&sandbox, "echo 3", "")
            .exits(1)
            .says("1 UNCHECKED");
    }
}

#[test]
fn several_folders_and_cases_by_name() {
    let sandbox = one_case();
    for name in ["more/a", "more/big/b", "more/big/c"] {
        sandbox
            .write(&format!("{name}.in"), "")
            .write(&format!("{name}.out"), "3.0");
    }
    sandbox.write("more/problem.toml", "float = 1e-6");
    let test = |flags| test_script(&sandbox, "echo 3", &format!("--cases more/ --json {flags}"));
    assert_eq!(
        names(&test("").exits(0)),
        ["cases/a", "more/a", "more/big/b", "more/big/c"]
    );
    assert_eq!(
        names(&test("--case c.in --case more/a")),
        ["more/a", "more/big/c"]
    );
    test("--case b --case nothing")
        .exits(2)
        .says("no case `nothing`");
    test("--cases absent").exits(2).says("absent");
}

#[test]
fn accept_saves_only_missing_answers_of_clean_runs() {
    let sandbox = one_case();
    sandbox
        .write("cases/in/b.txt", "5\n")
        .write("cases/crash.in", "");
    let run = test_script(&sandbox, "read n || exit 1; echo $n", "--accept");
    run.exits(1)
        .says("saved as cases/out/b.txt")
        .says("(1 WA, 1 RE)");
    assert_eq!(
        [sandbox.read("cases/a.out"), sandbox.read("cases/out/b.txt")],
        ["3\n", "5\n"]
    );
    assert!(!sandbox.path("cases/crash.out").exists());
}

#[test]
fn accept_asks_the_checker_first() {
    let sandbox =
        Sandbox::new("//- cases/a.in\n//- check.sh\ncmp \"$2\" \"$3\" && grep -q good \"$2\"");
    let flags = "--accept --checker 'sh check.sh'";
    expect("WA", test_script(&sandbox, "echo bad", flags));
    assert!(!sandbox.path("cases/a.out").exists());
    expect("AC", test_script(&sandbox, "echo good", flags));
    assert_eq!(sandbox.read("cases/a.out"), "good\n");
}
