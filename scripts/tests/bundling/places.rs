//! What code takes from its crate and its place: conditions, variables, lines, spelling and limits.

use crate::common::{Sandbox, manifest};
use crate::editions::with_third_party;

/// `app` has the feature `mine`, and `dep` the feature `on` and the flag `fast`.
fn package(main: &str, library: &str) -> Sandbox {
    let sandbox = Sandbox::new(&format!(
        "//- src/main.rs\n{main}//- dep/src/lib.rs\n{library}"
    ));
    let own = "dep.path = 'dep'\n[features]\ndefault = ['mine']\nmine = []";
    let features = "[features]\ndefault = ['on']\non = []\noff = []";
    sandbox
        .write("Cargo.toml", manifest("app", "2021", own))
        .write("dep/Cargo.toml", manifest("dep", "2021", features))
        .write(
            "dep/build.rs",
            "fn main() { println!(\"cargo::rustc-cfg=fast\") }",
        );
    sandbox
}

#[track_caller]
fn is_faithful(main: &str, library: &str) -> String {
    let sandbox = package(main, library);
    sandbox.bundles_faithfully("app", "--minify", "2021", "");
    sandbox.bundles_faithfully("app", "", "2021", "")
}

#[track_caller]
fn is_refused(main: &str, library: &str, place: &str) {
    let sandbox = package(main, library);
    for flags in ["", "--no-check"] {
        let run = sandbox.judge(&format!("bundle app {flags}"));
        assert_eq!(run.exits(1).says(place).stdout, "");
    }
}

const SHOWS: &str = "fn main() { println!(\"{:?}\", dep::get()) }\n";

#[test]
fn cfg_select_takes_cargos_arm_wherever_it_stands() {
    let library = r#"
cfg_select! { feature = "off" => { mod missing; } all(feature = "on", fast) => { mod inner; } _ => {} }
struct Thing;
impl Thing { cfg_select! { feature = "on" => { const N: u8 = 2; } _ => { const N: u8 = 0; } } }
macro_rules! pick { () => { cfg_select! { not(fast) => 0, _ => 4 } } }
#[macro_export]
macro_rules! callers { () => { cfg_select! { feature = "on" => 0, feature = "mine" => 7, _ => 1 } } }
pub fn get() -> Vec<u8> {
    cfg_select! { feature = "on" => { let three = 3; } _ => { let three = 0; } }
    let six = 2 * std::cfg_select! { feature = "on" => 1 + 2, _ => 0 };
    vec![inner::N, Thing::N, three, pick!(), cfg_select! { all(any(unix, windows), feature = "on") => 5, _ => 0 }, six]
}
//- dep/src/inner.rs
pub const N: u8 = 1;
"#;
    is_faithful(
        "fn main() { println!(\"{:?} {}\", dep::get(), dep::callers!()) }\n",
        library,
    );

    let main = "fn main() { println!(\"{}\", cfg_select! { ONLINE_JUDGE => 1, _ => 2 }) }\n";
    let sandbox = package(main, "");
    let source = sandbox.judge("bundle app").exits(0).stdout;
    assert_eq!(sandbox.run_bundle(&source, "2021", "").stdout, "1\n");
}

