//! Every way in which Rust reaches an item without an ordinary path or call.

use crate::check;
use crate::common::Sandbox;

#[test]
fn unused_code_goes_and_comments_stay() {
    let source = check(
        r#"
//- src/main.rs
// My approach.
use app::{Shape, Square};
fn spare_in_my_own_file() {}
fn main() { println!("{}", Square::new(3).area()); } // trailing
//- src/lib.rs
use std::collections::HashMap as UnusedMap;
pub mod unused_module { pub fn f() {} }
// About the unused function.
pub fn unused_function() -> UnusedMap<u8, u8> { Default::default() }
#[macro_export]
macro_rules! unused_macro { () => {} }
pub struct UnusedType;
impl Shape for UnusedType { fn area(&self) -> u32 { 0 } fn unused_required(&self) {} }
/// Has an area.
pub trait Shape { fn area(&self) -> u32; fn unused_required(&self); fn unused_provided(&self) {} }
pub struct Square(u32);
impl Square {
    // Why this is so.
    pub fn new(side: u32) -> Self { Self(side) }
    pub fn unused_method(&self) {}
}
impl Shape for Square { fn area(&self) -> u32 { self.0 * self.0 } fn unused_required(&self) {} }
#[cfg(test)]
mod unused_tests;
#[test]
fn unused_test() {}
"#,
    );
    assert!(
        source.starts_with("// My approach.\nuse app::{Shape, Square};\nfn spare_in_my_own_file")
    );
    assert!(
        ["// trailing", "/// Has an area.", "// Why this is so."]
            .iter()
            .all(|comment| source.contains(comment))
    );
}

#[test]
fn traits_that_the_language_and_std_call() {
    check(
        r#"
//- src/main.rs
fn fails() -> Result<(), app::Big> { app::small()?; Ok(()) }
fn main() {
    let noisy = app::Noisy(vec![1, 2]);
    println!("{} {} {} {}", noisy.len(), &noisy[0u8], &noisy + 5, noisy);
    for item in &noisy { println!("{item}"); }
    println!("{} {} {:?}", app::Counter.skip(3).next().unwrap(), app::Counter.count(), fails());
    println!("{}", app::Odd != app::Odd);
    let _: app::Odd = "x".parse().unwrap();
}
//- src/lib.rs
use std::{fmt, ops};
pub struct Noisy(pub Vec<u8>);
impl Drop for Noisy { fn drop(&mut self) { println!("dropped") } }
impl ops::Deref for Noisy { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } }
impl ops::Index<u8> for Noisy { type Output = str; fn index(&self, _: u8) -> &str { "indexed" } }
impl ops::Add<u8> for &Noisy { type Output = u8; fn add(self, n: u8) -> u8 { n + 1 } }
impl fmt::Display for Noisy { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str("shown") } }
impl IntoIterator for &Noisy { type Item = u8; type IntoIter = ops::Range<u8>; fn into_iter(self) -> ops::Range<u8> { 7..9 } }
pub struct Counter;
impl Iterator for Counter {
    type Item = u8;
    fn next(&mut self) -> Option<u8> { Some(0) }
    fn nth(&mut self, _: usize) -> Option<u8> { Some(42) }
    fn fold<B, F: FnMut(B, u8) -> B>(self, start: B, mut f: F) -> B { f(start, 0) }
}
pub struct Odd;
impl PartialEq for Odd { fn eq(&self, _: &Odd) -> bool { true } fn ne(&self, _: &Odd) -> bool { true } }
impl std::str::FromStr for Odd { type Err = (); fn from_str(_: &str) -> Result<Odd, ()> { Ok(Odd) } }
pub struct Small;
#[derive(Debug)]
pub struct Big;
impl From<Small> for Big { fn from(_: Small) -> Big { Big } }
pub fn small() -> Result<(), Small> { Err(Small) }
"#,
    );
}

