//! The judge may compile code that is switched off here. No error tells which impls that needs,
//! so it gets all those for the types that it may handle.

use crate::bundle::index::{Index, Kind, NodeId};
use crate::bundle::load::graph::SOLUTION;
use crate::bundle::reach::{Evidence, Reach};
use crate::bundle::syntax::path::Path;
use crate::bundle::syntax::tokens::{Name, Token, split_attributes, walk};
use std::collections::HashSet;

/// Takes such impls off the list of the unused, and says whether there were any.
pub fn release_impls(index: &Index, reach: &Reach, evidence: &mut Evidence) -> bool {
    let live: Vec<_> = index
        .nodes_in(SOLUTION)
        .into_iter()
        .filter(|&node| reach.is_live(node))
        .collect();
    let names = with_signatures(index, &live, reach.names_elsewhere.clone());
    // With `type Digit = u32` in place of `u64`, the very same code needs other impls.
    let mut aliased = HashSet::new();
    for node in live.iter().filter(|node| evidence.inactive.contains(node)) {
        match &index[*node].kind {
            Kind::Alias(Some(path)) | Kind::Import(path) => {
                aliased.extend(path.segments.last().cloned())
            }
            Kind::Type(_) => aliased.extend(index[*node].name.clone()),
            _ => {}
        }
    }
    let name_of = |node: &NodeId| index[*node].name.clone();
    let own_types: HashSet<_> = live
        .iter()
        .filter(|&&node| matches!(index[node].kind, Kind::Type(_)))
        .filter_map(name_of)
        .collect();
    let members = index
        .node_ids()
        .filter(|node| name_of(node).is_some_and(|name| names.contains(&name)));
    let supplying: HashSet<_> = members.filter_map(|member| index[member].parent).collect();
    let supplying_traits: HashSet<_> = supplying.iter().filter_map(name_of).collect();

    let is_in = |names: &HashSet<Name>, path: &Path| {
        path.segments
            .last()
            .is_some_and(|name| names.contains(name))
    };
    let may_be_needed = |node: &NodeId| {
        index.header_of(*node).is_some_and(|header| {
            let types = || header.self_type.iter().chain(&header.trait_arguments);
            let mut own = types().filter(|path| is_in(&own_types, path)).peekable();
            let is_named = match own.peek() {
                Some(_) => own.all(|path| is_in(&names, path)),
                None => {
                    supplying.contains(node)
                        || header
                            .trait_path
                            .iter()
                            .any(|path| is_in(&names, path) || is_in(&supplying_traits, path))
                }
            };
            is_named || types().any(|path| is_in(&aliased, path))
        })
    };
    let before = evidence.unused.len();
    evidence
        .unused
        .retain(|node| !(reach.held_back.contains(node) && may_be_needed(node)));
    evidence.unused.len() < before
}

/// Adds the types that are never named, but come from a call or a field.
fn with_signatures(index: &Index, live: &[NodeId], mut names: HashSet<Name>) -> HashSet<Name> {
    let mut waiting = live.to_vec();
    loop {
        let is_named = |node: &mut NodeId| {
            index[*node]
                .name
                .as_ref()
                .is_some_and(|name| names.contains(name))
        };
        let named: Vec<_> = waiting.extract_if(.., is_named).collect();
        if named.is_empty() {
            return names;
        }
        for node in named {
            let tokens = split_attributes(&index[node].tokens).1;
            let is_function = tokens.iter().any(|token| token.word() == "fn");
            let signature = &tokens[..tokens.len() - usize::from(is_function)];
            walk(signature, &mut |tokens: &[Token], at| {
                names.extend(
                    tokens[at]
                        .ident()
                        .filter(|name| name.starts_with(char::is_uppercase))
                        .cloned(),
                );
            });
        }
    }
}
