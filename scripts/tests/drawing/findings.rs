//! A finding is a whole input, and says what it rests on.

use crate::common::Sandbox;
use crate::{fixed, plain_solution, solution};

const SUBMIT: &str = "--judge cses --dry-run";
/// It keeps a reader from being lifted, so that the solution draws for itself.
const UNLIFTABLE: &str =
    "let mut zeros = [1]; for zero in &mut zeros { *zero = 0 } require!(input, zeros[0] == 0);";

const ALL_DIFFERENT: &str = "read!(input, n: usize in 1..=200_000);
    let mut seen = std::collections::HashSet::new();
    for _ in 0..n {
        read!(input, a: i64 in 1..=1_000_000_000);
        if !seen.insert(a) { output.line(\"NO\"); return Ok(()); }
    }
    output.line(\"YES\");";
const STRICT_BRUTE_FORCE: &str = r#"awk '{ for (i = 1; i <= NF; i++) if (count++) twice += seen[$i]++; else n = $i }
    END { if (count != n + 1) exit 1; print twice ? "NO" : "YES" }'"#;

#[test]
fn a_crash_in_a_loop_leaves_a_case_that_the_fix_passes() {
    let until_zeros = "loop {
        read!(input, a: u64 in 0..=1000, b: u64 in 0..=1000);
        if a == 0 && b == 0 { return Ok(()); }
        output.line(if has_bug { a / b } else { a.checked_div(b).unwrap_or(0) });
    }";
    let parents = "read!(input, n: usize in 2..=200_000);
        let mut depth = vec![0; n];
        for i in 2..=n {
            read!(input, p: usize in 1..i);
            depth[i - 1] = depth[p - 1] + 1;
            assert!(!has_bug || depth[i - 1] < 3 || i == n);
        }";
    for (body, sample, found) in [
        (until_zeros, "6 3\n4 2\n0 0\n", "1 0\n0 0\n"),
        (parents, "3\n1 2\n", "5\n1 2 3 1\n"),
    ] {
        let sandbox = solution("in_a_loop", body, sample);
        sandbox
            .judge("stress in_a_loop")
            .exits(1)
            .never_says("hold it against");
        assert_eq!(sandbox.read("testdata/in_a_loop/stress-1.in"), found);
        fixed(&sandbox, "test in_a_loop --accept")
            .exits(0)
            .says("2 passed");
    }
}

#[test]
fn an_endless_loop_an_abort_and_an_exit_leave_a_whole_input() {
    for (ending, verdict) in [
        ("loop { std::hint::black_box(0); }", "TLE"),
        ("std::process::abort()", "RE"),
        ("std::process::exit(1)", "RE"),
    ] {
        let body = format!(
            "read!(input, t: usize in 2..=100);
            for case in 0..t {{ read!(input, n: u32 in 1..=9); if case == 0 && n == 4 {{ {ending} }} }}"
        );
        let sandbox = solution("ending_badly", &body, "2\n9\n8\n");
        let run = sandbox.judge("stress ending_badly --time-limit 0.2");
        run.exits(1).says(verdict);
        assert_eq!(
            sandbox.read("testdata/ending_badly/stress-1.in"),
            "2\n4\n1\n"
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn an_early_return_raises_no_alarm() {
    let hunt = |name: &str, start: &str| {
        let sandbox = solution(name, &format!("{start} {ALL_DIFFERENT}"), "5\n2 6 1 4 5\n");
        sandbox.write("brute.sh", STRICT_BRUTE_FORCE);
        let run = sandbox.judge(&format!(
            "stress {name} --brute 'sh brute.sh' --seed 150 --runs 60"
        ));
        (run.exits(0).says("no difference in 60 runs"), sandbox)
    };
    let (run, sandbox) = hunt("early_no", "");
    run.never_says("for itself");
    let largest = sandbox.judge("generate early_no --largest --seed 4").stdout;
    assert_eq!(largest.split_whitespace().count(), 200_001);
    hunt("early_no_itself", UNLIFTABLE)
        .0
        .says("draws for itself");
}

#[test]
fn a_solution_that_draws_for_itself_saves_only_what_is_whole() {
    let body = |within, after| {
        format!(
            "{UNLIFTABLE} std::fs::write(\"cow.out\", \"\").unwrap();
            read!(input, n: usize in 1..=9);
            for _ in 0..n {{ read!(input, a: u8 in 1..=9); {within} }}
            read!(input, k: u8 in 1..=9); {after}"
        )
    };
    let sandbox = solution("itself", &body("assert!(a != 3);", ""), "2\n1 2\n5\n");
    sandbox.write("cow.out", "mine");
    sandbox
        .judge("generate itself --largest")
        .exits(2)
        .says("cut short")
        .says("a != 3");
    assert_eq!(sandbox.read("cow.out"), "mine");
    sandbox
        .judge("stress itself --brute true")
        .exits(2)
        .says("write testdata/itself/reader.rs");
    assert!(!sandbox.path("testdata/itself/stress-1.in").exists());

    let sandbox = solution("itself", &body("", "assert!(k != 3);"), "2\n1 2\n5\n");
    sandbox.judge("stress itself --brute true").exits(1);
    assert_eq!(sandbox.read("testdata/itself/stress-1.in"), "1\n1\n3\n");
    sandbox.write(
        "src/main.rs",
        sandbox
            .read("src/main.rs")
            .replace("k: u8 in 1", "k: u8 in 4"),
    );
    sandbox
        .judge("test itself --accept")
        .exits(0)
        .says("stress-1.in is passed over");
}

#[test]
fn a_case_that_it_leaves_early_is_not_tried() {
    let body = format!(
        "{UNLIFTABLE} read!(input, t: usize in 1..=3);
        for _ in 0..t {{ read!(input, n: u8 in 1..=3); if n > 1 {{ read!(input, a: u8 in 1..=9); }} }}"
    );
    let sandbox = solution("leaving", &body, "2\n2 5\n3 4\n");
    sandbox.write("brute.sh", "read t; [ $(wc -w) = $((2 * t)) ]");
    let run = sandbox.judge("stress leaving --brute 'sh brute.sh' --runs 40");
    run.exits(0).says("`t` up to 3");
}

#[test]
fn drawing_touches_no_file_of_the_users() {
    let body = "std::fs::write(\"cow.out\", \"\").unwrap(); read!(input, n: usize in 1..=100);";
    let sandbox = solution("own_output", body, "2\n");
    sandbox
        .write(
            "testdata/own_output/problem.toml",
            "output_file = 'cow.out'",
        )
        .write("cow.out", "mine");
    sandbox
        .judge("stress own_output --brute true --runs 5")
        .exits(0);
    sandbox.write("testdata/own_output/reader.rs", body);
    sandbox.judge("reader own_output").exits(0);
    sandbox.judge("generate own_output").exits(0);
    assert_eq!(sandbox.read("cow.out"), "mine");
}

fn queue(name: &str) -> Sandbox {
    let main = "input! { q: usize }
        let mut queue = std::collections::VecDeque::new();
        for _ in 0..q {
            input! { kind: u8 }
            if kind == 1 { input! { x: i64 } queue.push_back(x) } else { println!(\"{}\", queue.pop_front().unwrap()) }
        }";
    let sandbox = plain_solution(name, main, "4\n1 4\n1 2\n2\n2\n");
    sandbox.write(&format!("testdata/{name}/sample.out"), "4\n2\n");
    sandbox
}

#[test]
fn a_finding_that_rests_on_trust_says_so_and_stops_no_submission() {
    let sandbox = queue("trusting");
    let submit = || sandbox.judge(&format!("submit trusting {SUBMIT}"));
    let guessed = "Guessed: `q` at src/main.rs:3, `kind` at src/main.rs:6";
    sandbox.judge("stress trusting").exits(1).says(guessed);
    sandbox.judge("test trusting").exits(1).says(guessed);
    submit()
        .exits(0)
        .says("warning: the bundle gets RE on testdata/trusting/stress-1.in");

    let reader = |rule: &str| {
        let text = format!(
            "read!(input, q: usize in 1..=9); let mut len = 0;
            for _ in 0..q {{
                read!(input, kind: u8 in 1..=2);
                {rule}
                if kind == 1 {{ read!(input, x: i64 in 1..=9); len += 1 }} else {{ len -= 1 }}
            }}"
        );
        sandbox.write("testdata/trusting/reader.rs", text);
    };
    reader("// Not stated here: no empty queue is popped.");
    submit()
        .exits(0)
        .says("Not stated here: no empty queue is popped.");
    sandbox
        .judge("stress trusting")
        .exits(1)
        .says("no empty queue is popped");
    reader("");
    submit().exits(1).says("RE on case stress-1");

    reader("require!(input, kind == 1 || len > 0);");
    let passed_over = "stress-1.in is passed over, as the reader no longer takes it: line 2: expected `kind == 1 || len > 0`";
    sandbox
        .judge("test trusting")
        .exits(0)
        .says(passed_over)
        .says("1 passed");
    sandbox.judge("stress trusting --runs 50").exits(0);
    sandbox.write("testdata/trusting/01-small-01.in", "1\n2\n");
    sandbox
        .judge("test trusting")
        .exits(1)
        .says("trusting/01-small-01");
}

#[test]
fn a_generators_finding_rests_on_no_guess() {
    let sandbox = queue("generated_queue");
    sandbox.write(
        "gen.sh",
        "echo >> calls; printf '1\\n1 9223372036854775808\\n'",
    );
    let run = sandbox.judge("stress generated_queue --gen 'sh gen.sh'");
    run.exits(1).never_says("hold it against");
    // It gives nothing new, so the search for a smaller input ends.
    assert!(sandbox.read("calls").len() < 150);
    sandbox
        .judge(&format!("submit generated_queue {SUBMIT}"))
        .exits(1)
        .says("RE on case stress-1");
}