#[test]
fn methods_that_shadow_other_methods() {
    check(
        r#"
//- src/main.rs
use app::prelude::*;
use std::fmt::Write;
trait Fallback { fn hidden(&self) -> &str { "fallback" } fn kind(&self) -> &str { "any" } }
impl Fallback for app::Wrapper {}
fn main() {
    let mut wrapper = app::Wrapper(String::new());
    write!(wrapper, "text").unwrap();
    println!("{} {} {} {}", wrapper.hidden(), wrapper.kind(), vec![3].first(), app::through_import());
    std::io::stdout().flush().unwrap();
}
//- src/lib.rs
pub mod prelude { pub use crate::ext::First as _; pub use std::io::Write as _; }
mod ext {
    pub trait First { fn first(&self) -> u8 { 9 } }
    impl First for Vec<u8> {}
}
pub fn through_import() -> String { use crate::ext::*; format!("{:?}", vec![1u8].first()) }
pub struct Wrapper(pub String);
impl std::ops::Deref for Wrapper { type Target = String; fn deref(&self) -> &String { &self.0 } }
impl std::ops::DerefMut for Wrapper { fn deref_mut(&mut self) -> &mut String { &mut self.0 } }
impl Wrapper {
    pub fn write_fmt(&mut self, _: std::fmt::Arguments) -> Result<(), ()> { println!("inherent"); Ok(()) }
    pub(crate) fn hidden(&self) -> &str { "private" }
    pub fn kind(&self) -> &str { self.hidden() }
}
"#,
    );
}

#[test]
fn impls_behind_aliases_projections_and_dead_code() {
    check(
        r#"
//- src/main.rs
fn main() {
    let _all = (app::A, app::B, app::C, app::D, app::E, app::F);
    println!("{}", app::Grid::make().0);
}
//- src/lib.rs
pub struct A; pub struct B; pub struct C; pub struct D; pub struct E; pub struct F;
type Alias = A;
impl Drop for Alias { fn drop(&mut self) { println!("alias") } }
const _: () = { impl Drop for B { fn drop(&mut self) { println!("const") } } };
fn never_called() { impl Drop for C { fn drop(&mut self) { println!("function") } } }
macro_rules! noisy { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { println!(stringify!($t)) } } } }
noisy!(D);
fn never_called_either() { noisy!(E); }
struct UnusedType;
noisy!(UnusedType);
type Same<T> = T;
impl Drop for Same<F> { fn drop(&mut self) { println!("identity") } }
#[derive(Default)]
pub struct Inferred;
pub struct Grid<T>(pub u8, T);
impl Grid<Inferred> { pub fn make() -> Self { Grid(5, Default::default()) } }
"#,
    );
}

#[test]
fn a_trait_that_might_also_come_from_a_glob_of_std() {
    check(
        r#"
//- src/main.rs
use app::traits::Twin;
fn main() { println!("{}", 1u8.called()) }
//- src/lib.rs
pub mod traits { pub trait Twin { fn called(&self) -> u8; fn never_called(&self); } }
mod impls {
    use {crate::traits::*, std::ops::*};
    impl Twin for u8 { fn called(&self) -> u8 { self.add(1) } fn never_called(&self) {} }
}
"#,
    );
}

#[test]
fn names_in_patterns_and_format_strings() {
    check(
        r#"
//- src/main.rs
fn main() { app::run(2) }
//- src/lib.rs
mod values { pub const one: u8 = 1; pub const WIDTH: usize = 6; pub static NAME: &str = "n"; pub enum Way { Up, Down } }
use values::{*, Way::*};
use Option::{self as Maybe, None as Nothing};
use println as say;
pub fn run(n: u8) {
    say!("{:?}", Nothing as Maybe<u8>);
    match n { one => println!("constant"), _ => println!("{NAME:>WIDTH$}") }
    match values::Way::Down { Up => println!("up"), _ => println!("down") }
}
"#,
    );
}

#[test]
#[cfg(target_os = "linux")]
fn items_that_the_linker_uses() {
    check(
        r#"
//- src/main.rs
extern crate app;
extern "C" { fn exported() -> u8; }
fn main() { println!("{} {}", unsafe { exported() }, Box::leak(Box::new(0u8)) as *mut u8 as usize % 4096); }
//- src/lib.rs
mod hooks {
    use std::alloc::{GlobalAlloc, Layout, System};
    struct Paged;
    unsafe impl GlobalAlloc for Paged {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 { System.alloc(layout.align_to(4096).unwrap()) }
        unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
    }
    #[global_allocator]
    static ALLOCATOR: Paged = Paged;
    #[no_mangle]
    extern "C" fn exported() -> u8 { 7 }
    extern "C" fn early() { println!("before main") }
    #[used]
    #[link_section = ".init_array"]
    static EARLY: extern "C" fn() = early;
}
"#,
    );
}

