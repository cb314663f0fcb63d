use super::*;
use crate::fixture::{Fixture, path_of};
use crate::index::Kind;

/// The functions and types of the crate `lib` that stay.
fn kept(main: &str, library: &str, pruning: Pruning) -> Vec<String> {
    let fixture = Fixture::new(&format!(
        "//- app\nfn main() {{ {main} }}\n//- lib\n{library}"
    ));
    let (index, reach) = reach(&fixture, pruning);
    let is_listed = |&node: &NodeId| {
        reach.is_live(node)
            && matches!(
                index[node].kind,
                Kind::Value | Kind::Type(_) | Kind::Member { .. }
            )
    };
    let paths = index
        .node_ids()
        .filter(is_listed)
        .map(|node| path_of(&index, node));
    paths
        .filter_map(|path| Some(path.strip_prefix("lib::")?.to_owned()))
        .collect()
}

#[test]
fn a_method_needs_its_name_and_its_type_unless_pruning_is_less() {
    let library = "pub struct A; impl A { pub fn f(self) {} pub fn g(self) {} }
        pub struct B; impl B { pub fn f(self) {} }";
    let with = |pruning| kept("lib::A.f()", library, pruning);
    assert_eq!(with(Pruning::Full), ["A", "A::f"]);
    assert_eq!(
        with(Pruning::WholeCrates),
        ["A", "A::f", "A::g", "B", "B::f"]
    );
}

#[test]
fn an_impl_in_a_function_keeps_it_only_if_it_applies_outside() {
    let library = "pub fn used() {} pub struct A;
        fn inward() { struct Local; impl Drop for Local { fn drop(&mut self) {} } }
        fn outward() { impl Drop for A { fn drop(&mut self) {} } }
        fn no_impl(_: &[impl Ord]) -> impl Ord { 0 }";
    assert_eq!(
        kept("lib::used()", library, Pruning::Full),
        ["used", "A", "outward"]
    );
}

#[test]
fn an_impl_with_a_rival_needs_its_arguments_too() {
    let library = "pub struct A; pub struct Never;
        impl AsRef<u8> for A { fn as_ref(&self) -> &u8 { &0 } }
        impl AsRef<Never> for A { fn as_ref(&self) -> &Never { &Never } }";
    assert_eq!(kept("lib::A;", library, Pruning::Full), ["A", "A::as_ref"]);
}

#[test]
fn a_macro_among_members_keeps_nothing_while_its_type_is_unused() {
    let library = "pub fn used() {} fn other() {} struct A;
        macro_rules! method { ($f:ident) => { fn $f() { $f() } } }
        macro_rules! all { ($($f:ident)*) => { impl A { #![allow(unused)] $(method! { $f })* } } }
        all! { used other }";
    assert_eq!(kept("lib::used()", library, Pruning::Full), ["used"]);
}

#[test]
fn a_crate_that_nothing_names_is_never_read() {
    let fixture = Fixture::new("//- app\nfn main() { a::f() }\n//- a\npub fn f() {}\n//- b\n");
    reach(&fixture, Pruning::Full);
    assert_eq!(*fixture.loaded.borrow(), ["app", "a"]);
}

/// Each level names its argument twice, so reading every copy would take 2^depth steps.
fn obstacles_at(depth: usize, attribute: &str) -> Vec<String> {
    let calls = format!("{}0{}", "twice!(".repeat(depth), ")".repeat(depth));
    let listing = format!(
        "//- app\n{attribute} macro_rules! twice {{ ($e:expr) => {{ $e + $e }} }} fn main() {{ {calls} }}"
    );
    let reading = move || Vec::from_iter(reach(&Fixture::new(&listing), Pruning::Full).1.obstacles);
    let thread = std::thread::Builder::new()
        .stack_size(1 << 28)
        .spawn(reading);
    thread.unwrap().join().unwrap()
}

#[test]
fn macro_calls_may_nest_up_to_a_limit() {
    assert!(obstacles_at(100, "").is_empty());
    assert_eq!(
        obstacles_at(600, ""),
        ["app nests macro calls more than 512 deep"]
    );
    assert!(obstacles_at(600, "#![recursion_limit = \"1024\"]").is_empty());
}
