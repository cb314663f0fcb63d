//! Random packages of three crates that mix features, cfgs, macros across crates, editions and
//! `--minify`. Each bundle prints what cargo's build prints. Only a package that was given a risk
//! may be refused instead, with the place.
//!
//! `MATRIX=all DIFFERENTIAL_SEEDS=100..400` draws others.

use crate::common::{Sandbox, manifest, share_of};
use fastrand::Rng;

/// Each may use those before it.
const CRATES: [&str; 3] = ["base", "middle", "app"];
const EDITIONS: [&str; 3] = ["2018", "2021", "2024"];
const FEATURES: [&str; 2] = ["one", "two"];

/// In each crate, for the expressions to call.
const HELPERS: &str = r#"
#![allow(warnings)]
macro_rules! by_meta { ($m:meta) => { cfg!($m) } }
macro_rules! by_trees { ($($t:tt)*) => { cfg!($($t)*) } }
macro_rules! by_attribute { ($m:meta) => {{ let n = 0; #[cfg($m)] let n = 1; n }} }
macro_rules! by_name { ($n:literal) => { cfg!(feature = $n) } }
macro_rules! spelt { ($($t:tt)*) => { stringify!($($t)*) } }
macro_rules! kind { ($e:expr) => { "expression" }; ($p:pat) => { "pattern" }; ($($t:tt)*) => { "trees" } }
pub const OWN: &str = env!("CARGO_PKG_NAME");
pub struct Odd;
impl PartialEq for Odd { fn eq(&self, _: &Odd) -> bool { false } }
impl Eq for Odd {}
pub struct Noisy(pub u8);
impl Drop for Noisy { fn drop(&mut self) { print!("<{}>", self.0) } }
"#;

struct Author {
    random: Rng,
    /// The macros and the functions that are not called yet, as `name!()` and `name()` with their crates.
    callable: Vec<Callable>,
    krate: usize,
    /// Whether it writes what one file may be unable to hold.
    takes_risks: bool,
}

struct Callable {
    krate: usize,
    call: String,
}

impl Author {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.random.usize(..all.len())]
    }

    fn predicate(&mut self, depth: u8) -> String {
        match self.random.u8(..if depth == 0 { 5 } else { 8 }) {
            0..=2 => format!("feature = {:?}", self.pick(&FEATURES)),
            3 => "flag".into(),
            4 => self.pick(&["unix", "test", "debug_assertions"]).into(),
            5 => format!("not({})", self.predicate(depth - 1)),
            _ => {
                let [a, b] = [(); 2].map(|()| self.predicate(depth - 1));
                format!("{}({a}, {b})", self.pick(&["all", "any"]))
            }
        }
    }

    /// Of any type with `Debug`. One for a macro's body cannot count on `HELPERS`' macros.
    fn expression(&mut self, in_macro: bool) -> String {
        let (test, root) = (self.predicate(2), if in_macro { "$crate" } else { "crate" });
        if !self.callable.is_empty() && self.random.u8(..3) == 0 {
            return self.call(root);
        }
        if self.takes_risks && self.random.u8(..8) == 0 {
            return self.risk(in_macro);
        }
        match self.random.u8(..if in_macro { 22 } else { 32 }) {
            0 => "{ let cell = std::cell::RefCell::new([1]); let is_held = || std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| cell.take())).is_err(); let held = if let Some(_) = cell.borrow().get(1) { false } else { is_held() }; held }".into(),
            1..=2 => format!("cfg!({test})"),
            3..=5 => format!("cfg_select! {{ {test} => 1, _ => 2 }}"),
            6..=7 => format!(
                "{{ cfg_select! {{ {test} => {{ let n = 1; }} _ => {{ let n = 2; }} }} n }}"
            ),
            8..=9 => format!(
                "{{ #[cfg({test})] const N: u8 = 1; #[cfg(not({test}))] const N: u8 = 2; N }}"
            ),
            10..=11 => format!(
                "{{ #[cfg_attr({test}, repr(align(8)))] struct S(u8); std::mem::size_of::<S>() }}"
            ),
            12..=13 => format!(
                "env!({:?})",
                self.pick(&["CARGO_PKG_NAME", "CARGO_CRATE_NAME"])
            ),
            14 => "option_env!(\"CARGO_BIN_NAME\")".into(),
            15..=16 => format!("{root}::OWN"),
            17..=18 => format!(
                "{{ let odd = std::rc::Rc::new({root}::Odd); let same = odd == odd.clone(); same }}"
            ),
            19..=20 => "std::mem::size_of_val(&[1u8].into_iter().next().unwrap())".into(),
            21 => "{ eprint!(\"{} {}\", line!(), module_path!()); }".into(),
            22..=23 => format!("by_meta!({test})"),
            24 => format!("by_trees!({test})"),
            25..=26 => format!("by_attribute!({test})"),
            27..=28 => format!(
                "{{ macro_rules! local {{ ($m:meta) => {{ by_meta!(not($m)) }} }} local!({test}) }}"
            ),
            29 => "include_str!(\"text.txt\")".into(),
            _ => format!("spelt!({})", self.pick(&["a + b*c", "f( x ,y)", "Vec<(u8, u8)>"])),
        }
    }

    fn risk(&mut self, in_macro: bool) -> String {
        let root = if in_macro { "$crate" } else { "crate" };
        match self.random.u8(..if in_macro { 5 } else { 8 }) {
            0 => format!("{}!()", self.pick(&["line", "column", "file", "module_path"])),
            1 => format!(
                "if let Some(_) = Some(&{root}::Noisy(1)).filter(|_| false) {{ 1 }} else {{ print!(\"else\"); 2 }}"
            ),
            2 => format!(
                "{{ let pair = ({root}::Noisy(2), {root}::Noisy(3)); {{ let _keeps = move || drop(pair.0); }} print!(\"after\"); }}"
            ),
            3 => format!("({{ {root}::Noisy(4).0 }}, print!(\"after\"))"),
            4 => "{ let cell = std::cell::RefCell::new([1]); let items = || cell.borrow_mut(); let seen = ({ items().len() }, cell.try_borrow().is_ok()); seen }".into(),
            5 => format!("by_name!({:?})", self.pick(&FEATURES)),
            6 => "spelt!(crate::OWN)".into(),
            _ => format!("kind!({})", self.pick(&["_", "ref a | b", "1 + 2"])),
        }
    }

    /// To call a macro from two crates is a risk.
    fn call(&mut self, root: &str) -> String {
        let at = self.random.usize(..self.callable.len());
        let Callable { krate, call } = &self.callable[at];
        let call = match *krate == self.krate {
            true => format!("{root}::{call}"),
            false => format!("{root}::{}::{call}", CRATES[*krate]),
        };
        if !self.takes_risks || self.random.u8(..8) > 0 {
            self.callable.remove(at);
        }
        call
    }

    fn write_crate(&mut self, sandbox: &Sandbox) {
        let (name, below) = (CRATES[self.krate], &CRATES[..self.krate]);
        let mut code = String::from(HELPERS);
        code.extend(below.iter().map(|it| format!("pub use ::{it};\n")));
        for number in 0..3 {
            let is_macro = self.random.bool();
            let [a, b] = [(); 2].map(|()| self.expression(is_macro));
            let (own, body) = (
                format!("{name}_{number}"),
                format!("format!(\"{{:?}} {{:?}}\", {a},\n {b})"),
            );
            code += &match is_macro {
                true => format!("#[macro_export]\nmacro_rules! {own} {{ () => {{ {body} }} }}\n"),
                false => format!(
                    "pub use m{number}::*;\nmod m{number} {{ pub fn {own}() -> String {{ let text = {body}; text }} }}\n"
                ),
            };
            let call = format!("{own}{}()", if is_macro { "!" } else { "" });
            self.callable.push(Callable {
                krate: self.krate,
                call,
            });
        }
        let (folder, file) = match name {
            "app" => (".", "main"),
            _ => (name, "lib"),
        };
        if file == "main" {
            code += "fn main() {\n";
            while !self.callable.is_empty() {
                code += &format!("    println!(\"{{}}\", {});\n", self.call("crate"));
            }
            code += "}\n";
        }
        let up = if file == "main" { "" } else { "../" };
        let mut rest =
            String::from_iter(below.iter().map(|it| format!("{it}.path = '{up}{it}'\n")));
        let on = Vec::from_iter(FEATURES.into_iter().filter(|_| self.random.bool()));
        rest += &format!("[features]\ndefault = {on:?}\none = []\ntwo = []");
        sandbox
            .write(
                &format!("{folder}/Cargo.toml"),
                manifest(name, self.pick(&EDITIONS), &rest),
            )
            .write(&format!("{folder}/src/{file}.rs"), code)
            .write(&format!("{folder}/src/text.txt"), name);
        if self.random.u8(..3) == 0 {
            let script = "fn main() { println!(\"cargo::rustc-cfg=flag\") }";
            sandbox.write(&format!("{folder}/build.rs"), script);
        }
    }
}

/// Says whether it was bundled.
fn try_seed(seed: u64) -> bool {
    let sandbox = Sandbox::new("");
    let mut author = Author {
        random: Rng::with_seed(seed),
        callable: Vec::new(),
        krate: 0,
        takes_risks: seed.is_multiple_of(3),
    };
    for krate in 0..CRATES.len() {
        author.krate = krate;
        author.write_crate(&sandbox);
    }
    let (edition, flags) = (
        author.pick(&EDITIONS),
        author.pick(&["", "--minify", "--no-check"]),
    );
    sandbox.configure(
        "config.toml",
        &format!("[judges.any]\neditions = ['{edition}']"),
    );
    let expected = sandbox.run_cargo_build("app", "").exits(0).stdout;
    let bundle = sandbox.judge(&format!("bundle app --judge any {flags}"));
    let sources =
        ["base/src/lib.rs", "middle/src/lib.rs", "src/main.rs"].map(|it| sandbox.read(it));
    let context = format!(
        "seed {seed}, {edition} {flags}\n{}{}{}",
        sources.concat().replace(HELPERS, "\n"),
        bundle.stdout,
        bundle.stderr
    );
    if author.takes_risks && bundle.status == Some(1) {
        print!("seed {seed}: {}", bundle.stderr);
        assert!(
            bundle.stderr.contains("may act differently") && bundle.stderr.contains(", at `"),
            "{context}"
        );
        return false;
    }
    assert_eq!(bundle.status, Some(0), "{context}");
    let printed = sandbox.run_bundle(&bundle.stdout, edition, "");
    assert_eq!(printed.exits(0).stdout, expected, "{context}");
    true
}

#[test]
fn a_random_package_bundles_faithfully_or_is_refused() {
    let range = std::env::var("DIFFERENTIAL_SEEDS").unwrap_or("0..24".into());
    let (first, end) = range.split_once("..").unwrap();
    let seeds = Vec::from_iter(share_of(4, first.parse().unwrap()..end.parse().unwrap()));
    let (bundled, count) = (
        seeds.iter().filter(|&&seed| try_seed(seed)).count(),
        seeds.len(),
    );
    println!("{bundled} of {count} were bundled, and the rest refused");
}
