//! `judge stress`

use crate::common::Sandbox;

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