#[test]
fn trait_members_reached_through_generics_and_objects() {
    check(
        r#"
//- src/main.rs
struct Mine;
impl app::Base for Mine { const N: u8 = 2; fn name() -> u8 { 1 } fn never_called() {} }
fn main() { app::SHARED.with(|n| println!("{n}")); println!("{} {} {:?}", app::total::<Mine>(), app::boxed().speak(), app::by_path()); }
//- src/lib.rs
pub trait Base { const N: u8 = 0; fn name() -> u8 { 0 } fn never_called(); }
pub fn total<T: Base>() -> u8 { <T>::N + T::name() }
pub trait Speak { fn speak(&self) -> u8 { self.inner() } fn inner(&self) -> u8 { 0 } }
struct Loud;
impl Speak for Loud { fn inner(&self) -> u8 { 9 } }
impl dyn Speak { fn twice(&self) -> u8 { 2 * self.speak() } }
pub fn boxed() -> Box<dyn Speak> { Box::new(Loud) }
pub fn by_path() -> Vec<u8> { [&*boxed()].into_iter().map(<dyn Speak>::twice).collect() }
thread_local!(static UNUSED: u8 = 0);
thread_local!(pub static SHARED: u8 = 4);
"#,
    );
}

#[test]
fn a_failure_of_the_pruned_form_is_retried_with_less_pruning() {
    // Only its impl tells inference that the argument is a `Unit`.
    let sandbox = Sandbox::package(
        "2021",
        r#"
//- src/main.rs
fn main() { app::touch(); println!("{}", 3u8.as_ref().0); }
//- src/lib.rs
pub fn touch() {}
pub struct Unit(pub u8);
impl AsRef<Unit> for u8 { fn as_ref(&self) -> &Unit { &Unit(4) } }
"#,
    );
    let source = sandbox
        .judge("bundle app")
        .exits(0)
        .says("less pruning")
        .stdout;
    assert_eq!(sandbox.run_bundle(&source, "2021", "").stdout, "4\n");
}

#[test]
fn globs_that_only_seem_to_be_shadowed() {
    check(
        r#"
//- src/main.rs
use app::*;
//- src/lib.rs
mod a { pub struct Node; pub fn Mint() -> u8 { 4 } }
use a::*;
struct Mint { value: u8 }
thread_local!(static FREE: *mut Node = std::ptr::null_mut());
pub fn main() { println!("{} {}", Mint { value: Mint() }.value, FREE.with(|free| free.is_null())) }
"#,
    );
}

#[test]
fn a_variable_hides_a_function_only_within_its_scope() {
    let source = check(
        r#"
//- src/main.rs
use app::*;
macro_rules! hygienic { () => { third() } }
fn main() {
    let mut hidden = 1;
    hidden += 1;
    let mut first = first();
    { let mut second = 0; }
    let mut third = 0;
    println!("{} {} {} {}", hidden, first, second(), hygienic!());
}
//- src/lib.rs
pub fn hidden() {}
pub fn first() -> u8 { 1 }
pub fn second() -> u8 { 2 }
pub fn third() -> u8 { 3 }
"#,
    );
    assert!(!source.contains("fn hidden"));
}

#[test]
fn a_call_with_arguments_keeps_no_namesake_without() {
    check(
        r#"
//- src/main.rs
fn main() { println!("{} {} {}", app::Out.line(1), app::In.size(#[cfg(any())] 1), app::In::len(&app::In) + app::Out.len(2)) }
//- src/lib.rs
pub struct In;
pub struct Out;
impl In {
    pub fn line(&self) -> &str { "unused" }
    pub fn size(&self) -> u8 { 2 }
    pub fn len(&self) -> u8 { 3 }
}
impl Out { pub fn line(&self, n: u8) -> u8 { n } pub fn len(&self, n: u8) -> u8 { n } }
"#,
    );
}
