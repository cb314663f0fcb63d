//! Bugs of the kinds that contestants make. Each entry of `planted_bugs.txt` starts with a name, the
//! tokens of its smallest failing input, and a sample that passes.

use crate::solution;

#[test]
#[ignore = "slow"]
fn planted_bugs_are_found_and_shrunk_and_their_fixes_raise_no_alarm() {
    let entries: Vec<_> = include_str!("planted_bugs.txt")
        .split("## ")
        .skip(1)
        .collect();
    assert!(entries.len() >= 20);
    for entry in entries {
        let (head, body) = entry.split_once('\n').unwrap();
        let [name, fewest, sample] = head.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{head}")
        };
        let name = format!("planted_{name}");
        let sandbox = solution(&name, body, &(sample.replace(" / ", "\n") + "\n"));
        let hunt = format!("stress {name} --brute '{name} brute'");
        let found = sandbox.judge(&hunt).exits(1);
        let input = sandbox.read(&format!("testdata/{name}/stress-1.in"));
        let tokens = input.split_whitespace().count();
        println!(
            "{name}: {tokens} tokens for {fewest}, {}",
            found.stdout.split(", kept").next().unwrap()
        );
        assert_eq!(tokens.to_string(), fewest, "{name}:\n{input}");
        let mut fixed = sandbox.judge_command(&format!("{hunt} --runs 300"));
        let fixed = crate::common::Run::from(fixed.env("IS_FIXED", "1").output().unwrap());
        fixed.exits(0).says("no difference in 300 runs");
    }
}
