//! What a judge's whole set, and a folder that has been worked in, may hold.

use crate::common::Sandbox;
use crate::{expect, one_case, test_script};

#[test]
fn two_answers_must_agree() {
    for [input, own, judges] in [
        ["1.in", "1.out", "1.ans"],
        ["1.in", "1.out", "1.OUT"],
        ["in/1.txt", "out/1.txt", "expected/1.txt"],
    ] {
        let sandbox = Sandbox::new(&format!(
            "//- cases/{input}\n//- cases/{own}\n7\n//- cases/{judges}\n8\n"
        ));
        for flags in ["", "--checker true", "--float 0.5"] {
            test_script(&sandbox, "echo 7", flags)
                .exits(2)
                .says(own)
                .says(judges);
        }
        sandbox.write(&format!("cases/{judges}"), "\u{feff}7 \r\n\r\n");
        expect("AC", test_script(&sandbox, "echo 7", ""));
        test_script(&sandbox, "echo 7", "--compare exact")
            .exits(2)
            .says(judges);
    }
}

#[test]
fn a_new_case_gets_no_stale_answer() {
    let sandbox = Sandbox::package(
        "2021",
        "//- src/main.rs\nfn main() {}\n//- testdata/app/Custom-1.answer\n1\n",
    );
    for stale in ["big.out", "BIG.Ans", "big.expected"] {
        let path = format!("testdata/app/{stale}");
        sandbox
            .write(&path, "1\n")
            .judge_on("add app big", "2\n")
            .exits(2)
            .says(stale);
        std::fs::remove_file(sandbox.path(&path)).unwrap();
    }
    assert!(!sandbox.path("testdata/app/big.in").exists());
    sandbox
        .judge_on("add app", "2\n")
        .exits(0)
        .says("custom-2.in");
}

#[test]
fn the_output_limit_leaves_room_for_the_answer() {
    let sandbox = one_case();
    sandbox.write("cases/a.out", vec![b'x'; 71 << 20]);
    let script = "cat cases/a.out";
    expect("AC", test_script(&sandbox, script, ""));
    std::fs::rename(sandbox.path("cases/a.out"), sandbox.path("answer")).unwrap();
    expect("UNCHECKED", test_script(&sandbox, "cat answer", ""));
    sandbox.write("cases/problem.toml", "output_limit = 70");
    expect("OLE", test_script(&sandbox, "cat answer", ""))
        .says("70 MB")
        .says("`output_limit`");
    expect("OLE", test_script(&one_case(), "yes", "")).says("64 MB");
}

#[test]
fn settings_are_read_in_any_letter_case() {
    let sandbox = one_case();
    sandbox.write("cases/Problem.toml", "time_limit = 0.2");
    expect("TLE", test_script(&sandbox, "sleep 3; echo 3", ""));
    sandbox.write("cases/problem.toml", "time_limit = 5");
    test_script(&sandbox, "echo 3", "")
        .exits(2)
        .says("Problem.toml and")
        .says("problem.toml differ");
    for unread in ["problem.toml.txt", "secret/problem.toml"] {
        let sandbox = one_case();
        sandbox.write(&format!("cases/{unread}"), "");
        expect("AC", test_script(&sandbox, "echo 3", "")).says(&format!("{unread} is not read"));
    }
}

#[test]
fn a_folder_of_library_checker_gives_cases_limit_and_checker() {
    let sandbox = Sandbox::new(
        "//- cases/info.toml\ntitle = 'A'\ntimelimit = 0.2\n[[tests]]\nname = 'example.in'\n\
         //- cases/gen/example_00.in\n1\n",
    );
    test_script(&sandbox, "", "")
        .exits(2)
        .says("generate.py -p cases");
    sandbox
        .write("cases/in/example_00.in", "1\n")
        .write("cases/out/example_00.out", "one\n")
        .write("cases/checker", "#!/bin/sh\ngrep -q 'one\\|uno' \"$2\"")
        .run("chmod +x cases/checker")
        .exits(0);
    let run = expect("AC", test_script(&sandbox, "echo uno", ""));
    run.says("1 passed, 0 failed").never_says("warning");
    expect("WA", test_script(&sandbox, "echo two", ""));
    expect("TLE", test_script(&sandbox, "sleep 3; echo one", ""));
    expect(
        "AC",
        test_script(&sandbox, "sleep 0.3; echo one", "--time-limit 60"),
    );
}

#[test]
fn a_case_without_an_answer_stops_a_submission_only_if_it_fails() {
    let sandbox = Sandbox::package(
        "2021",
        r#"//- src/main.rs
        fn main() {
            let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
            while n == 0 { std::thread::yield_now() }
            println!("{}", n * 2);
        }
        //- testdata/app/problem.toml
        judge = "cses"
        time_limit = 1
        //- testdata/app/a.in
        1
        //- testdata/app/a.out
        2"#,
    );
    let submit = |input: &str| {
        sandbox
            .write("testdata/app/largest-1.in", input)
            .judge("submit app --dry-run")
    };
    submit("9")
        .exits(0)
        .says("1 passed, 1 without an answer")
        .says("slowest:")
        .says("most memory:")
        .never_says("overflow");
    submit("200").exits(0).says("multiply with overflow");
    submit("x").exits(1).says("RE on case largest-1");
    submit("0").exits(1).says("TLE on case largest-1");
}
