//! Attributes that only a crate's root may carry, and lint levels.

use super::layout::Layout;
use crate::graph::{Role, SOLUTION};
use crate::index::Index;
use crate::syntax::cfg::split_at_commas;
use crate::syntax::edits::Edits;
use crate::syntax::items::{inner_attributes, recursion_limit};
use crate::syntax::tokens::{
    Token, attribute_at, contains_phrase, contains_word, lex, macro_arguments, range_of, to_stream,
    walk, word_at,
};
use anyhow::Result;
use cargo_metadata::Edition;
use std::collections::BTreeSet;

/// The inner attributes at the start of a crate: each one's content, and all its tokens.
fn inner(tokens: &[Token]) -> impl Iterator<Item = (&[Token], &[Token])> {
    let attributes = inner_attributes(tokens).chunks(3);
    attributes.filter_map(|whole| Some((&attribute_at(whole, 0)?.0[..], whole)))
}

/// The offset at which the first item may stand.
pub fn end_of_inner(code: &str) -> Result<usize> {
    let end = inner_attributes(&lex(code)?)
        .last()
        .map_or(0, |last| last.range().end);
    Ok(end + usize::from(code[end..].starts_with('\n')))
}

/// The tokens of each crate in the bundle.
fn crates<'a>(index: &'a Index, layout: &Layout) -> impl Iterator<Item = &'a [Token]> {
    let ids = layout.modules.keys().chain([&SOLUTION]);
    ids.map(|&id| &index[id].source.tokens[..])
}

pub fn features(index: &Index, layout: &Layout) -> BTreeSet<String> {
    let attributes = crates(index, layout).flat_map(inner);
    let lists = attributes.filter(|(content, _)| word_at(content, 0) == "feature");
    let names = lists.filter_map(|(content, _)| content.get(1)?.inside());
    let names = names.flat_map(|list| split_at_commas(list));
    names.map(|name| to_stream(name).to_string()).collect()
}

/// What the crates need at the root of the bundle.
pub fn for_root(index: &Index, layout: &Layout) -> String {
    const USUAL_LIMIT: usize = 128;
    let mut needed = BTreeSet::new();
    let limit = crates(index, layout).filter_map(recursion_limit).max();
    if let Some(limit) = limit.filter(|&it| it > USUAL_LIMIT) {
        needed.insert(format!("#![recursion_limit = \"{limit}\"]\n"));
    }
    // Edition 2024 turns this warning into an error.
    let mut older = layout
        .modules
        .keys()
        .chain([&SOLUTION])
        .filter(|&&id| index.graph[id].edition() < Edition::E2024);
    if index.graph.edition >= Edition::E2024
        && older.any(|id| contains_phrase(&index[*id].source.tokens, &["static", "mut"]))
    {
        needed.insert("#![allow(static_mut_refs)]\n".into());
    }
    needed.into_iter().collect()
}

pub fn adapt(tokens: &[Token], role: Role, edits: &mut Edits) {
    for (content, whole) in inner(tokens) {
        let fits_a_module =
            ["doc", "cfg", "allow", "warn", "deny", "forbid"].contains(&word_at(content, 0));
        let is_merged = ["feature", "no_std", "recursion_limit"].contains(&word_at(content, 0));
        if role != Role::Solution && !fits_a_module || is_merged {
            edits.remove(range_of(whole));
        }
    }
    if role == Role::ThirdParty {
        return remove_advice(tokens, edits);
    }
    // The author's lint levels were not meant for inlined crates, nor for pruned code.
    walk(tokens, &mut |tokens, at| {
        if let Some((content, 3)) = attribute_at(tokens, at)
            && ["deny", "forbid"].contains(&word_at(content, 0))
        {
            edits.replace(content[0].range(), "warn");
        }
    });
}

/// Lints that only warn, which `#[allow(warnings)]` on the crate's module covers.
const MERE_WARNINGS: &[&str] = &[
    "clippy",
    "rustdoc",
    "unused",
    "dead_code",
    "deprecated",
    "non_",
    "missing_",
    "unstable_",
];

/// Removes attributes that only advise a crate's users or its maintainers.
fn remove_advice(tokens: &[Token], edits: &mut Edits) {
    for (at, token) in tokens.iter().enumerate() {
        if let Some((content, length)) = attribute_at(tokens, at) {
            let mut lints = content
                .get(1)
                .and_then(Token::inside)
                .into_iter()
                .flat_map(|list| split_at_commas(list));
            let is_advice = match word_at(content, 0) {
                "allow" | "expect" => lints.all(|lint| {
                    MERE_WARNINGS
                        .iter()
                        .any(|start| word_at(lint, 0).starts_with(start))
                }),
                name => ["doc", "warn", "deny", "forbid", "must_use", "deprecated"].contains(&name),
            };
            if is_advice && !contains_word(content, "$") {
                edits.replace(range_of(&tokens[at..at + length]), " ");
            }
        }
        // A macro's pattern may count on the attributes in its arguments.
        let is_arguments = at >= 2 && macro_arguments(tokens, at - 2).is_some();
        let is_pattern = word_at(tokens, at + 1) == "=>";
        match token.inside() {
            Some(inside) if is_arguments => shorten_docs(inside, edits),
            Some(inside) if !is_pattern => remove_advice(inside, edits),
            _ => {}
        }
    }
}

/// Leaves one empty line of each doc comment, which any pattern takes as well as many.
fn shorten_docs(tokens: &[Token], edits: &mut Edits) {
    let text = edits.text();
    let is_comment = |tokens: &[Token], at: usize| {
        word_at(tokens, at) == "#" && text[tokens[at].range()].starts_with("///")
    };
    walk(tokens, &mut |tokens, at| {
        if is_comment(tokens, at) {
            let is_first = !is_comment(tokens, at.wrapping_sub(2));
            edits.replace(tokens[at].range(), if is_first { "///" } else { "" });
        }
    });
}
