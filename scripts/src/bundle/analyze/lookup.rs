//! What one name means in one scope: its own items and imports first, then its globs.

use super::program::{Kind, NodeId, Program, ScopeId, Visibility};
use super::resolve::{Found, Namespace, Target, merged};
use crate::bundle::syntax::tokens::Name;

impl Program<'_> {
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
                (&self[node].kind, namespace),
                (Kind::Block, _) | (Kind::Type(_), Namespace::Value)
            )
        };
        let is_certain = |found: &Found| {
            found.node().is_some_and(shadows)
                && !found.nodes().iter().any(|&node| self.is_conditional(node))
        };
        if self[scope].globs.is_empty() || explicit.iter().any(is_certain) {
            return explicit;
        }
        let mut found = Vec::new();
        let closure = self.through_globs(scope, viewer);
        for (index, reached) in closure.reached.iter().enumerate() {
            let mut here = self.lookup_explicit(reached.scope, name, namespace, reached.viewer);
            for source in &reached.other_sources {
                let target = match source.node().map(|node| &self[node].kind) {
                    Some(Kind::Type(variants)) if variants.contains(name) => Target::Associated,
                    None if namespace != Namespace::Macro => Target::Guess,
                    _ => continue,
                };
                here.push(Found::new(target).after(&source.nodes()));
            }
            found.extend(
                here.into_iter()
                    .map(|found| found.after(&closure.routes_to(index))),
            );
        }
        merged(found)
    }

    pub(super) fn lookup_explicit(
        &mut self,
        scope: ScopeId,
        name: &Name,
        namespace: Namespace,
        viewer: ScopeId,
    ) -> Vec<Found> {
        let mut found = Vec::new();
        let is_proc_macro = self.graph[self[scope].krate].target.is_proc_macro();
        for node in self[scope].names.get(name).cloned().unwrap_or_default() {
            match (&self[node].kind, namespace) {
                _ if !self.is_visible(node, viewer) => {}
                (_, Namespace::Macro) if is_proc_macro => {
                    found.push(Found::new(Target::ProcMacro(node)))
                }
                (Kind::Import(_), _) => {
                    found.extend(
                        self.resolve_import(node, namespace)
                            .into_iter()
                            .map(|found| found.after(&[node])),
                    );
                }
                (&Kind::ExternCrate(external), Namespace::Type) => {
                    found.push(self.extern_target(external).after(&[node]))
                }
                (Kind::Module(_) | Kind::Trait(_) | Kind::Alias(_), Namespace::Type)
                | (Kind::Type(_) | Kind::Block, Namespace::Type | Namespace::Value)
                | (Kind::Value, Namespace::Value)
                | (Kind::Macro(_), Namespace::Macro) => found.push(Found::new(Target::Node(node))),
                _ => {}
            }
        }
        if found.is_empty() && self[scope].is_open {
            found.push(Found::new(Target::Guess));
        }
        found
    }

    pub(super) fn is_visible(&self, node: NodeId, viewer: ScopeId) -> bool {
        let owner = self.module_of(self[node].scope);
        match self[node].visibility {
            Visibility::Public => true,
            Visibility::Crate => self[owner].krate == self[viewer].krate,
            Visibility::Module => std::iter::successors(Some(viewer), |&scope| self[scope].outer)
                .any(|scope| scope == owner),
        }
    }
}
