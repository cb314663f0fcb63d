//! `input_file` and `output_file`

use crate::common::Sandbox;
use crate::{expect, one_case, test_script};

const BOTH: &str = "input_file = 'cow.in'\noutput_file = 'cow.out'\n";
const ADDS: &str = "read a b < cow.in; echo $((a + b)) > cow.out; echo debugging";

#[test]
fn each_run_has_only_its_own_files() {
    let sandbox = one_case();
    sandbox
        .write("cases/problem.toml", BOTH)
        .write("cases/a.in", "1 2\r\n")
        .write("cow.out", "3\n");
    expect("AC", test_script(&sandbox, ADDS, ""));
    expect("WA", test_script(&sandbox, "echo 3", "")).says("did not write cow.out");
    expect(
        "RE",
        test_script(&sandbox, "read a b && echo 3 > cow.out", ""),
    )
    .says("not on stdin");
    assert!(!sandbox.path("cow.in").exists());
    sandbox
        .write("cases/b.in", "no\n")
        .write("cases/b.out", "3\n");
    test_script(&sandbox, "grep -q no cow.in || echo 3 > cow.out", "")
        .exits(1)
        .says("1 passed, 1 failed (1 WA)");
}

#[test]
fn one_name_leaves_the_other_stream_and_the_limits_hold() {
    let sandbox = one_case();
    sandbox.write("cases/problem.toml", "input_file = 'cow.in'");
    expect(
        "AC",
        test_script(&sandbox, "read a b < cow.in; echo $((a + b))", ""),
    );
    sandbox.write(
        "cases/problem.toml",
        "output_file = 'cow.out'\noutput_limit = 1",
    );
    expect(
        "AC",
        test_script(&sandbox, "read a b; echo $((a + b)) > cow.out", ""),
    );
    expect("OLE", test_script(&sandbox, "yes > cow.out", ""));
    sandbox.write("check.sh", "grep -q three \"$2\"");
    expect(
        "AC",
        test_script(&sandbox, "echo three > cow.out", "--checker 'sh check.sh'"),
    );
}

#[test]
fn a_name_has_no_path() {
    let sandbox = one_case();
    for name in [
        "../cow.out",
        "/tmp/cow.out",
        r"sub\cow.out",
        "C:cow",
        "..",
        "",
        "nul",
    ] {
        for key in ["input_file", "output_file"] {
            sandbox.write("cases/problem.toml", format!("{key} = '{name}'"));
            test_script(&sandbox, "", "")
                .exits(2)
                .says(&format!("`{key}` must be a file's name without a path"));
        }
    }
    sandbox.write("cases/problem.toml", "input_file = 'a'\noutput_file = 'A'");
    test_script(&sandbox, "", "").exits(2).says("must differ");
}

#[test]
fn they_hold_in_run_stress_and_submit() {
    let library = format!(
        "ojkit = {{ path = {:?}, default-features = false }}",
        ojkit::FOLDER
    );
    let sandbox = Sandbox::with_crates(
        "cows",
        "2021",
        &library,
        r#"//- src/main.rs
        use ojkit::prelude::*;
        fn main() -> ExitCode {
            ojkit::redirect::stdin_from("cow.in");
            ojkit::redirect::stdout_to("cow.out");
            run(|input, output| {
                read!(input, a: u32 in 1..=9, b: u32 in 1..=9);
                output.line((a + b).min(17));
                Ok(())
            })
        }
        //- testdata/cows/a.in
        1 2
        //- testdata/cows/a.out
        3
        //- streams.sh
        read a b; echo $((a + b))"#,
    );
    sandbox
        .write(
            "testdata/cows/problem.toml",
            format!("{BOTH}judge = 'codeforces'"),
        )
        .write("files.sh", ADDS);
    assert_eq!(sandbox.judge("run cows --case a").exits(0).stdout, "3\n");
    assert_eq!(sandbox.judge_on("run cows", "4 5").exits(0).stdout, "9\n");
    sandbox
        .judge("submit cows --dry-run")
        .exits(0)
        .says("1 passed");
    for flags in [
        "--brute 'sh streams.sh'",
        "--brute 'sh files.sh' --gen \"sh -c 'echo 9 9'\"",
    ] {
        sandbox
            .judge(&format!("stress cows {flags}"))
            .exits(1)
            .says("expected `18`, found `17`");
    }
    sandbox
        .judge("submit cows --dry-run")
        .exits(1)
        .says("WA on case stress-1");
    assert!(!sandbox.path("cow.out").exists());
}
