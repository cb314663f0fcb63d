//! Every public `Itertools` method and macro, a few at a time so that pruning really bites.

use crate::common::{Sandbox, share_of};

/// One expression on each line.
const CALLS: &str = include_str!("itertools_calls.txt");
const GROUP: usize = 3;

/// It names no `Itertools` method, so it keeps none alive.
const HELPERS: &str = "
use itertools::Itertools;
use std::collections::{hash_map::RandomState, BTreeMap};
fn v() -> std::vec::IntoIter<i32> { vec![3, 1, 1, 4, 2, 3].into_iter() }
fn pairs() -> impl Iterator<Item = (i32, i32)> { v().map(|n| (n % 2, n)) }
fn results() -> impl Iterator<Item = Result<u8, char>> { [Ok(1), Ok(3), Err('e'), Ok(2)].into_iter() }
fn hasher() -> RandomState { RandomState::new() }
fn ordered<V>(map: impl IntoIterator<Item = (i32, V)>) -> BTreeMap<i32, V> { map.into_iter().collect() }
trait Show: Iterator + Sized {
    /// The size hint and `fold` show whether an adaptor's overrides have survived.
    fn show(self) -> String where Self::Item: std::fmt::Debug {
        let start = format!(\"{:?}\", self.size_hint());
        self.fold(start, |text, item| format!(\"{text} {item:?}\"))
    }
}
impl<T: Iterator> Show for T {}
";

fn package(name: &str) -> Sandbox {
    Sandbox::with_crates(
        name,
        "2021",
        "itertools = \"0.16\"",
        "//- src/main.rs\nfn main() {}",
    )
}

fn write_program(sandbox: &Sandbox, binary: &str, calls: &[&str]) {
    let lines: Vec<_> = calls
        .iter()
        .map(|call| format!("println!(\"{{:?}}\", {call});"))
        .collect();
    sandbox.write(
        &format!("src/bin/{binary}.rs"),
        format!("{HELPERS}fn main() {{\n{}\n}}", lines.join("\n")),
    );
}

#[test]
fn the_list_has_every_method_and_macro() {
    let metadata = package("listed")
        .run("cargo metadata --format-version 1")
        .exits(0)
        .stdout;
    let metadata: cargo_metadata::Metadata = serde_json::from_str(&metadata).unwrap();
    let itertools = metadata
        .packages
        .iter()
        .find(|package| package.name == "itertools")
        .unwrap();
    let source =
        std::fs::read_to_string(itertools.manifest_path.with_file_name("src/lib.rs")).unwrap();
    let mut names = Vec::new();
    for item in syn::parse_file(&source).unwrap().items {
        match item {
            syn::Item::Macro(definition) => names.extend(definition.ident),
            syn::Item::Trait(definition) => names.extend(definition.items.into_iter().filter_map(
                |member| match member {
                    syn::TraitItem::Fn(method) => Some(method.sig.ident),
                    _ => None,
                },
            )),
            _ => {}
        }
    }
    assert!(names.len() > 140);
    let words: Vec<_> = CALLS
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    names.retain(|name| !words.iter().any(|word| name == word));
    assert!(names.is_empty(), "not called: {names:?}");
}

#[test]
fn older_ref_patterns_reach_edition_2024_without_the_check() {
    let main = "//- src/main.rs
use itertools::Itertools;
fn main() { println!(\"{:?}\", (0..3).permutations(2).collect_vec()) }";
    Sandbox::with_crates("ref_patterns", "2024", "itertools = \"0.14\"", main).bundles_faithfully(
        "ref_patterns",
        "",
        "2024",
        "",
    );
}

#[test]
fn each_group() {
    let (sandbox, calls) = (package("groups"), CALLS.lines().collect::<Vec<_>>());
    let groups = Vec::from_iter(share_of(6, calls.chunks(GROUP)));
    write_program(&sandbox, "all_groups", &groups.concat());
    let mut printed = String::new();
    for (number, group) in groups.iter().enumerate() {
        write_program(&sandbox, &format!("group_{number}"), group);
        let bundle = sandbox.judge(&format!("bundle group_{number} --no-check"));
        printed += &sandbox
            .run_bundle(&bundle.exits(0).stdout, "2021", "")
            .exits(0)
            .stdout;
    }
    assert_eq!(
        printed,
        sandbox.run_cargo_build("all_groups", "").exits(0).stdout
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn all_at_once_in_edition_2024() {
    let sandbox = package("together");
    write_program(&sandbox, "all_calls", &CALLS.lines().collect::<Vec<_>>());
    let source = sandbox
        .judge("bundle all_calls --judge library-checker")
        .exits(0)
        .never_says("less pruning")
        .stdout;
    assert_eq!(
        sandbox.run_bundle(&source, "2024", "").exits(0).stdout,
        sandbox.run_cargo_build("all_calls", "").exits(0).stdout
    );
}
