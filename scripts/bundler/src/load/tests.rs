use super::flatten::flatten_text;
use super::includes::Environment;
use super::job::Job;
use super::*;
use crate::fixture::Fixture;
use crate::graph::SOLUTION;
use crate::syntax::minify::minify;

/// A crate of one file, with the feature `on` and the dependency `dep`, as it is loaded.
fn loaded(edition: &str, code: &str) -> String {
    let fixture = Fixture::new(&format!("//- app {edition}\n//- dep\n"));
    let job = Job {
        graph: fixture.graph(),
        id: SOLUTION,
        config: &Config {
            features: ["on".into()].into(),
            ..Config::default()
        },
        keep_docs: false,
        expander: None,
        environment: Environment {
            krate: &fixture.graph()[SOLUTION],
            script: None,
            target: &[].into(),
        },
    };
    minify(&flatten_text(&job, code).unwrap(), &[].into()).unwrap()
}

#[track_caller]
fn check(edition: &str, cases: &[[&str; 2]]) {
    for [code, expected] in cases {
        assert_eq!(loaded(edition, code), minify(expected, &[].into()).unwrap());
    }
}

#[test]
fn cfg_is_decided_unless_it_depends_on_the_target() {
    #[rustfmt::skip]
    check("2021", &[
        [r#"#[cfg(feature = "on")] fn a() {} #[cfg(feature = "off")] fn b() {}"#, "fn a() {}"],
        ["#[cfg(unix)] fn a() {} #[test] fn b() {}", "#[cfg(unix)] fn a() {}"],
        [r#"#[cfg_attr(feature = "on", derive(Debug))] struct A;"#, "#[derive(Debug)] struct A;"],
        ["cfg_if! { if #[cfg(test)] { fn a() {} } else { fn b() {} } }", "fn b() {}"],
    ]);
}

#[test]
fn a_tuple_that_loses_elements_stays_a_tuple() {
    #[rustfmt::skip]
    check("2021", &[
        ["const A: T = (#[cfg(test)] 1, 2);", "const A: T = (2,);"],
        ["const A: T = (1, #[cfg(test)] 2);", "const A: T = (1,);"],
        ["const A: T = (#[cfg(test)] 1, #[cfg(test)] 2);", "const A: T = ();"],
    ]);
}

#[test]
fn cfg_select_becomes_its_arm_unless_it_depends_on_the_target() {
    #[rustfmt::skip]
    check("2021", &[
        [r#"cfg_select! { test => { fn a() {} } feature = "on" => { fn b() {} } }"#, "fn b() {}"],
        ["const A: T = 2 * std::cfg_select! { test => f::<A, B>(), _ => 1 + 2, };", "const A: T = 2 * (1 + 2);"],
        ["fn f() { cfg_select! { _ => { let x = 1; } } g(x) }", "fn f() { let x = 1; g(x) }"],
        ["type A = cfg_select! { unix => u8, _ => u16 };", "type A = cfg_select! { unix => u8, _ => u16 };"],
    ]);
}

#[test]
fn edition_2015_becomes_2018() {
    #[rustfmt::skip]
    check("2015", &[
        ["use a::b; use {c, std::d, dep::e};", "use crate::a::b; use {crate::c, std::d, ::dep::e};"],
        ["use self::a; use super::b; use ::*;", "use self::a; use super::b; use crate::*;"],
        ["fn f() { ::a(); ::dep::b(); <T>::c(); x > ::D; }", "fn f() { crate::a(); ::dep::b(); <T>::c(); x > crate::D; }"],
        ["pub(in a) fn async(dyn: &dyn T) { try!(x) }", "pub(in crate::a) fn r#async(r#dyn: &dyn T) { r#try!(x) }"],
        ["trait T { fn f(&self, u8, Map<A, B>, c: C); }", "trait T { fn f(&self, _: u8, _: Map<A, B>, c: C); }"],
        ["type A = Box<Fn(u8)>;", "type A = Box<dyn Fn(u8)>;"],
    ]);
}
