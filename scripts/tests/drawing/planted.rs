//! Bugs of the kinds that contestants make. Each entry of `planted_bugs.txt` starts with a name, the
//! tokens of its smallest failing input, and a sample that passes.

use crate::common::{Sandbox, share_of};
use crate::{fixed, solution};

struct Bug {
    name: String,
    fewest_tokens: usize,
    sample: String,
    body: &'static str,
}

fn bugs() -> Vec<Bug> {
    let entries = include_str!("planted_bugs.txt").split("## ").skip(1);
    let bug = |entry: &'static str| {
        let (head, body) = entry.split_once('\n').unwrap();
        let [name, fewest, sample] = head.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{head}")
        };
        Bug {
            name: format!("planted_{name}"),
            fewest_tokens: fewest.parse().unwrap(),
            sample: sample.replace(" / ", "\n") + "\n",
            body,
        }
    };
    entries.map(bug).collect()
}

/// The same code on `input!`, which states no constraint.
fn on_proconio(body: &str) -> String {
    let mut code = body
        .replace("read!(input, ", "input!(")
        .replace("require!(input, ", "drop(");
    for (ours, theirs) in [
        ("Summed(1..=200_000)", "usize"),
        ("Tree1(n)", "[(Usize1, Usize1); n - 1]"),
        ("Permutation1(n)", "[Usize1; n]"),
        ("Bytes(n, \"a-z\")", "Bytes"),
        ("Bytes(w, \".#\")", "Bytes"),
        ("input.is_empty()", "proconio::is_stdin_empty()"),
        ("output.line(", "show("),
    ] {
        code = code.replace(ours, theirs);
    }
    let without_ranges = |line: &str| match line.trim_start().starts_with("input!") {
        false => format!("{line}\n"),
        true => {
            let mut pieces = line.split(" in ");
            let start = pieces.next().into_iter();
            start
                .chain(pieces.map(|it| &it[it.find([',', ';', ')']).unwrap()..]))
                .chain(["\n"])
                .collect()
        }
    };
    code.lines().map(without_ranges).collect()
}

fn is_found_and_shrunk(sandbox: &Sandbox, bug: &Bug, hunt: &str) {
    let name = &bug.name;
    sandbox.judge(hunt).exits(1).never_says("for itself");
    let input = sandbox.read(&format!("testdata/{name}/stress-1.in"));
    assert_eq!(
        input.split_whitespace().count(),
        bug.fewest_tokens,
        "{name}:\n{input}"
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn through_lifted_readers_they_are_found_and_their_fixes_raise_no_alarm() {
    assert_eq!(bugs().len(), 22);
    for bug in share_of(3, bugs()) {
        let sandbox = solution(&bug.name, bug.body, &bug.sample);
        let hunt = format!("stress {0} --brute '{0} brute'", bug.name);
        is_found_and_shrunk(&sandbox, &bug, &hunt);
        fixed(&sandbox, &format!("{hunt} --runs 300"))
            .exits(0)
            .says("no difference in 300 runs");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn they_are_found_in_plain_proconio_beside_a_reader() {
    for bug in share_of(3, bugs()) {
        let (name, original) = (&bug.name, solution(&bug.name, bug.body, &bug.sample));
        original.judge(&format!("reader {name}")).exits(0);
        let sandbox = Sandbox::with_crates(
            &format!("plain_{name}"),
            "2021",
            "proconio = '0.5'\nitertools = '0.14'",
            "",
        );
        let main = format!(
            "#![allow(warnings)]
            use {{itertools::*, proconio::{{input, marker::*}}, union_find::UnionFind}};
            #[path = {:?}] mod union_find;
            fn show(value: impl std::fmt::Display) {{ println!(\"{{value}}\") }}
            fn main() {{ let is_brute = std::env::args().len() > 1; let has_bug = !is_brute;\n{} }}",
            format!("{}/src/union_find.rs", ojkit::FOLDER),
            on_proconio(bug.body)
        );
        sandbox.write("src/main.rs", main);
        for file in ["reader.rs", "sample.in"].map(|it| format!("testdata/{name}/{it}")) {
            sandbox.write(&file, original.read(&file));
        }
        let hunt =
            format!("stress plain_{name} --cases testdata/{name} --brute 'plain_{name} brute'");
        is_found_and_shrunk(&sandbox, &bug, &hunt);
    }
}
