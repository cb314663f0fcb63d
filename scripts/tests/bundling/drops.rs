//! When a temporary is dropped, which differs between editions.

use crate::common::Sandbox;
use crate::editions::{two_crates, with_third_party};

const TO_2021: &str = "--judge cses";
const TO_2024: &str = "--judge library-checker";

const NOISY: &str = r#"
#[derive(Default)]
pub struct Noisy(pub u8);
impl Drop for Noisy { fn drop(&mut self) { print!("<{}>", self.0) } }
pub fn later() -> u8 { print!("later"); 0 }
"#;

fn noisy_program(edition: &str, body: &str) -> Sandbox {
    let listing = format!("//- src/main.rs\n{NOISY}\nfn main() {{ {body}; println!() }}");
    Sandbox::package(edition, &listing)
}

#[test]
fn a_temporary_of_a_block_within_a_statement_is_carried_back_and_refused_forward() {
    for (body, place) in [
        (
            "let _ = ({ Noisy(1).0 }, later())",
            "in `main`, at `Noisy(1)`",
        ),
        (
            "let _ = unsafe { Box::new(Noisy(1)).0 } + later()",
            "at `Box::new(Noisy(1))`",
        ),
        (
            "match { let n = 2; vec![Noisy(n)].len() } { _ => later() }",
            "at `vec![Noisy(n)]`",
        ),
        (
            "macro_rules! m { ($($t:tt)*) => {{ $($t)* }} } let _ = m!(Noisy(1).0) + later()",
            "at `Noisy(1)`",
        ),
        (
            "macro_rules! sum { ($($e:expr),*) => {{ $($e +)* 0 }} } macro_rules! outer { () => { sum!(Noisy(1).0) } }
            let _first = outer!(); let _ = outer!() + later()",
            "at `Noisy(1)`",
        ),
        (
            "fn f<T: Default>() { let _ = ({ size_of_val(&T::default()) }, later()); } f::<Noisy>()",
            "in `f`",
        ),
        (
            "fn make() -> Box<dyn Send> { Box::new(Noisy(1)) } let _ = ({ size_of_val(&make()) }, later())",
            "at `make()`",
        ),
        (
            "use std::io::*; let _ = ({ BufWriter::new(stdout()).write(b\"a\").unwrap() }, later())",
            "at `BufWriter::new",
        ),
    ] {
        noisy_program("2024", body).bundles_faithfully("app", TO_2021, "2021", "");
        let run = noisy_program("2021", body).judge(&format!("bundle app {TO_2024}"));
        run.exits(1).says(place);
    }
}

