//! What one name means in one scope: its own items and imports first, then its globs.

use super::found::merged;
use super::{Found, Link, Namespace, Resolver, Target};
use crate::index::{Kind, NodeId, ScopeId};
use crate::syntax::tokens::Name;

impl Resolver<'_> {
    pub fn lookup(
        &mut self,
        scope: ScopeId,
        name: &Name,
        namespace: Namespace,
        viewer: ScopeId,
    ) -> Vec<Found> {
        let explicit = self.lookup_explicit(scope, name, namespace, viewer);
        // Only some types are also values, and the names of a block are only guessed.
        let shadows = |node: NodeId| {
            !matches!(
                (&self.index[node].kind, namespace),
                (Kind::Block, _) | (Kind::Type(_), Namespace::Value)
            )
        };
        let is_certain = |found: &Found| {
            found.node().is_some_and(shadows)
                && !found.links().iter().any(
                    |link| matches!(*link, Link::Node(node) if self.index.is_conditional(node)),
                )
        };
        if self.index[scope].globs.is_empty() || explicit.iter().any(is_certain) {
            return explicit;
        }
        let mut found = Vec::new();
        let closure = self.through_globs(scope, viewer);
        for (index, reached) in closure.reached.iter().enumerate() {
            let mut here = self.lookup_explicit(reached.scope, name, namespace, reached.viewer);
            for source in &reached.other_sources {
                let target = match source.node().map(|node| &self.index[node].kind) {
                    Some(Kind::Type(variants)) if variants.contains(name) => Target::Associated,
                    None if namespace != Namespace::Macro => Target::Guess,
                    _ => continue,
                };
                here.push(Found::new(target).after(&source.links()));
            }
            found.extend(
                here.into_iter()
                    .map(|found| found.after(&closure.routes_to(index))),
            );
        }
        merged(found)
    }

    /// What an import names, with the import as a part of the way there.
    pub(super) fn follow_import(&mut self, import: NodeId, namespace: Namespace) -> Vec<Found> {
        let found = self.resolve_import(import, namespace);
        found.into_iter().map(|it| it.through(import)).collect()
    }

    /// Without following globs.
    pub fn lookup_explicit(
        &mut self,
        scope: ScopeId,
        name: &Name,
        namespace: Namespace,
        viewer: ScopeId,
    ) -> Vec<Found> {
        let mut found = Vec::new();
        let is_proc_macro = self.index.graph[self.index[scope].krate]
            .target
            .is_proc_macro();
        for &node in self.index[scope].names.get(name).into_iter().flatten() {
            match (&self.index[node].kind, namespace) {
                _ if !self.index.is_visible(node, viewer) => {}
                (_, Namespace::Macro) if is_proc_macro => {
                    found.push(Found::new(Target::ProcMacro(node)))
                }
                (Kind::Import(_), _) => found.extend(self.follow_import(node, namespace)),
                (&Kind::ExternCrate(external), Namespace::Type) => {
                    found.push(self.extern_target(external).through(node))
                }
                (Kind::Module(_) | Kind::Trait(_) | Kind::Alias(_), Namespace::Type)
                | (Kind::Type(_) | Kind::Block, Namespace::Type | Namespace::Value)
                | (Kind::Value, Namespace::Value)
                | (Kind::Macro(_), Namespace::Macro) => found.push(Found::new(Target::Node(node))),
                _ => {}
            }
        }
        if found.is_empty() && self.index[scope].is_open {
            found.push(Found::new(Target::Guess));
        }
        found
    }
}
