//! What goes once the compiler is asked, and what must stay although it compiles none of it.

use crate::common::Sandbox;

/// The trimmed bundle, which prints what cargo's build prints.
#[track_caller]
fn trimmed(sandbox: &Sandbox) -> String {
    sandbox
        .judge("bundle app --minify")
        .exits(0)
        .never_says("stays in");
    sandbox.bundles_faithfully("app", "--minify", "2021", "")
}

const NAMESAKES: &str = r#"
//- src/main.rs
// My own words.
fn main() { println!("{} {}", app::Meters(2).size() + [app::Feet(3)].len(), app::Meters(4) + app::Meters(1)) }
//- src/lib.rs
use std::{fmt, ops};
// A remark that is long enough to make the difference between a file that fits and one that does not.
pub struct Meters(pub usize);
pub struct Feet(pub usize);
impl Meters { pub fn size(&self) -> usize { self.0 } }
impl Feet { pub fn size(&self) -> usize { idle_helper(self.0) } }
fn idle_helper(n: usize) -> usize { n / 3 }
macro_rules! operators { ($($name:ident $method:ident $sign:tt),*) => {$(
    impl ops::$name for Meters { type Output = Self; fn $method(self, other: Self) -> Self { Self(self.0 $sign other.0) } }
)*} }
operators!(Add add +);
impl ops::Neg for Meters { type Output = &'static str; fn neg(self) -> &'static str { "idle" } }
impl fmt::Display for Meters { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "{} m", self.0) } }
impl fmt::Display for Feet { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "idle") } }
"#;

#[test]
fn namesakes_and_impls_that_are_never_compiled_go() {
    let sandbox = Sandbox::package("2021", NAMESAKES);
    assert_eq!(
        sandbox.judge("bundle app").stdout.matches("idle").count(),
        4
    );
    let source = trimmed(&sandbox);
    assert!(!source.contains("idle"), "{source}");
}

#[test]
fn a_bundle_over_its_limit_loses_dead_code_first_and_comments_next() {
    let sandbox = Sandbox::package("2021", NAMESAKES);
    let over = |source: &str| {
        sandbox.configure(
            "config.toml",
            &format!("[judges.tiny]\nsize_limit = {}", source.len() - 1),
        );
        sandbox.judge("bundle app --judge tiny")
    };
    let whole = sandbox.judge("bundle app").stdout;
    let live = over(&whole)
        .exits(0)
        .never_says("idle")
        .says("// A remark")
        .never_says("left out");
    let bare = over(&live.stdout)
        .exits(0)
        .never_says("// A remark")
        .says("comments are left out");
    let bare = bare
        .says("// My own words.")
        .says("impl Meters { pub fn size(&self)");
    assert_eq!(
        sandbox.run_bundle(&bare.stdout, "2021", "").stdout,
        "3 5 m\n"
    );
    over(&bare.stdout)
        .exits(1)
        .says("too large")
        .says("--minify");
}

#[test]
fn what_only_the_type_checker_and_constants_use_stays() {
    trimmed(&Sandbox::package(
        "2021",
        r#"
//- src/main.rs
const TABLE: [u8; app::Size::of(2).0] = [0; 4];
fn main() {
    let marked = app::Marked;
    let copy = marked;
    println!("{} {} {}", TABLE.len(), app::needs_bounds(marked), app::needs_bounds(copy));
    let _guard = app::Guard;
    if false { println!("{}", app::Guard.never_run()) }
}
//- src/lib.rs
pub struct Size(pub usize);
impl Size { pub const fn of(n: usize) -> Self { Self(n * n) } }
pub struct Marked;
impl Copy for Marked {}
impl Clone for Marked { fn clone(&self) -> Self { *self } }
impl Default for Marked { fn default() -> Self { Self } }
pub trait Tag { const N: u8; }
impl Tag for Marked { const N: u8 = 7; }
pub fn needs_bounds<T: Default + Tag>(_: T) -> u8 { T::N }
pub struct Guard;
impl Guard { pub fn never_run(&self) -> u8 { 0 } }
impl Drop for Guard { fn drop(&mut self) { println!("dropped") } }
"#,
    ));
}

