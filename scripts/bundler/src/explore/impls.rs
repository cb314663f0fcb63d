//! The impls within an item's code. One for an outside type applies everywhere, even if the item
//! that holds it is never used.

use crate::index::Header;
use crate::syntax::items::split;
use crate::syntax::path::Path;
use crate::syntax::tokens::{Name, Token, contains_word, word_before};
use proc_macro2::Delimiter;

#[derive(Default)]
pub struct LocalImpls {
    /// The types and traits that the code declares.
    declared: Vec<Name>,
    /// `None` for an impl that could not be read.
    headers: Vec<Option<Header>>,
}

impl LocalImpls {
    pub(super) fn note(&mut self, tokens: &[Token], at: usize) {
        if ["struct", "enum", "union", "trait"].contains(&word_before(tokens, at, 1)) {
            self.declared.extend(tokens[at].ident().cloned());
        } else if starts_an_impl(tokens, at) {
            let body = tokens[at..]
                .iter()
                .position(|token| token.delimited(Delimiter::Brace).is_some());
            let parsed =
                body.and_then(|body| split::<syn::ItemImpl>(&tokens[at..=at + body])?.pop());
            // What does not parse is a type, as in `&[impl Ord]`, unless a macro is yet to fill it in.
            if parsed.is_some() || contains_word(&tokens[at..], "$") {
                self.headers
                    .push(parsed.map(|item| Header::of(&item.outline)));
            }
        }
    }

    pub fn may_apply_outside(&self) -> bool {
        let is_local =
            |path: &Path| matches!(&path.segments[..], [name] if self.declared.contains(name));
        let stays_inside = |header: &Header| {
            header
                .self_type
                .iter()
                .chain(&header.trait_path)
                .any(is_local)
        };
        !self
            .headers
            .iter()
            .all(|header| header.as_ref().is_some_and(stays_inside))
    }
}

/// Whether `impl` stands where an item can start, unlike in `-> impl Trait`.
pub fn starts_an_impl(tokens: &[Token], at: usize) -> bool {
    tokens[at].word() == "impl"
        && !["->", ":", "&", "mut", "<", "="].contains(&word_before(tokens, at, 1))
}
