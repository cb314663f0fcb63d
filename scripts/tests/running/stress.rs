//! `judge stress`

use crate::common::{Sandbox, eventually};

/// The solution miscounts any input of five words or more that has a 7 in it.
const HUNT: &str = r#"
//- src/main.rs
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    assert!(!text.contains("crash"));
    let words = text.split_whitespace().count();
    println!("{}", words - usize::from(words >= 5 && text.contains('7')));
}
//- gen.sh
seq $(($1 % 20)) $(($1 % 20 + $2 - 1))
"#;

#[test]
fn saves_only_the_smallest_failing_input() {
    let sandbox = Sandbox::package("2021", HUNT);
    for _ in 0..2 {
        sandbox
            .judge("stress app --gen 'sh gen.sh' --brute 'wc -w' --size 40")
            .exits(1)
            .says("stress-1.in");
    }
    assert_eq!(sandbox.path("testdata/app").read_dir().unwrap().count(), 2);
    let input = sandbox.read("testdata/app/stress-1.in");
    assert!(input.len() == 10 && input.contains('7'), "{input}");
    assert_eq!(sandbox.read("testdata/app/stress-1.out"), "5\n");
    sandbox
        .judge("stress app --gen 'echo crash' --brute 'wc -w' --size 1")
        .exits(1)
        .says("RE")
        .says("stress-2.in");
}

#[test]
fn agreement_and_the_helpers_own_failures_save_nothing() {
    let sandbox = Sandbox::package("2021", HUNT);
    sandbox
        .judge("stress app --gen 'sh gen.sh' --brute 'wc -w' --size 4 --runs 30")
        .exits(0)
        .says("no difference");
    sandbox
        .judge("stress app --gen false --brute 'wc -w' --seed 9")
        .exits(2)
        .says("the generator exited with status 1 (seed 9");
    sandbox
        .judge("stress app --gen 'sh gen.sh' --brute false")
        .exits(2)
        .says("the brute force exited");
    assert!(!sandbox.path("testdata").exists());
}

#[test]
fn a_generator_without_variety_gets_a_warning() {
    let sandbox = Sandbox::package("2021", HUNT);
    sandbox
        .write("sized.sh", "echo $2")
        .write("fixed.sh", "echo 1");
    let hunt = |generator| {
        sandbox.judge(&format!(
            "stress app --gen '{generator}' --brute 'wc -w' --size 4 --runs 20"
        ))
    };
    hunt("true").says("the generator prints nothing");
    hunt("sh fixed.sh").says("always prints the same");
    hunt("sh sized.sh").says("the same for every seed");
    sandbox
        .judge("stress app --gen true --brute 'echo 9' --size 1")
        .exits(1)
        .says("prints nothing");
    hunt("sh gen.sh").exits(0).never_says("warning");
}

#[test]
fn without_a_brute_force_it_hunts_crashes_and_objections() {
    let sandbox = Sandbox::package("2021", HUNT);
    sandbox
        .judge("stress app --gen 'sh gen.sh' --runs 10")
        .exits(0)
        .says("no crash or time-out");
    sandbox
        .judge("stress app --gen 'echo crash' --size 1")
        .exits(1)
        .says("RE");
    assert!(
        sandbox
            .read("testdata/app/stress-1.in")
            .starts_with("crash")
    );
    assert!(!sandbox.path("testdata/app/stress-1.out").exists());

    sandbox.write(
        "testdata/app/check.sh",
        "cmp \"$2\" \"$3\" && [ $(wc -w < \"$1\") = $(cat \"$2\") ]",
    );
    sandbox.write("testdata/app/problem.toml", "checker = 'sh check.sh'");
    sandbox
        .judge("stress app --gen 'sh gen.sh' --size 6")
        .exits(1)
        .says("stress-2.in");
    sandbox.judge("test app --case stress-2").says("(1 WA)");
}

#[test]
fn ctrl_c_while_shrinking_keeps_the_counterexample() {
    let sandbox = Sandbox::package("2021", HUNT);
    sandbox.write(
        "gen.sh",
        "[ $2 = 9 ] || { touch shrinking; sleep 600; }; seq 9",
    );
    let mut judge =
        sandbox.judge_in_background("stress app --gen 'sh gen.sh' --brute 'wc -w' --size 9");
    eventually("the shrinking", || sandbox.path("shrinking").exists());
    assert_eq!(sandbox.signal(&mut judge, "INT"), Some(130));
    assert!(
        sandbox
            .read("../log")
            .contains("kept in testdata/app/stress-1.in")
    );
    assert_eq!(sandbox.read("testdata/app/stress-1.out"), "9\n");
    assert_eq!(sandbox.read("testdata/app/stress-1.in").lines().count(), 9);
}
