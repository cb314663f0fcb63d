//! Code from one edition in a file of another.

use crate::common::{Sandbox, manifest};

#[test]
fn edition_2018_keeps_its_meaning_in_later_editions() {
    let sandbox = Sandbox::package(
        "2018",
        r#"
//- src/main.rs
fn main() { app::run() }
//- src/lib.rs
struct Noisy(u8);
impl Drop for Noisy { fn drop(&mut self) { println!("drop {}", self.0) } }
macro_rules! alternatives { ($p:pat) => { "one" }; ($p:pat | $q:pat) => { "two" } }
macro_rules! underscore { ($e:expr) => { "expression" }; (_) => { "underscore" } }
extern "C" { fn abs(n: i32) -> i32; }
static mut TOTAL: u8 = 1;
fn gen(shown: &std::fmt::Display) -> String { shown.to_string() }
pub fn run() {
    println!("{}", std::any::type_name_of_val(&[1u8].into_iter().next()));
    let pair = (Noisy(1), Noisy(2));
    { let _closure = move || drop(pair.0); }
    let message = std::panic::catch_unwind(|| panic!("{braces}")).unwrap_err();
    println!("{} {}", alternatives!(1 | 2), underscore!(_));
    println!("{} {} {}", message.is::<u8>(), unsafe { abs(-2) }, gen(unsafe { &TOTAL }));
    if let Some(_) = Some(&Noisy(3)).filter(|_| false) {} else { println!("else") }
    println!("end");
}
"#,
    );
    sandbox.bundles_faithfully("app", "", "2021", "");
    // Only a program that cannot tell when it drops a value goes on to 2024.
    let silent = sandbox.read("src/lib.rs").replace("impl Drop for", "impl");
    (sandbox.write("src/lib.rs", silent)).bundles_faithfully(
        "app",
        "--judge library-checker",
        "2024",
        "",
    );
}

#[test]
fn an_older_solution_is_carried_forward_although_its_library_needs_the_newer_prelude() {
    let listing = r#"
//- src/main.rs
fn main() { println!("{:?}", [300].into_iter().map(|&n| newer::narrow(n)).next()) }
//- newer/src/lib.rs
pub fn narrow(n: i32) -> Option<u8> { u8::try_from(n).ok() }
"#;
    let sandbox = Sandbox::new(listing);
    sandbox
        .write(
            "Cargo.toml",
            manifest("app", "2018", "newer.path = \"newer\""),
        )
        .write("newer/Cargo.toml", manifest("newer", "2021", ""))
        .bundles_faithfully("app", "", "2021", "");
}

#[test]
fn edition_2024_syntax() {
    let sandbox = Sandbox::package(
        "2024",
        r#"
//- src/main.rs
fn main() { println!("{:?}", app::run(&[1, 2]).collect::<Vec<_>>()) }
//- src/lib.rs
unsafe extern "C" { safe fn abs(n: i32) -> i32; }
#[unsafe(no_mangle)]
fn r#gen() -> i32 { const { 2 + 3 } }
pub fn run<'a>(items: &'a [i32]) -> impl Iterator<Item = i32> + use<'a> {
    let _pointer = &raw const items;
    let _later = async || 1;
    items.iter().map(|&n| if let Some(m) = n.checked_neg() && m < -1 { abs(m) } else { r#gen() })
}
"#,
    );
    sandbox.bundles_faithfully("app", "--minify", "2024", "");
    sandbox
        .judge("bundle app --judge cses")
        .exits(1)
        .says("does not compile as edition 2021")
        .says("let chains");
}

#[test]
fn an_old_library_under_a_solution_that_needs_the_new_edition() {
    let sandbox = Sandbox::package(
        "2024",
        r#"
//- src/main.rs
fn main() { if let Ok(n) = u8::try_from(3u32) && n > 1 { old::run() } }
//- old/src/lib.rs
fn indices(items: &Vec<u8>) -> impl Iterator<Item = usize> { 0..items.len() }
pub fn run() {
    let mut items = vec![1];
    for index in indices(&items) { items.push(index as u8) }
    for item in [1u8, 2].into_iter() { println!("{}", std::mem::size_of_val(&item)) }
}
"#,
    );
    sandbox.write("Cargo.toml", manifest("app", "2024", "old.path = \"old\""));
    sandbox.write("old/Cargo.toml", manifest("old", "2018", ""));
    sandbox.bundles_faithfully("app", "", "2024", "");
}

