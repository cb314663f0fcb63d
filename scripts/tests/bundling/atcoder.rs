//! Each of AtCoder's crates, at its version there, in a short program.

use crate::common::{Sandbox, share_of};
use toml_edit::DocumentMut;

const USES: &str = include_str!("atcoder_uses.txt");
const INPUT: &str = "3\n5 1 4\n";

/// The crates that are procedural macros, or cannot do without one.
#[rustfmt::skip]
const NEED_A_MACRO: &[&str] = &[
    "amplify_derive", "argio", "easy-ext", "memoise", "multiversion", "nalgebra", "num-derive",
    "thiserror", "varisat",
];

/// The crates that bundle, but not within Codeforces' 64,000 bytes.
#[rustfmt::skip]
const TOO_LARGE: &[&str] = &["bitvec", "bstr", "ndarray", "num-bigint", "primal", "regex"];

struct Use {
    krate: &'static str,
    program: &'static str,
}

impl Use {
    fn binary(&self) -> String {
        format!("use_{}", self.krate)
    }
}

/// Those that this run tries.
fn uses() -> impl Iterator<Item = Use> {
    share_of(6, all_uses())
}

fn all_uses() -> impl Iterator<Item = Use> {
    USES.split("\n//- ").skip(1).map(|entry| {
        let (krate, program) = entry.split_once('\n').unwrap();
        Use { krate, program }
    })
}

/// One package with the crates that this run's programs name. With all of them, it has their features as AtCoder has.
fn package() -> Sandbox {
    let judges: DocumentMut = include_str!("../../problems/src/judges.toml")
        .parse()
        .unwrap();
    let atcoder = &judges["judges"]["atcoder"];
    let provided = atcoder["provides"].as_table().unwrap();
    assert!(
        all_uses()
            .map(|it| it.krate)
            .eq(provided.iter().map(|(name, _)| name))
    );
    let mut dependencies = String::new();
    let is_used = |name: &str| {
        uses().any(|it| {
            it.krate == name
                || it
                    .program
                    .contains(&format!("{}::", name.replace('-', "_")))
        })
    };
    for (name, version) in provided.iter().filter(|(name, _)| is_used(name)) {
        let features = atcoder["features"].get(name);
        dependencies += &format!(
            "{name} = {{ version = \"={}\", features = {} }}\n",
            version.as_str().unwrap(),
            features.map_or("[]".into(), ToString::to_string)
        );
    }
    let sandbox = Sandbox::with_crates("atcoder_crates", "2024", &dependencies, "");
    for it in uses() {
        sandbox.write(&format!("src/bin/{}.rs", it.binary()), it.program);
    }
    sandbox
}

#[test]
#[ignore = "slow; CI runs it"]
fn atcoder_needs_nothing_inlined() {
    let sandbox = package();
    for it in uses() {
        let command = format!("bundle {} --judge atcoder", it.binary());
        let source = sandbox.judge(&command).exits(0).stdout;
        assert_eq!(source.trim(), it.program.trim());
    }
}

/// Unless it needs a procedural macro. With `--nocapture`, this prints the sizes in docs/bundling.md.
#[test]
#[ignore = "slow; CI runs it"]
fn elsewhere_each_is_inlined() {
    let sandbox = package();
    for it in uses() {
        let bundle = |flags| sandbox.judge(&format!("bundle {} {flags}", it.binary()));
        if NEED_A_MACRO.contains(&it.krate) {
            bundle("").exits(1).says("procedural macro");
            continue;
        }
        let expected = sandbox.run_cargo_build(&it.binary(), INPUT).exits(0);
        let checked = |flags, edition| {
            let source = bundle(flags).exits(0).never_says("less pruning").stdout;
            let printed = sandbox.run_bundle(&source, edition, INPUT).exits(0);
            assert_eq!(printed.stdout, expected.stdout, "{} {flags}", it.krate);
            source.len()
        };
        let plain = checked("", "2024");
        let tight = (!TOO_LARGE.contains(&it.krate)).then(|| checked("--judge codeforces", "2024"));
        assert!(tight.is_none_or(|size| size <= 64_000));
        println!("{} {plain} {tight:?}", it.krate);
    }
}