#[test]
fn a_condition_is_followed_through_any_macro() {
    let library = r#"
use std::cfg as holds;
macro_rules! either { ($m:meta) => { cfg!(any(feature = "on", $m)) } }
macro_rules! named { (feature = $name:literal) => { $name.len() == 2 } }
pub fn get() -> [bool; 9] {
    macro_rules! on { ($m:meta) => { cfg!($m) } }
    macro_rules! trees { ($($t:tt)*) => { on!($($t)*) } }
    macro_rules! call { ($name:ident) => { $name!(feature = "on") } }
    macro_rules! marked { ($a:meta) => {{ #[cfg_attr(all(), $a)] let n = true; n }} }
    [
        on!(feature = "on"), on!(not(fast)), on!(fast), trees!(feature = "on"), call!(cfg), holds!(fast),
        either!(test), named!(feature = "on"), marked!(cfg(fast)),
    ]
}"#;
    is_faithful(SHOWS, library);
}

#[test]
fn a_condition_that_no_one_text_can_hold_is_refused() {
    for (definition, call, place) in [
        (
            "($name:literal) => { cfg!(feature = $name) }",
            "\"on\"",
            "cfg(feature = \"on\")",
        ),
        ("($name:ident) => { cfg!($name) }", "fast", "cfg(fast)"),
    ] {
        let library =
            format!("macro_rules! on {{ {definition} }} pub fn get() -> bool {{ on!({call}) }}");
        is_refused(
            SHOWS,
            &library,
            &format!("dep 0.1.0, in `get`, at `{place}`"),
        );
        is_faithful(
            SHOWS,
            &library.replace(
                &format!("on!({call})"),
                &format!("on!({})", call.replace("on", "off").replace("fast", "slow")),
            ),
        );
    }
    is_refused(
        "fn main() { println!(\"{} {}\", dep::on!(), dep::get()) }\n",
        "#[macro_export] macro_rules! on { () => { cfg!(feature = \"on\") } } pub fn get() -> bool { on!() }",
        "differs between the crates",
    );
}

#[test]
fn variables_come_from_the_place_of_call() {
    let main = "fn main() { println!(\"{:?} {:?}\", dep::callers!(), dep::get()) }\n";
    let library = r#"
#[macro_export]
macro_rules! callers { () => { (env!("CARGO_PKG_NAME"), option_env!("CARGO_BIN_NAME")) } }
macro_rules! documented { () => { #[doc = include_str!("text.txt")] const NONE: usize = 0; } }
documented!();
macro_rules! variable { ($name:literal) => { env!(concat!("CARGO_", $name)) } }
pub fn get() -> [&'static str; 3 + NONE] { [env!("CARGO_PKG_NAME"), variable!("CRATE_NAME"), include_str!("text.txt")] }
//- dep/src/text.txt
theirs
"#;
    is_faithful(main, library);
    let both = library.replace("[env!(\"CARGO_PKG_NAME\"),", "[callers!().0,");
    is_refused(main, &both, "at `env!(\"CARGO_PKG_NAME\")`");
    let file = library.replace(
        "option_env!(\"CARGO_BIN_NAME\")",
        "include_str!(\"text.txt\")",
    );
    is_refused(
        &format!("{main}//- src/text.txt\nmine"),
        &file,
        "includes a file that cannot be inlined",
    );
}

#[test]
fn what_only_stderr_or_a_debug_build_shows_is_no_obstacle() {
    let main = r#"
use std::io::Write;
#[cfg(debug_assertions)]
macro_rules! loud { () => { println!("{}", column!()) } }
#[cfg(not(debug_assertions))]
macro_rules! loud { () => {} }
macro_rules! log { ($e:expr) => {{
    std::eprintln!("{}", column!());
    writeln!(std::io::stderr(), "{}", column!()).unwrap();
    if cfg!(debug_assertions) { println!("{}", column!()) }
    #[cfg(feature = "local")]
    println!("{}", column!());
    eprint!("{} {} {}", file!(), line!(), std::panic::Location::caller());
    assert!($e > 0, "{}", column!());
    Some($e).expect(concat!(column!()));
}} }
#[cfg(not(ONLINE_JUDGE))]
fn hook() { std::panic::set_hook(Box::new(|_| {})) }
struct Own;
fn never_called() { println!("{} {}", std::any::type_name::<Own>(), std::panic::Location::caller()) }
fn main() {
    log!(1); loud!();
      log!(2); loud!();
    println!("{}", std::any::type_name::<Vec<u8>>());
}
"#;
    is_faithful(main, "");
}

#[test]
fn a_place_that_could_reach_stdout_is_refused() {
    for (code, place) in [
        ("print!(\"{}\", line!())", "in `main`, at `line!()`"),
        (
            "assert!(module_path!() == \"app\")",
            "only within `eprintln!`",
        ),
        (
            "macro_rules! here { () => {{ let n = column!(); eprint!(\"{n}\"); n }} } here!();",
            "at `column!()`",
        ),
        (
            "std::panic::set_hook(Box::new(|info| println!(\"{info}\")))",
            "panic::set_hook`",
        ),
        (
            "struct Own; print!(\"{}\", std::any::type_name::<Option<Own>>())",
            "type_name",
        ),
        (
            "use std::any::type_name as name; struct Own; print!(\"{}\", name::<Own>())",
            "type_name",
        ),
        (
            "print!(\"{}\", std::panic::Location::caller().line())",
            "Location::caller",
        ),
    ] {
        is_refused(&format!("fn main() {{ {code} }}\n"), "", place);
    }
    let library = "pub fn get() -> &'static str { file!() }";
    with_third_party("2021", "2021", SHOWS, library)
        .judge("bundle app")
        .exits(1)
        .says("dep 0.1.0, in `get`, at `file!()`");
}

#[test]
fn stringify_sees_the_text_as_it_was_written() {
    let library = r#"
macro_rules! show { ($($t:tt)*) => { stringify!($($t)*) } }
macro_rules! outer { ($e:expr) => { show!(1 + $e) } }
const N: u8 = 1;
pub fn get() -> [&'static str; 3] { [show!(a + b, c+d), outer!(f(x, y)), stringify!(crate::N + 1)] }
"#;
    is_faithful(SHOWS, library);
    is_refused(
        SHOWS,
        &library.replace("f(x, y)", "crate::N"),
        "has to spell that differently",
    );
}

#[test]
fn a_private_method_is_not_opened_to_another_crate() {
    let main = "dep::define!(Mine);\ntrait Size { fn size(&self) -> u8 { 2 } } impl Size for dep::Theirs {}
        fn main() { println!(\"{} {}\", Mine.size(), dep::Theirs.size()) }\n";
    let library = "#[macro_export] macro_rules! define { ($n:ident) => { pub struct $n; impl $n { pub(crate) fn size(&self) -> u8 { 1 } } } }
        define!(Theirs);";
    is_refused(main, library, "at `pub(crate)`");
}

#[test]
fn the_highest_recursion_limit_counts() {
    let deep = |count| {
        let calls = "x ".repeat(count);
        format!(
            "{{ macro_rules! length {{ () => {{ 0 }}; ($h:tt $($t:tt)*) => {{ 1 + length!($($t)*) }} }} length!({calls}) }}"
        )
    };
    for (own, own_depth, other, other_depth) in [
        ("130", 1, "400", 200),
        ("400", 200, "130", 1),
        ("20", 1, "", 100),
        ("", 100, "20", 1),
    ] {
        let limit = |it: &str| {
            String::from_iter((!it.is_empty()).then(|| format!("#![recursion_limit = \"{it}\"]")))
        };
        let main = format!(
            "{} fn main() {{ println!(\"{{}}\", dep::get() + {}) }}\n",
            limit(own),
            deep(own_depth)
        );
        let library = format!("{} pub fn get() -> u32 {}", limit(other), deep(other_depth));
        package(&main, &library).bundles_faithfully("app", "", "2021", "");
    }
}

#[test]
fn an_unstable_feature_is_dropped_or_else_refused() {
    let library = "#![feature(iter_intersperse)]
        pub fn spaced() -> String { \"ab\".chars().intersperse(' ').collect() } pub fn get() -> u8 { 4 }";
    let bundle = |main: &str, flags: &str| {
        let sandbox = package(main, library);
        sandbox.configure("config.toml", "[judges.bold]\nrustc = '1.97.0-nightly'");
        let mut command = sandbox.judge_command(&format!("bundle app {flags}"));
        let run = command.env("RUSTC_BOOTSTRAP", "1").output().unwrap();
        (crate::common::Run::from(run), sandbox)
    };
    let (run, sandbox) = bundle(&format!("#![feature(never_type)]\n{SHOWS}"), "");
    assert_eq!(
        sandbox.run_bundle(&run.exits(0).stdout, "2021", "").stdout,
        "4\n"
    );
    let main = SHOWS.replace("get", "spaced");
    for flags in ["", "--no-check --judge cses"] {
        bundle(&main, flags)
            .0
            .exits(1)
            .says("nightly")
            .says("iter_intersperse");
    }
    bundle(&main, "--judge bold")
        .0
        .exits(0)
        .says("#![feature(iter_intersperse)]");
}
