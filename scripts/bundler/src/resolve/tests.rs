use super::{Memo, Namespace, Resolver, Target};
use crate::fixture::{Fixture, path_of};
use crate::graph::{CrateId, SOLUTION};
use crate::index::{Index, Indexer};
use crate::load::Loader;
use crate::syntax::path::Path;
use crate::syntax::tokens::lex;

fn index_of(fixture: &Fixture, crates: impl IntoIterator<Item = CrateId>) -> Index<'_> {
    let mut index = Index::new(fixture.graph());
    for id in crates {
        Indexer::new(&mut index).add_crate(id, fixture.load(id));
    }
    index
}

fn path(text: &str) -> Path {
    Path::starting(&lex(text).unwrap()).unwrap().0
}

/// What a path may mean at the solution's root.
fn meanings(listing: &str, text: &str, namespace: Namespace) -> Vec<String> {
    let fixture = Fixture::new(listing);
    let index = index_of(&fixture, fixture.graph().ids());
    let found = Resolver::new(&index, &mut Memo::default()).resolve(
        index[SOLUTION].root,
        &path(text),
        namespace,
    );
    let describe = |target| match target {
        Target::Node(node) => path_of(&index, node),
        other => format!("{other:?}"),
    };
    found
        .into_iter()
        .map(|found| describe(found.target))
        .collect()
}

#[test]
fn renames_and_globs_lead_to_the_definition() {
    let listing = "//- app\nuse lib::prelude::*;
        //- lib\npub mod prelude { pub use crate::a::b as c; } mod a { pub fn b() {} }";
    assert_eq!(meanings(listing, "c", Namespace::Value), ["lib::a::b"]);
    assert!(meanings(listing, "c", Namespace::Type).is_empty());
}

#[test]
fn an_item_shadows_a_glob_unless_it_may_be_absent() {
    let listing = "//- app\nuse lib::*; fn a() {} #[cfg(unix)] fn b() {}
        //- lib\npub fn a() {} pub fn b() {} fn private() {}";
    assert_eq!(meanings(listing, "a", Namespace::Value), ["app::a"]);
    assert_eq!(
        meanings(listing, "b", Namespace::Value),
        ["app::b", "lib::b"]
    );
    assert!(meanings(listing, "private", Namespace::Value).is_empty());
}

#[test]
fn globs_may_import_each_other() {
    let listing =
        "//- app\nmod a { pub use crate::b::*; } mod b { pub use crate::a::*; pub struct C; }";
    assert_eq!(meanings(listing, "a::C", Namespace::Type), ["app::b::C"]);
    assert!(meanings(listing, "a::D", Namespace::Type).is_empty());
}

#[test]
fn a_crate_that_the_index_lacks_is_reported_and_not_loaded() {
    let fixture = Fixture::new("//- app\n//- lib\npub fn a() {}");
    let (index, mut memo) = (index_of(&fixture, [SOLUTION]), Memo::default());
    let mut resolver = Resolver::new(&index, &mut memo);
    resolver.resolve(index[SOLUTION].root, &path("lib::a"), Namespace::Value);
    assert_eq!(resolver.missing(), Some(CrateId(1)));
    assert_eq!(*fixture.loaded.borrow(), ["app"]);
}
