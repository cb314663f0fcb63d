//! Which module each crate becomes.

use crate::graph::{CrateId, Role, SOLUTION};
use crate::index::{Extern, Kind, NodeId};
use crate::reach::Reach;
use crate::resolve::{Namespace, Resolver, Target};
use crate::syntax::tokens::{Name, contains_word};
use std::collections::BTreeMap;

pub struct Layout {
    /// The inlined crates.
    pub modules: BTreeMap<CrateId, String>,
    provided: BTreeMap<CrateId, String>,
    /// Whether some `pub use` names a macro, which is no longer public outside the file.
    pub reexports_macros: bool,
}

impl Layout {
    pub fn new(resolver: &mut Resolver, reach: &Reach) -> Self {
        let (index, graph) = (resolver.index, resolver.index.graph);
        let provided = graph
            .ids()
            .filter(|&id| graph[id].role == Role::Provided)
            .map(|id| (id, graph[id].name()));
        let mut layout = Self {
            modules: BTreeMap::new(),
            provided: provided.collect(),
            reexports_macros: false,
        };
        for id in index.crate_ids() {
            if matches!(graph[id].role, Role::Library | Role::ThirdParty)
                && reach.is_live(index.root_node(id))
                && !graph[id].target.is_proc_macro()
            {
                let own_name = graph[SOLUTION].name_for(id).cloned();
                let plain = own_name.unwrap_or_else(|| graph[id].name());
                let mut names = std::iter::once(plain.clone())
                    .chain((1..).map(|number| format!("{plain}_{number}")));
                let name = names
                    .find(|name| layout.is_free(resolver, name, id))
                    .expect("names never run out");
                layout.modules.insert(id, name);
            }
        }
        let mut imports = index.node_ids().filter(|&node| reach.is_live(node));
        layout.reexports_macros = imports.any(|node| reexports_a_macro(resolver, node));
        layout
    }

    /// Whether a module of this name at the root leaves the solution's meaning as it is.
    fn is_free(&self, resolver: &mut Resolver, name: &str, id: CrateId) -> bool {
        let mut taken = self.modules.values().chain(self.provided.values());
        if taken.any(|taken| taken == name) {
            return false;
        }
        let (solution, name) = (&resolver.index[SOLUTION], Name::from(name));
        if solution.externs.get(&name) != Some(&Extern::Crate(id)) {
            return !contains_word(&solution.source.tokens, &name)
                && !solution.externs.contains_key(&name);
        }
        let root = solution.root;
        resolver
            .lookup(root, &name, Namespace::Type, root)
            .iter()
            .all(|found| found.target == Target::Guess)
    }

    /// The path to a crate from anywhere in the bundle. `None` if it is not there.
    pub fn path_to(&self, external: Extern) -> Option<String> {
        match external {
            // All of `alloc` is in `std`, which needs no `extern crate` at the root.
            Extern::Sysroot("alloc") => Some("::std".into()),
            Extern::Sysroot(name) => Some(format!("::{name}")),
            Extern::Crate(SOLUTION) => Some("crate".into()),
            Extern::Crate(id) => match self.modules.get(&id) {
                Some(module) => Some(format!("crate::{module}")),
                None => self.provided.get(&id).map(|name| format!("::{name}")),
            },
        }
    }
}

fn reexports_a_macro(resolver: &mut Resolver, node: NodeId) -> bool {
    matches!(resolver.index[node].kind, Kind::Import(_))
        && resolver.index.is_public(node)
        && resolver
            .resolve_import(node, Namespace::Macro)
            .iter()
            .any(|found| found.node().is_some())
}
