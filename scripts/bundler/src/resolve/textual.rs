//! The textual scope of `macro_rules!`: from the definition to the end of its module, and on
//! through each `#[macro_use]` module around that.

use super::Resolver;
use crate::index::{Kind, NodeId};
use crate::syntax::tokens::{Name, contains_word, split_attributes, word_at};

impl Resolver<'_> {
    /// The definitions that `name!` may mean at `site`, the latest first. One that is certain
    /// shadows all before it.
    pub(super) fn textual_macros(&self, name: &Name, site: NodeId) -> Vec<NodeId> {
        let all = self.index[self.index.crate_of(site)]
            .textual_macros
            .get(name)
            .into_iter()
            .flatten();
        let is_in_scope = |&definition: &NodeId| {
            self.position(definition) < self.position(site)
                && self
                    .index
                    .outward(site)
                    .any(|around| Some(around) == self.extent(definition))
        };
        let mut visible: Vec<_> = all.copied().filter(is_in_scope).collect();
        visible.sort_by_cached_key(|&definition| std::cmp::Reverse(self.position(definition)));
        let certain = visible
            .iter()
            .position(|&definition| !self.index.is_conditional(definition));
        visible.truncate(certain.map_or(usize::MAX, |last| last + 1));
        visible
    }

    /// Orders nodes as the text does. Ids do so only within one file or one expansion.
    fn position(&self, node: NodeId) -> Vec<NodeId> {
        let is_read_later = |&around: &NodeId| {
            around == node
                || !matches!(
                    self.index[around].kind,
                    Kind::Module(_) | Kind::Trait(_) | Kind::Impl(_) | Kind::Use
                )
        };
        let mut position: Vec<_> = self.index.outward(node).filter(is_read_later).collect();
        position.reverse();
        position
    }

    /// The module with whose end the definition goes out of scope.
    fn extent(&self, definition: NodeId) -> Option<NodeId> {
        self.index.outward(definition).find(|&around| {
            let (outer, rest) = split_attributes(&self.index[around].tokens);
            // What is left of a module's body are its inner attributes.
            let passes_on = outer
                .iter()
                .any(|attribute| word_at(attribute, 0) == "macro_use")
                || contains_word(rest, "macro_use");
            matches!(self.index[around].kind, Kind::Module(_)) && !passes_on
        })
    }
}
