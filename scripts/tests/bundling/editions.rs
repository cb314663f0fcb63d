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
    sandbox.bundles_faithfully("app", "--judge library-checker", "2024", "");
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
