//! Finds the types whose drop the author can observe.

use super::Draft;
use crate::graph::Graph;
use crate::syntax::tokens::{Name, contains_word, ends_an_item, lex, walk, word_at};
use std::collections::BTreeSet;

impl Draft {
    /// The author's types that have a `Drop`, or hold one that has.
    pub fn types_with_destructors(&self, graph: &Graph) -> BTreeSet<Name> {
        let own = self
            .parts
            .iter()
            .filter(|it| graph[it.krate].is_written_by_author());
        let own = Vec::from_iter(own.filter_map(|part| lex(&part.text).ok()));
        let mut names = BTreeSet::<Name>::new();
        loop {
            let known = names.len();
            for tokens in &own {
                walk(tokens, &mut |tokens, at| {
                    let item = || {
                        tokens[at..]
                            .split_inclusive(ends_an_item)
                            .next()
                            .unwrap_or_default()
                    };
                    let name = match tokens[at].word() {
                        "Drop" if word_at(tokens, at + 1) == "for" => {
                            let mut path = item()
                                .iter()
                                .take_while(|it| it.is_ident() || it.word() == "::");
                            path.by_ref().take_while(|it| it.word() != "where").last()
                        }
                        "struct" | "enum" if names.iter().any(|it| contains_word(item(), it)) => {
                            tokens.get(at + 1)
                        }
                        _ => None,
                    };
                    names.extend(name.and_then(|it| it.ident().cloned()));
                });
            }
            if names.len() == known {
                return names;
            }
        }
    }
}