/// The package `app`, with one dependency in the folder `dep`.
pub fn two_crates(own: &str, other: &str, listing: &str) -> Sandbox {
    let sandbox = Sandbox::new(listing);
    sandbox.write("Cargo.toml", manifest("app", own, "dep.path = \"dep\""));
    sandbox.write("dep/Cargo.toml", manifest("dep", other, ""));
    sandbox
}

#[test]
fn edition_2015_in_every_later_one() {
    let listing = r#"
//- src/main.rs
#[macro_use]
extern crate dep;
mod part {
    use dep::shapes::{Area, Square};
    use std::fmt::Debug;
    pub fn async() -> Box<Debug> { Box::new((Square(::SIDE).area(2), ::dep::parse("7"), twice!(3))) }
}
const SIDE: u8 = 3;
fn main() {
    let dyn: &Fn(u8) -> u8 = &|n| match n { 0...5 => 1, _ => 2 };
    println!("{:?} {} {}", part::async(), dyn(4), std::mem::size_of_val(&[1u8].into_iter().next().unwrap()));
}
//- dep/src/lib.rs
pub mod shapes {
    use units::Length;
    pub trait Area { fn area(&self, u8) -> Length; }
    pub struct Square(pub Length);
    impl Area for Square { fn area(&self, times: u8) -> ::units::Length { self.0 * self.0 * times } }
}
mod units { pub type Length = u8; }
pub fn parse(text: &str) -> Result<u8, std::num::ParseIntError> { Ok(try!(text.parse())) }
pub fn double(n: u8) -> u8 { 2 * n }
#[macro_export]
macro_rules! twice { ($n:expr) => { $crate::double($n) } }
"#;
    let sandbox = two_crates("2015", "2015", listing);
    sandbox.bundles_faithfully("app", "--judge aoj", "2018", "");
    sandbox.bundles_faithfully("app", "--minify", "2021", "");
    sandbox.bundles_faithfully("app", "--judge library-checker", "2024", "");
}

#[test]
fn an_exported_macro_keeps_the_edition_of_its_crate() {
    let listing = r#"
//- src/main.rs
fn main() {
    let (boxed, cell): (Box<[u16]>, _) = (Box::new([1, 2]), std::cell::RefCell::new(None::<u8>));
    println!("{} {} {}", dep::item_size!(boxed), dep::is_held!(cell), dep::array_item_size!());
}
//- dep/src/lib.rs
#[macro_export]
macro_rules! item_size { ($items:expr) => { std::mem::size_of_val(&$items.into_iter().next().unwrap()) } }
#[macro_export]
macro_rules! array_item_size { () => { std::mem::size_of_val(&[1u8].into_iter().next().unwrap()) } }
#[macro_export]
macro_rules! is_held { ($cell:expr) => { if let Some(_) = *$cell.borrow() { false } else { std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| $cell.take())).is_err() } } }
"#;
    for edition in ["2018", "2021"] {
        two_crates("2024", edition, listing).bundles_faithfully("app", "", "2024", "");
    }
}

#[test]
fn newer_code_is_carried_back() {
    let listing = r#"
//- src/main.rs
fn main() { dep::run() }
//- dep/src/lib.rs
pub fn run() {
    let n = u8::try_from(3u32).unwrap();
    let message = std::panic::catch_unwind(|| panic!("{n}")).unwrap_err();
    let item = [n].into_iter().next().unwrap();
    println!("{:?} {} {:?}", message.downcast_ref::<String>(), size_of_val(&item), Vec::from_iter(0..n));
}
"#;
    let sandbox = two_crates("2021", "2021", listing);
    sandbox.bundles_faithfully("app", "--judge aoj", "2018", "");

    let listing = r#"
//- src/main.rs
fn main() {
    let cell = std::cell::RefCell::new(None);
    println!("{:?} {}", dep::fill(&cell), dep::filled!(cell));
}
//- dep/src/lib.rs
#[macro_export]
macro_rules! filled { ($cell:expr) => { if $cell.borrow().is_none() { 0 } else if let Some(0) = *$cell.borrow() { 1 } else { $cell.take().unwrap() } } }
pub fn fill(cell: &std::cell::RefCell<Option<u8>>) -> Option<u8> {
    let old = if let Some(n) = *cell.borrow() { Some(n) } else { cell.replace(Some(7)) };
    old
}
"#;
    two_crates("2024", "2024", listing).bundles_faithfully("app", "--judge cses", "2021", "");
}

