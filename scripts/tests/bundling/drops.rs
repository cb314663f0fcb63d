//! When a temporary is dropped, which differs between editions.

use crate::common::Sandbox;
use crate::editions::{two_crates, with_third_party};

const TO_2021: &str = "--judge cses";
const TO_2024: &str = "--judge library-checker";

fn program(edition: &str, body: &str) -> Sandbox {
    let listing = format!("//- src/main.rs\nfn main() {{ {body}; println!() }}");
    Sandbox::package(edition, &listing)
}

#[test]
fn code_that_can_tell_when_a_value_is_dropped_stays_in_its_edition() {
    let dropping =
        |body| format!("struct A; impl Drop for A {{ fn drop(&mut self) {{ {body} }} }} A");
    let destructor = "in `drop`, at `Drop for A`";
    for (body, place) in [
        (dropping("print!(\"a\")"), destructor),
        ("fn say() { println!() } fn log() { say() }".to_owned() + &dropping("log()"), destructor),
        ("static mut N: u8 = 0;".to_owned() + &dropping("unsafe { N += 1 }"), destructor),
        (dropping("std::cell::Cell::new(0).set(1)"), destructor),
        ("std::cell::RefCell::new(0).try_borrow().unwrap()".into(), "in `main`, at `try_borrow`"),
        ("use std::rc::Rc; Rc::get_mut(&mut Rc::new(0))".into(), "at `get_mut`"),
        (
            "use std::io::*; let _ = ({ BufWriter::new(stdout()).write(b\"a\").unwrap() }, print!(\"b\"))".into(),
            "at `BufWriter`",
        ),
    ] {
        for (own, judge, other) in [("2021", TO_2024, "2024"), ("2024", TO_2021, "2021")] {
            let run = program(own, &body).judge(&format!("bundle app --no-check {judge}"));
            run.exits(1).says(place).says(&format!("edition {other}; move app to that edition"));
        }
    }
    program("2024", &dropping("print!(\"a\")")).bundles_faithfully("app", TO_2024, "2024", "");
}

#[test]
fn the_destructors_of_real_libraries_are_no_obstacle() {
    let body = r#"
        use std::io::{BufWriter, Write, stdout};
        struct Output(Vec<u8>);
        impl Output { fn flush(&mut self) { stdout().write_all(&self.0).unwrap() } }
        impl Drop for Output { fn drop(&mut self) { self.flush() } }
        struct Entry<'a>(&'a mut [u8; 2]);
        impl Drop for Entry<'_> { fn drop(&mut self) { self.0[1] = self.0[0] } }
        struct Timer;
        impl Drop for Timer { fn drop(&mut self) { eprintln!("done") } }
        fn never_called(cell: std::cell::RefCell<u8>) -> bool { cell.try_borrow().is_ok() }
        fn show(out: &mut impl Write, n: u8) { write!(out, "{n}").unwrap() }
        let (_timer, mut out, mut pair) = (Timer, Output(Vec::new()), [1, 2]);
        out.0.push(b'a');
        let first = { Entry(&mut pair).0[0] };
        if first > 0 { show(&mut BufWriter::new(stdout()), pair[1]) }"#;
    program("2021", body).bundles_faithfully("app", TO_2024, "2024", "");
    program("2024", body).bundles_faithfully("app", TO_2021, "2021", "");
}

#[test]
fn a_guard_from_a_function_is_freed_at_the_end_of_its_block() {
    let body = "let cell = std::cell::RefCell::new(vec![1]);
        let items = || cell.borrow_mut();
        print!(\"{} {}\", { items().len() }, items().len())";
    program("2024", body).bundles_faithfully("app", TO_2021, "2021", "");
}

#[test]
fn a_guard_is_freed_at_the_end_of_a_macro_whatever_its_syntax() {
    let body = r#"
        macro_rules! next { ($cell:expr, $type:ty) => {{ $cell.borrow_mut().pop().unwrap() as $type }} }
        macro_rules! apply { ($a:expr, $operator:tt, $b:expr) => {{ $a $operator $b }} }
        let cell = std::cell::RefCell::new(vec![1, 2, 3]);
        print!("{:?}", (apply!(cell.borrow()[0], +, 1), next!(cell, u8), next!(cell, u64)))"#;
    program("2024", body).bundles_faithfully("app", TO_2021, "2021", "");
}

#[test]
fn a_guard_is_freed_as_early_as_in_edition_2024() {
    let newer = r#"
//- src/main.rs
use std::{cell::RefCell, collections::HashMap};
macro_rules! get { ($cell:expr, $($at:expr),*) => {{ let mut at = 0; $(at += $at;)* $cell.borrow()[at] }} }
fn fibonacci(known: &RefCell<HashMap<u64, u64>>, n: u64) -> u64 {
    if let Some(&value) = known.borrow().get(&n) { value } else {
        let value = if n < 2 { 1 } else { fibonacci(known, n - 1) + fibonacci(known, n - 2) };
        known.borrow_mut().insert(n, value);
        value
    }
}
fn length() -> usize { let cell = RefCell::new(vec![1]); for n in 0..2 { cell.borrow_mut().push(n) } cell.borrow().len() }
fn main() {
    let cell = RefCell::new(vec![0, 2]);
    cell.borrow_mut()[0] = get!(cell, 1) + 1;
    match { cell.borrow().len() } { 2 => cell.borrow_mut().push(4), _ => {} }
    println!("{cell:?} {} {}", fibonacci(&RefCell::default(), 5), length());
}
"#;
    Sandbox::package("2024", newer).bundles_faithfully("app", "--judge cses", "2021", "");
}

#[test]
fn what_the_lints_cannot_look_at_is_refused_if_a_destructor_could_tell() {
    let listing = r#"
//- src/main.rs
struct Noisy(String);
impl Drop for Noisy { fn drop(&mut self) { print!("{}", self.0) } }
fn main() { let pair = (Noisy("a".into()), Noisy("b".into())); { let _keeps = move || drop(pair.0); } print!("{}", dep::get()) }
//- dep/src/lib.rs
pub fn get() -> u8 { macro_rules! m { ($p:pat) => { 1 } } m!(1 | 2) }
"#;
    two_crates("2018", "2021", listing)
        .judge("bundle app")
        .exits(1)
        .says("could not check");
    two_crates("2018", "2021", &listing.replace("impl Drop for", "impl"))
        .judge("bundle app")
        .exits(0);
}

#[test]
fn someone_elses_crate_is_refused_only_if_a_destructor_could_tell() {
    let library = "pub fn last<T: Default>(_: &T) -> usize { let _kept = T::default(); size_of_val(&T::default()) }";
    let bundle = |rest: &str| {
        let main = format!("#[derive(Default)] struct A;\nfn main() {{ dep::last(&A); }}\n{rest}");
        let sandbox = with_third_party("2024", "2021", &main, library);
        sandbox.judge("bundle app")
    };
    bundle("impl Drop\nfor A { fn drop(&mut self) { println!() } }")
        .exits(1)
        .says("in `last`");
    bundle("impl Drop for A { fn drop(&mut self) {} } // println!()").exits(0);
}
