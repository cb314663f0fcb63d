//! `reader.rs`, and `judge reader`.

use crate::common::Sandbox;
use crate::plain_solution;

const SUM: &str = "input! { n: usize, a: [i32; n] }
    println!(\"{}\", a.iter().map(|&it| i64::from(it)).sum::<i64>());";

#[test]
fn it_is_written_once_with_its_guesses_and_then_checks_each_case() {
    let sandbox = plain_solution("written", SUM, "3\n5 9 7\n");
    sandbox
        .judge("reader written")
        .exits(0)
        .says("wrote testdata/written/reader.rs")
        .says("takes 1 of 1");
    let text = sandbox.read("testdata/written/reader.rs");
    assert!(
        text.ends_with("// `a` is guessed: 1..=9\nread!(input, n: usize, a: [i32; n]);\n"),
        "{text}"
    );
    sandbox
        .judge("test written --largest")
        .exits(1)
        .says("`n` at testdata/written/reader.rs:4 has no constraint");

    let own = "\u{feff}read!(input, n: usize in 1..=3);\r\n\r\nread!(input, a: [i32 in 1..=9; n]) // mine";
    sandbox
        .write("testdata/written/reader.rs", own)
        .write("testdata/written/wide.in", "2\r\n\r\n1 10\r\n")
        .write("testdata/written/long.in", "1\n1\n2\n")
        .write("testdata/written/short.in", "2\n1");
    sandbox
        .judge("reader written")
        .exits(1)
        .says("wide.in: line 3: expected `a` (i32 from 1 to 9), found `10`")
        .says("long.in: line 3: expected the end of the input, found `2`")
        .says("short.in: line 2: expected `a` (i32 from 1 to 9), found the end")
        .says("takes 1 of 4");
    assert_eq!(sandbox.read("testdata/written/reader.rs"), own);
    sandbox
        .judge("generate written")
        .exits(2)
        .says("case wide: line 3: expected `a`");
}

#[test]
fn reads_that_do_not_take_a_sample_are_no_reader() {
    let sandbox = plain_solution("unread", "input! { n: usize }", "2\n1 2\n");
    for command in ["reader", "generate"] {
        let run = sandbox.judge(&format!("{command} unread")).exits(2);
        run.says("case sample: line 2: expected the end")
            .says("write testdata/unread/reader.rs");
    }
    assert!(!sandbox.path("testdata/unread/reader.rs").exists());
}

#[test]
fn the_samples_tell_whether_a_skip_belongs_to_the_format() {
    let main = "input! { t: usize } for _ in 0..t { input! { n: u8 } if n == 1 { continue } input! { a: u8 } }";
    for (sample, has_skip, is_undecided) in [
        ("2\n1\n2 5\n", true, false),
        ("2\n1 4\n2 5\n", false, false),
        ("2\n3 4\n2 5\n", false, true),
    ] {
        let sandbox = plain_solution("skipping", main, sample);
        sandbox.judge("reader skipping").exits(0);
        let text = sandbox.read("testdata/skipping/reader.rs");
        let doubt =
            "// Not stated here: whether the input goes on where src/main.rs:3 passes over a read";
        assert_eq!(
            (text.contains("continue"), text.contains(doubt)),
            (has_skip, is_undecided)
        );
    }
}

#[test]
fn it_finds_a_type_that_is_too_narrow_and_leaves_the_package_alone() {
    let sandbox = plain_solution("narrow", SUM, "3\n5 9 7\n");
    sandbox.judge("test narrow --accept").exits(0);
    let package = || ["Cargo.toml", "Cargo.lock", "src/main.rs"].map(|it| sandbox.read(it));
    let before = package();
    let reader = "read!(input, n: usize in 1..=1000, a: [i64 in 1..=1_000_000_000_000_000; n]);";
    sandbox.write("testdata/narrow/reader.rs", reader);
    sandbox
        .judge("stress narrow --brute true --compare ignore-case --checker true")
        .exits(1)
        .says("RE");
    assert_eq!(
        sandbox.read("testdata/narrow/stress-1.in"),
        "1\n10000000000\n"
    );
    assert_eq!(package(), before);
}

#[test]
fn any_command_runs_on_the_largest_inputs_of_a_folder() {
    let sandbox = Sandbox::new(
        "//- cases/reader.rs\nread!(input, n: usize in 1..=5000, a: [u8 in 0..=9; n]);\n//- cases/1.in\n2\n1 2\n",
    );
    let test = |command| {
        sandbox.judge(&format!(
            "test --command \"{command}\" --cases cases --largest"
        ))
    };
    test("wc -w").exits(0).says("cases/largest-highest");
    test("grep -qv '^5000$\\|^9 9'")
        .exits(1)
        .says("saved as cases/largest-1.in");
    std::fs::remove_file(sandbox.path("cases/reader.rs")).unwrap();
    test("wc -w").exits(2).says("write cases/reader.rs");
}

#[test]
fn a_faulty_reader_is_refused_with_the_place_and_the_cause() {
    for (rest, cause) in [
        (
            "read!(input, a: [u8; m]);",
            "--> testdata/faulty/reader.rs:2:",
        ),
        (
            "loop { std::hint::black_box(n); }",
            "does not get on after it reads `n` at testdata/faulty/reader.rs:1",
        ),
        (
            "let mut all = Vec::new(); loop { all.push(vec![1u8; 1 << 26]) }",
            "after it reads `n` at testdata/faulty/reader.rs:1",
        ),
        (
            "assert!(n == 0, \"mine\");",
            "panicked at testdata/faulty/reader.rs:2",
        ),
        (
            "input.line()?;",
            "more than the forms of `read!` after it reads `n`",
        ),
    ] {
        let sandbox = plain_solution("faulty", "", "");
        std::fs::remove_file(sandbox.path("testdata/faulty/sample.in")).unwrap();
        sandbox.write(
            "testdata/faulty/reader.rs",
            format!("read!(input, n: u8 in 1..=9);\n{rest}"),
        );
        assert_eq!(
            sandbox.judge("generate faulty").exits(2).says(cause).stdout,
            ""
        );
    }
}
