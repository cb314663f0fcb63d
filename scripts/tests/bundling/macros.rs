//! Macros: their scopes, their arms, and what only their expansions name.

use crate::common::{Sandbox, manifest};
use crate::layouts::Exception;
use crate::{check, check_but, check_in};

#[test]
fn dollar_crate_and_local_inner_macros() {
    check(
        r#"
//- src/main.rs
use app::{input, outer};
fn helper() -> u8 { 100 }
fn main() { println!("{} {} {} {}", outer!(), app::deep!(), input!(), helper() + input()); }
//- src/lib.rs
pub fn helper() -> u8 { 1 }
pub fn input() -> u8 { 2 }
#[macro_export]
macro_rules! input { () => { $crate::input() + $crate::deep!() } }
#[macro_export(local_inner_macros)]
macro_rules! outer { () => { inner!() + 1 } }
#[macro_export]
macro_rules! inner { () => { $crate::helper() } }
mod a { mod b { #[macro_export] macro_rules! deep { () => { crate::helper() } } } }
"#,
    );
}

#[test]
fn textual_scope_and_macro_use() {
    check(
        r#"
//- src/main.rs
#[macro_use]
extern crate app;
mod part { pub fn value() -> u8 { twice!(4) } }
fn main() { println!("{} {} {}", twice!(1), part::value(), app::user::get()); }
//- src/lib.rs
#[macro_use]
mod macros {
    macro_rules! number { () => { 1 } }
    #[macro_export]
    macro_rules! twice { ($x:expr) => { 2 * $x } }
    macro_rules! by_path { () => { 50 } }
    pub(crate) use by_path;
}
fn first() -> u8 { number!() }
macro_rules! number { () => { 10 } }
pub mod user { use crate::twice; pub fn get() -> u8 { twice!(number!()) + super::first() + crate::macros::by_path!() } }
"#,
    );
}

#[test]
fn the_solutions_macros_do_not_capture_calls_in_a_library() {
    check(
        r#"
//- src/main.rs
//! Documented.
#![allow(dead_code)]
macro_rules! vec { ($($x:tt)*) => { Vec::<u8>::new() } }
fn main() { println!("{:?} {:?}", vec![1], app::list()); }
//- src/lib.rs
pub fn list() -> Vec<u8> { vec![1, 2] }
"#,
    );
}

#[test]
fn only_the_arms_in_use_stay() {
    check_but(
        Exception::MayDifferAt("in `main`, at `kind!`"),
        r#"
//- src/main.rs
use app::{forward, imported_only, kind};
fn main() {
    println!("{:?}", [kind!(x), kind!(-1), kind!('a), kind!(1 + 2), kind!(a, b, c,), kind!(=> 1), kind!(; { 1 } 2)]);
    println!("{:?}", [forward!(x), forward!(5), forward!(@ty u8), kind!(in pub(crate) x), kind!(in x), kind!(let a | b)]);
}
//- src/lib.rs
#[macro_export]
macro_rules! kind {
    (@never) => { "unused" };
    (= > $e:expr) => { "unused: two tokens" };
    (=> $e:expr) => { "arrow" };
    (in $v:vis $i:ident) => { "visibility" };
    (let $p:pat) => { "pattern" };
    (x) => { "the token x" };
    ($l:lifetime) => { "lifetime" };
    ($l:literal) => { "literal" };
    (; $b:block $e:expr) => { "block" };
    ($($i:ident),+ ,) => { "list" };
    ($e:expr) => { "expression" };
    ($t:ty) => { "type" };
    ($($any:tt)*) => { "unused: anything" };
}
#[macro_export]
macro_rules! forward { (@ty $t:ty) => { $crate::kind!($t) }; ($e:expr) => { $crate::kind!($e) } }
#[macro_export]
macro_rules! imported_only { () => { "unused" }; (a) => { "unused" } }
"#,
    );
}

#[test]
fn names_that_only_an_expansion_puts_together() {
    check(
        r#"
//- src/main.rs
use app::tools::Ext;
fn main() {
    println!("{} {} {}", app::call!(app::Thing, special), app::pick!(chosen), app::apply!(inner, 1));
    app::statement!(let x = app::Thing);
    println!("{} {}", app::made::Made::get(), 1u8.generated());
}
//- src/lib.rs
pub struct Thing;
impl Thing { pub fn special(&self) -> u8 { 1 } pub fn late(&self) -> u8 { 5 } }
pub mod tools {
    pub fn chosen() -> u8 { 2 }
    pub trait Ext { fn generated(&self) -> u8 { 0 } fn also_written(&self); }
    macro_rules! ext { ($($t:ty)*) => {$( impl Ext for $t { fn generated(&self) -> u8 { 7 } fn also_written(&self) {} } )*} }
    ext!(u8 u16);
}
#[macro_export] macro_rules! call { ($x:expr, $m:ident) => { $x.$m() } }
#[macro_export] macro_rules! pick { ($f:ident) => { $crate::tools::$f() } }
#[macro_export] macro_rules! apply { ($m:ident, $x:expr) => { $crate::$m!($x) } }
#[macro_export] macro_rules! inner { ($x:expr) => { $x + 2 } }
#[macro_export] macro_rules! statement { ($s:stmt) => { $s println!("{}", $crate::Thing.late()); } }
macro_rules! module { ($name:ident) => { pub mod $name { pub struct Made; impl Made { pub fn get() -> u8 { super::secret() } } } } }
module!(made);
fn secret() -> u8 { 6 }
"#,
    );
}

#[test]
fn features_and_modules_inside_macros() {
    let sandbox = Sandbox::package(
        "2021",
        r#"
//- src/main.rs
fn main() { println!("{} {} {} {}", dep::by_argument(), dep::bare(), dep::inside::get(), dep::callers_feature!()); }
//- dep/src/lib.rs
macro_rules! with { ($($m:meta),* => $i:item) => { $(#[$m])* $i } }
macro_rules! when { ($m:meta => $i:item) => { #[cfg($m)] $i } }
with!(cfg(feature = "on") => pub fn by_argument() -> u8 { 1 });
with!(cfg(not(feature = "on")) => pub fn by_argument() -> u8 { 2 });
when!(feature = "on" => pub fn bare() -> bool { cfg!(all(feature = "on", not(test))) });
when!(any(unix, windows) => pub mod inside;);
#[macro_export]
macro_rules! callers_feature { () => { cfg!(feature = "on") } }
//- dep/src/inside.rs
pub fn get() -> u8 { 3 }
"#,
    );
    sandbox.write(
        "Cargo.toml",
        manifest(
            "app",
            "2021",
            r#"dep = { path = "dep", features = ["on"] }"#,
        ),
    );
    sandbox.write(
        "dep/Cargo.toml",
        manifest("dep", "2021", "[features]\non = []"),
    );
    check_in(&sandbox, Exception::None);
}

#[test]
fn a_macro_re_exported_by_another_crate() {
    let sandbox = Sandbox::package(
        "2021",
        r#"
//- src/main.rs
use app::prelude::*;
fn main() { println!("{} {}", shout!(), Thing::N); }
//- src/lib.rs
pub mod prelude { pub use dep::{shout, Thing}; }
//- dep/src/lib.rs
pub struct Thing;
impl Thing { pub const N: u8 = 3; }
#[macro_export]
macro_rules! shout { () => { $crate::Thing::N + 1 } }
"#,
    );
    sandbox.write("Cargo.toml", manifest("app", "2021", r#"dep.path = "dep""#));
    sandbox.write("dep/Cargo.toml", manifest("dep", "2018", ""));
    check_in(&sandbox, Exception::None);
}

#[test]
fn macros_of_one_name_keep_to_their_own_scopes() {
    let numbers = "macro_rules! imp { () => {}; ($t:ty $(, $r:ty)*) => { impl Own for $t {} imp!($($r),*); } }
        trait Own {} imp!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64);";
    let listing = r#"
//- src/main.rs
#[macro_use]
extern crate app;
mod elsewhere { macro_rules! dbg { ($e:expr) => { $e } } }
#[cfg(target_os = "haiku")]
macro_rules! dbg { ($e:expr) => { $e } }
macro_rules! show { ($e:expr) => { println!("{}", stringify!($e)) } }
fn main() { let _out = app::a::Out; dbg!(3); show!(gen); }
//- src/lib.rs
#[macro_export]
macro_rules! dbg { ($e:expr) => { println!("mine {}", $e) } }
pub mod a { macro_rules! imp { ($n:ident) => { pub struct $n; } } imp!(Out); }
mod b {
    use crate::a::*;
    macro_rules! imp { ($n:ident) => { impl Drop for $n { fn drop(&mut self) { println!("flush") } } } }
    imp!(Out);
}
"#;
    check_but(
        Exception::MayDifferAt("in `main`, at `stringify!(gen)`"),
        &format!("{listing} mod x {{ {numbers} }} mod y {{ {numbers} }} mod z {{ {numbers} }}"),
    );
}

#[test]
fn exported_macros_that_a_macro_writes() {
    check(
        r#"
//- src/main.rs
use app::{one, two};
fn main() { println!("{} {} {}", one!(), two!(), app::three!()); }
//- src/lib.rs
macro_rules! define { ($n:ident, $v:expr) => { #[macro_export] macro_rules! $n { () => { $v } } } }
define!(one, 1);
define!(two, 2);
mod a { mod b { define!(three, 3); } }
"#,
    );
}

#[test]
fn a_macro_whose_crate_differs_between_its_callers_is_refused() {
    let listing = r#"
//- src/main.rs
const M: u8 = 2;
fn main() { println!("{} {}", app::own(), app::m!()) }
//- src/lib.rs
const M: u8 = 1;
#[macro_export]
macro_rules! m { () => { crate::M } }
pub fn own() -> u8 { m!() }
"#;
    Sandbox::package("2021", listing)
        .judge("bundle app")
        .exits(1)
        .says("`$crate::`");
}

#[test]
fn macros_that_name_a_crate() {
    let sandbox = Sandbox::package(
        "2021",
        r#"
//- src/main.rs
fn main() { println!("{} {} {}", app::N, app::base::N, app::linked::get()) }
//- src/lib.rs
macro_rules! offer { ($name:ident) => { pub use $name::{self, *}; } }
offer!(base);
macro_rules! link { ($name:ident) => { extern crate $name; } }
pub mod linked { link!(base); pub fn get() -> u8 { self::base::N + 1 } }
//- base/src/lib.rs
pub const N: u8 = 3;
pub const UNUSED: u8 = 4;
"#,
    );
    sandbox.write(
        "Cargo.toml",
        manifest("app", "2021", r#"base.path = "base""#),
    );
    sandbox.write("base/Cargo.toml", manifest("base", "2021", ""));
    check_in(&sandbox, Exception::None);
}

#[test]
fn macros_that_declare_modules() {
    check(
        r#"
//- src/main.rs
fn main() { println!("{} {}", app::small::part::N, app::large::part::N) }
//- src/lib.rs
macro_rules! parts { () => { pub mod part; } }
pub mod small { parts!(); }
pub mod large { parts!(); }
//- src/small/part.rs
pub const N: u8 = 1;
//- src/large/part.rs
pub const N: u8 = 2;
"#,
    );
}