#[test]
fn a_call_that_matches_another_arm_in_an_older_edition_is_refused() {
    let listing = r#"
//- src/main.rs
dep::constant!(_);
fn main() { println!("{} {KIND}", dep::kind!(1 | 2)) }
//- dep/src/lib.rs
#[macro_export]
macro_rules! kind { ($p:pat) => { "pattern" }; ($($t:tt)*) => { "tokens" } }
#[macro_export]
macro_rules! constant { ($e:expr) => { const KIND: u8 = 1; }; (_) => { const KIND: u8 = 2; } }
"#;
    let sandbox = two_crates("2021", "2024", listing);
    sandbox
        .judge("bundle app")
        .exits(1)
        .says("at `constant!`: it matches another arm in edition 2021")
        .never_says("`kind!`");
    sandbox
        .judge("bundle app --judge aoj")
        .exits(1)
        .says("in `main`, at `kind!`: it matches another arm in edition 2018")
        .never_says("less pruning");
}

#[test]
fn printing_a_name_that_becomes_a_keyword_is_refused() {
    for (edition, name) in [("2015", "async"), ("2021", "gen")] {
        let listing = format!(
            "//- src/main.rs
            macro_rules! show {{ ($e:expr) => {{ println!(\"{{}}\", stringify!($e)) }} }}
            fn main() {{ show!({name}) }}"
        );
        Sandbox::package(edition, &listing)
            .judge("bundle app --judge library-checker")
            .exits(1)
            .says("has to spell that differently");
    }
}

#[test]
fn printing_code_that_a_lint_has_to_change_is_refused() {
    let listing = "//- src/main.rs
        macro_rules! show { ($e:expr) => { println!(\"{} = {}\", stringify!($e), $e) } }
        fn main() { show!([1].into_iter().count()) }";
    Sandbox::package("2018", listing)
        .judge("bundle app")
        .exits(1)
        .says("in `main`, at `show!([1].into_iter().count())`: the bundle has to spell");
}

/// The package `app`, with someone else's crate `dep` from a git repository.
pub fn with_third_party(own: &str, other: &str, main: &str, library: &str) -> Sandbox {
    let sandbox = Sandbox::new("");
    let address = sandbox.path("../dep").display().to_string();
    let dependency = format!("dep.git = \"file://{}\"", address.replace(' ', "%20"));
    sandbox
        .write("Cargo.toml", manifest("app", own, &dependency))
        .write("src/main.rs", main)
        .write("../dep/Cargo.toml", manifest("dep", other, ""))
        .write("../dep/src/lib.rs", library)
        .commit("../dep");
    sandbox
}

#[test]
fn someone_elses_crate_keeps_its_meaning() {
    let library = "pub fn size() -> usize { size_of_val(&[1u8].into_iter().next().unwrap()) }";
    let main = "fn main() { print!(\"{}\", dep::size() == size_of::<&u8>()) }";
    let sandbox = with_third_party("2021", "2018", main, library);
    let source = sandbox.judge("bundle app").exits(0).stdout;
    assert_eq!(sandbox.run_bundle(&source, "2021", "").stdout, "true");
}

#[test]
fn mutable_statics_are_found_by_their_tokens() {
    let bundle = |items: &str| {
        let listing =
            format!("//- src/main.rs\n{items}\nfn main() {{ print!(\"{{}}\", unsafe {{ &N }}) }}");
        Sandbox::package("2021", &listing).bundles_faithfully(
            "app",
            "--judge library-checker",
            "2024",
            "",
        )
    };
    assert!(bundle("static\nmut N: u8 = 1;").contains("static_mut_refs"));
    assert!(!bundle("static N: &str = \"static mut\";").contains("static_mut_refs"));
}

#[test]
fn calls_of_a_macro_are_counted_by_their_tokens() {
    let bundle = |second: &str| {
        let listing = format!(
            "//- src/main.rs
            macro_rules! size {{ ($e:expr) => {{ size_of_val(&$e.into_iter().next().unwrap()) }} }}
            fn main() {{ println!(\"{{}} {{}}\", size!([1u8]), {second}) }}"
        );
        Sandbox::package("2018", &listing).judge("bundle app --judge cses")
    };
    bundle("size ! (vec![1u8])").exits(1).says("for one call");
    bundle("\"size!(2)\"").exits(0);
}
