//! What a judge's row changes in a bundle.

use crate::common::Sandbox;

#[test]
fn the_judges_cfgs_and_variables_hold_in_the_bundle_and_in_the_check() {
    let sandbox = Sandbox::package(
        "2024",
        r#"
//- src/main.rs
macro_rules! variable { ($name:literal) => { option_env!($name) } }
fn main() { println!("{} {:?} {:?}", app::place(), option_env!("ATCODER"), variable!("ATCODER")) }
//- src/lib.rs
#[cfg(atcoder)]
pub fn place() -> u8 { 1 }
#[cfg(not(atcoder))]
pub fn place() -> u8 { 2 }
//- testdata/app/one.in
//- testdata/app/one.out
1 Some("1") Some("1")
"#,
    );
    sandbox.judge("test app --bundle --judge atcoder").exits(0);
    sandbox
        .judge("test app --bundle --judge cses")
        .exits(1)
        .says("2 None None");
}

#[test]
fn luogu_sets_its_variable_and_yukicoder_its_limit() {
    let main =
        "//- src/main.rs\nfn main() { print!(\"{}\", option_env!(\"ONLINE_JUDGE\").is_some()) }";
    let sandbox = Sandbox::package("2021", main);
    let source = sandbox.judge("bundle app --judge luogu").exits(0).stdout;
    assert_eq!(sandbox.run_bundle(&source, "2024", "").stdout, "true");
    sandbox
        .write(
            "src/main.rs",
            format!("fn main() {{}} // {}", "a".repeat(131_072)),
        )
        .judge("bundle app --judge yukicoder")
        .exits(1)
        .says("takes 131,072");
}

#[test]
fn a_crate_that_is_inlined_although_the_judge_has_it_says_why() {
    let sandbox = Sandbox::with_crates(
        "mismatched",
        "2021",
        "itertools = \"0.16\"\nsuperslice = \"1\"",
        r#"
//- src/main.rs
use {itertools::Itertools, superslice::Ext};
fn main() { println!("{} {}", [1, 2].iter().join("+"), [1, 4, 5].lower_bound(&4)) }
"#,
    );
    sandbox
        .judge("bundle mismatched --judge atcoder")
        .exits(0)
        .says("is inlined, as atcoder has 0.14.0")
        .never_says("mod superslice");
    sandbox.bundles_faithfully("mismatched", "", "2021", "");
}