#[test]
fn a_block_whose_temporary_nobody_could_miss_is_no_obstacle() {
    let body = r#"
        macro_rules! line { () => {{ std::io::stdin().lock().lines().count() }} }
        macro_rules! sum { ({ $a:literal + $b:literal }) => {{ u8::max($a, $b) }} }
        macro_rules! log { () => {{ #![allow(unused)] eprint!("") }} }
        log!();
        macro_rules! put { ($n:expr) => {{ Noisy($n).0 }} }
        macro_rules! forward { ($n:expr) => { put!($n) } }
        fn generic(_: &impl Send) -> usize { 1 + line!() }
        put!(5);
        let sixth = forward!(6);
        if sixth > 0 { put!(7) } else { forward!(8) };
        generic(&Noisy(9));
        use std::io::BufRead;
        const fn twice(n: u8) -> u8 { 1 + { n.pow(2) } }
        let _kept = Noisy(0);
        let first = { Noisy(1).0 };
        let second = if first > 0 { Noisy(2).0 } else { 0 } + later();
        let third = (|| { Noisy(3).0 })() + { let n = Noisy(4).0; n } + later();
        print!("{} {}", line!() + { vec![first].len() }, twice(second) + third + sum!({ 1 + 2 }))"#;
    noisy_program("2021", body).bundles_faithfully("app", TO_2024, "2024", "");
    noisy_program("2024", body).bundles_faithfully("app", TO_2021, "2021", "");
}

#[test]
fn an_older_macro_is_checked_with_its_callers_temporaries() {
    let program = |argument: &str| {
        let listing = format!(
            "//- src/main.rs
            use dep::*;
            fn digits(text: &str) -> impl Iterator<Item = u8> {{ text.bytes() }}
            fn main() {{
                let _ = match 1 {{ n if n > 5 => 0, _ => if let Some(a) = Some(1) && {{ a > 0 }} && if a > 0 {{ true }} else {{ false }} {{ a }} else {{ 2 }} }};
                if let Some(&&n) = [&1u8].first() && n > 0 && let Some(m) = digits(\"1\").next() {{
                    print!(\"{{}}\", value!({argument}) + m + later());
                }}
                drop(Noisy(0));
            }}
            //- dep/src/lib.rs
            {NOISY} #[macro_export] macro_rules! value {{ ($e:expr) => {{{{ $e }}}} }}"
        );
        two_crates("2024", "2021", &listing.replace("            //-", "//-"))
    };
    program("n.pow(2)").bundles_faithfully("app", "", "2024", "");
    let run = program("Noisy(1).0").judge("bundle app");
    run.exits(1).says("in `main`, at `Noisy(1)`");
}

#[test]
fn a_guard_from_a_function_is_freed_at_the_end_of_its_block() {
    let body = |rest: &str| {
        format!(
            "let cell = std::cell::RefCell::new(vec![1]);
            let items = || cell.borrow_mut();
            print!(\"{{}} {{}}\", {{ items().len() }}, {rest})"
        )
    };
    let tries = body("cell.try_borrow().is_ok()");
    for body in [&tries, &body("items().len()")] {
        noisy_program("2024", body).bundles_faithfully("app", TO_2021, "2021", "");
    }
    noisy_program("2021", &body("1")).bundles_faithfully("app", TO_2024, "2024", "");
    let run = noisy_program("2021", &tries).judge(&format!("bundle app {TO_2024}"));
    run.exits(1).says("in `main`, at `items()`");
}

#[test]
fn code_that_counts_an_rcs_owners_sees_the_same_count_or_is_refused() {
    let program = |edition, rest: &str| {
        let listing = format!(
            "//- src/main.rs
            use std::rc::Rc;
            fn main() {{ let text = Rc::new(String::new()); let count = || Rc::strong_count(&text); {rest}; }}"
        );
        Sandbox::package(edition, &listing)
    };
    let choice = "if let Some(_) = text.clone().get(1..) {} else { print!(\"{}\", count()) }";
    let block = "print!(\"{}\", { text.clone().len() } + count())";
    for rest in [choice, block] {
        program("2024", rest).bundles_faithfully("app", TO_2021, "2021", "");
    }
    for rest in [choice, &block.replace(".clone()", "")] {
        program("2021", rest).bundles_faithfully("app", TO_2024, "2024", "");
    }
    let run = program("2021", block).judge(&format!("bundle app {TO_2024}"));
    run.exits(1).says("at `text.clone().len()`");
}

#[test]
fn a_guard_is_freed_at_the_end_of_a_macro_whatever_its_syntax() {
    let body = r#"
        macro_rules! next { ($cell:expr, $type:ty) => {{ $cell.borrow_mut().pop().unwrap() as $type }} }
        macro_rules! apply { ($a:expr, $operator:tt, $b:expr) => {{ $a $operator $b }} }
        let cell = std::cell::RefCell::new(vec![1, 2, 3]);
        print!("{:?}", (apply!(cell.borrow()[0], +, 1), next!(cell, u8), next!(cell, u64)))"#;
    noisy_program("2024", body).bundles_faithfully("app", TO_2021, "2021", "");
}

#[test]
fn a_guard_is_held_as_long_as_in_its_own_edition() {
    let either = r#"
//- src/main.rs
use std::{cell::RefCell, sync::Mutex};
fn is_held(cell: &RefCell<Vec<u8>>) -> bool {
    if cell.borrow().len() > 5 { false } else if let Some(_) = cell.borrow().get(3) { false } else { cell.try_borrow_mut().is_err() }
}
fn main() {
    let lock = Mutex::new(vec![1]);
    if let Some(n) = lock.lock().unwrap().get(3) { print!("{n}") } else { print!("{}", lock.try_lock().is_err()) }
    println!(" {}", is_held(&RefCell::default()));
}
"#;
    Sandbox::package("2021", either).bundles_faithfully(
        "app",
        "--judge library-checker",
        "2024",
        "",
    );
    Sandbox::package("2024", either).bundles_faithfully("app", "--judge cses", "2021", "");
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
fn a_macros_buffer_is_refused_if_its_caller_cannot_be_checked() {
    let listing = r#"
//- src/main.rs
fn main() { let _: Vec<u8> = Box::<[u8]>::from([1]).into_iter().collect(); let _ = (dep::put!(), print!("b")); }
//- dep/src/lib.rs
#[macro_export]
macro_rules! put { () => {{ use std::io::*; BufWriter::new(stdout()).write(b"a").unwrap() }} }
"#;
    let run = two_crates("2024", "2021", listing).judge("bundle app");
    run.exits(1).says("could not check");
}

#[test]
fn destructors_are_found_by_their_tokens() {
    let library = "pub fn last<T: Default>(_: &T) -> usize { let _kept = T::default(); size_of_val(&T::default()) }";
    let bundle = |rest: &str| {
        let main = format!("#[derive(Default)] struct A;\nfn main() {{ dep::last(&A); }}\n{rest}");
        let sandbox = with_third_party("2024", "2021", &main, library);
        sandbox.judge("bundle app")
    };
    bundle("impl Drop\nfor A { fn drop(&mut self) {} }")
        .exits(1)
        .says("may act differently");
    bundle("// No Drop for A.").exits(0);
    bundle("struct Other; impl Drop for Other { fn drop(&mut self) {} }").exits(0);
}

#[test]
fn a_new_order_of_drops_is_refused_where_it_can_show() {
    let bundle = |main: &str| {
        let listing = format!(
            "//- src/main.rs
            struct Noisy(u8);
            impl Drop for Noisy {{ fn drop(&mut self) {{ println!(\"{{}}\", self.0) }} }}
            fn both() -> u8 {{ let _first = Noisy(1); Noisy(2).0 }}
            fn one<T: Default>() -> usize {{ let _first = Noisy(1); size_of_val(&T::default()) }}
            fn main() {{ {main}; }}"
        );
        Sandbox::package("2021", &listing).judge("bundle app --judge library-checker")
    };
    bundle("both()").exits(1).says("in `both`, at `Noisy(2)`");
    bundle("one::<String>()").exits(0);
}
