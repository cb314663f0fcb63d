use super::*;
use crate::fixture::{Fixture, path_of};
use crate::graph::SOLUTION;
use crate::load::Loader;

fn with_index(code: &str, inspect: impl FnOnce(&Index, &[NodeId])) {
    let fixture = Fixture::new(&format!("//- app\n{code}"));
    let mut index = Index::new(fixture.graph());
    let mut indexer = Indexer::new(&mut index);
    indexer.add_crate(SOLUTION, fixture.load(SOLUTION));
    let calls = indexer.calls;
    inspect(&index, &calls);
}

fn find(index: &Index, path: &str) -> NodeId {
    let mut named = index.node_ids().filter(|&node| index[node].name.is_some());
    named
        .find(|&node| path_of(index, node) == path)
        .expect(path)
}

#[test]
fn items_know_their_holders_and_their_text() {
    let code = "mod a { pub struct B; impl B { #[inline] fn c() {} } use x::{y as z, w}; }";
    with_index(code, |index, _| {
        let text_of = |path| {
            index[find(index, path)]
                .place
                .clone()
                .map(|place| &code[place])
        };
        assert_eq!(text_of("app::a::B"), Some("pub struct B;"));
        assert_eq!(text_of("app::a::B::c"), Some("#[inline] fn c() {}"));
        let Kind::Import(path) = &index[find(index, "app::a::z")].kind else {
            panic!("not an import");
        };
        assert_eq!(path.segments.join("::"), "x::y");
    });
}

#[test]
fn a_private_item_is_visible_from_its_module_inward() {
    with_index(
        "mod a { fn b() {} pub(crate) fn c() {} mod d {} }",
        |index, _| {
            let inside = index.module_scope(find(index, "app::a::d")).unwrap();
            let sees = |viewer, path| index.is_visible(find(index, path), viewer);
            assert!(sees(inside, "app::a::b") && sees(index[SOLUTION].root, "app::a::c"));
            assert!(!sees(index[SOLUTION].root, "app::a::b"));
        },
    );
}

#[test]
fn a_condition_covers_all_that_its_item_holds() {
    with_index("#[cfg(unix)] mod a { fn b() {} } fn c() {}", |index, _| {
        assert!(index.is_conditional(find(index, "app::a::b")));
        assert!(!index.is_conditional(find(index, "app::c")));
    });
}

#[test]
fn macro_calls_are_handed_back_unexpanded() {
    with_index(
        "macro_rules! m { () => { struct A; } } m!();",
        |index, calls| {
            assert!(matches!(calls, &[call] if matches!(index[call].kind, Kind::Opaque)));
            assert_eq!(index.macros_named("m").count(), 1);
        },
    );
}