#[test]
fn overrides_that_another_std_may_call_stay() {
    let source = trimmed(&Sandbox::package(
        "2021",
        r#"
//- src/main.rs
fn main() { println!("{:?}", app::Ones.next()) }
//- src/lib.rs
pub struct Ones;
impl Iterator for Ones {
    type Item = u8;
    fn next(&mut self) -> Option<u8> { Some(1) }
    fn nth(&mut self, _: usize) -> Option<u8> { Some(2) }
}
"#,
    ));
    assert!(source.contains("fn nth"), "{source}");
}

#[test]
fn code_for_another_system_keeps_all_that_it_needs() {
    // A judge's debug assertions are as unknown as its system, and can be switched on here.
    let sandbox = Sandbox::package(
        "2021",
        r#"
//- src/main.rs
fn main() { println!("{} {}", app::describe(), app::by_constant()) }
//- src/lib.rs
use std::fmt::{self, Write};
pub struct Place(u8);
impl Place { fn here(&self) -> u8 { self.0 } fn there(&self) -> u8 { 2 } fn beyond(&self) -> u8 { 3 } }
impl std::ops::Not for Place { type Output = Self; fn not(self) -> Self { Self(9) } }
impl fmt::Display for Place { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_char('p') } }
#[cfg(not(debug_assertions))]
pub fn describe() -> String { Place(1).here().to_string() }
#[cfg(debug_assertions)]
pub fn describe() -> String { format!("{} {}", Place(1).there(), !Place(1)) }
const IS_THERE: bool = cfg!(debug_assertions);
pub fn by_constant() -> u8 { if IS_THERE { Place(1).beyond() } else { 0 } }
"#,
    );
    sandbox.write("elsewhere.rs", trimmed(&sandbox));
    sandbox.run("rustc --edition 2021 elsewhere.rs").exits(0);
    assert_eq!(
        sandbox.run_on(&sandbox.path("elsewhere"), "").stdout,
        "2 p 3\n"
    );
}

#[test]
fn a_visibility_is_known_by_its_kind_and_not_by_its_name() {
    let source = trimmed(&Sandbox::package(
        "2021",
        r#"
//- src/main.rs
fn main() { println!("{} {}", app::A.size(), [1].len() + app::A.visits()) }
//- src/lib.rs
pub struct A;
macro_rules! methods { ($access:vis, $visitor:item) => { impl A {
    $access fn size(&self) -> u8 { 1 }
    $access fn len(&self) -> &str { "unused" }
    $visitor
    pub fn is_empty(&self) -> bool { false }
} } }
methods!(pub, pub fn visits(&self) -> usize { 2 });
"#,
    ));
    assert!(!source.contains("\"unused\""), "{source}");
}

#[test]
fn the_markers_that_std_specialises_on_stay() {
    let listing = r#"
//- src/main.rs
use std::{rc::Rc, sync::Arc};
fn main() {
    let (one, other) = (Rc::new(app::Odd), Arc::new(app::Odder));
    let mut fused = app::Blinks(0).fuse();
    println!("{} {} {:?}", one == one.clone(), other != other.clone(), [fused.next(), fused.next()]);
}
//- src/lib.rs
pub struct Odd;
impl PartialEq for Odd { fn eq(&self, _: &Odd) -> bool { false } }
impl Eq for Odd {}
pub struct Odder;
impl PartialEq for Odder { fn eq(&self, _: &Odder) -> bool { false } }
impl std::cmp::Eq for Odder {}
impl Clone for Odder { fn clone(&self) -> Self { panic!("unused") } }
pub struct Blinks(pub u8);
impl Iterator for Blinks { type Item = u8; fn next(&mut self) -> Option<u8> { self.0 += 1; Some(self.0).filter(|n| n % 2 == 0) } }
impl std::iter::FusedIterator for Blinks {}
"#;
    let source =
        Sandbox::package("2021", listing).bundles_faithfully("app", "--minify", "2021", "");
    assert!(!source.contains("unused\""), "{source}");
}
