//! Macro calls: which definitions they may mean, and what those expand to.

use super::index::split_attributes;
use super::program::{Kind, MacroId, NodeId, Program, ScopeId};
use super::resolve::{Found, Path};
use crate::bundle::macro_rules::{self, Expansion, Unsure};
use crate::bundle::syntax::tokens::{Token, contains_word, to_stream};
use std::rc::Rc;

/// rustc's own limit is 128, unless a crate raises it.
pub const MAX_DEPTH: usize = 512;

/// Stops recursive calls that multiply, because each may mean several definitions.
const MAX_PENDING: usize = 5000;

pub struct Call {
    pub found: Vec<Found>,
    /// One for each definition: `cfg` or shadowing may leave several in question.
    pub expansions: Vec<(MacroId, Result<Expansion, Unsure>)>,
}

impl Program<'_> {
    pub(super) fn expand(
        &mut self,
        scope: ScopeId,
        site: NodeId,
        path: &Path,
        arguments: &[Token],
    ) -> Call {
        let found = self.resolve_macro(scope, path, site);
        let definition = |found: &Found| match self[found.node()?].kind {
            Kind::Macro(id) => Some(id),
            _ => None,
        };
        let mut definitions: Vec<_> = found.iter().filter_map(definition).collect();
        definitions.sort();
        definitions.dedup();
        let expand = |id: MacroId| {
            let edition = self.graph[self.crate_of(self[id].node)].edition();
            (id, macro_rules::expand(&self[id].arms, arguments, edition))
        };
        Call {
            expansions: definitions.into_iter().map(expand).collect(),
            found,
        }
    }

    /// Replaces each macro call in item position by the items it makes. A call that we cannot
    /// expand stays opaque.
    pub(super) fn expand_pending_calls(&mut self) {
        for _ in 0..MAX_DEPTH {
            if self.pending_calls.len() > MAX_PENDING {
                break;
            }
            let mut changed = None;
            for node in std::mem::take(&mut self.pending_calls) {
                // A failed call is tried again, as a later expansion may define its macro.
                match self.expand_item(node) {
                    Some(()) => changed = Some(self.crate_of(node)),
                    None => self.pending_calls.push(node),
                }
            }
            let Some(krate) = changed else { break };
            self.forget_imports_of(krate);
        }
        for node in std::mem::take(&mut self.pending_calls) {
            let scope = self[node].scope;
            self[scope].is_open |= !contains_word(&self[node].tokens, "compile_error");
        }
    }

    fn expand_item(&mut self, node: NodeId) -> Option<()> {
        let (tokens, scope) = (self[node].tokens.clone(), self[node].scope);
        let (_, tokens) = split_attributes(&tokens);
        let (path, length) = Path::starting(tokens)?;
        let call = self.expand(scope, node, &path, tokens.get(length + 1)?.inside()?);
        let mut items = Vec::new();
        call.expansions.first()?;
        for (_, expansion) in &call.expansions {
            items.extend(
                syn::parse2::<syn::File>(to_stream(&expansion.as_ref().ok()?.tokens))
                    .ok()?
                    .items,
            );
        }
        self[node].kind = Kind::Call(Rc::new(call));
        self.index_items(items, scope, node, false);
        Some(())
    }
}
