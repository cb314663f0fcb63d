//! Matches the compiler's functions to the bundle's items.

use super::functions::Function;
use super::shared_places;
use crate::emit::Draft;
use crate::graph::SOLUTION;
use crate::index::{Index, Kind, NodeId, Visibility};
use crate::reach::Evidence;
use crate::syntax::tokens::{Token, split_attributes};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

/// Without an impl of one of these, code may still compile and yet act differently.
const SILENT_TRAITS: &[&str] = &["Copy", "Deref", "DerefMut", "Drop"];

/// `cfgs` are those that hold on this machine.
pub fn gather(
    index: &Index,
    functions: &[Function],
    cfgs: &BTreeSet<String>,
    draft: &Draft,
) -> Evidence {
    let mut by_offset = BTreeMap::<_, Vec<_>>::new();
    for function in functions {
        if let Some(offset) = function.offset {
            by_offset.entry(offset).or_default().push(function);
        }
    }
    let crate_at = |place: &Range<usize>| {
        let (_, part) = draft
            .placed_parts()
            .find(|(range, _)| range.contains(&place.start))?;
        (part.krate != SOLUTION).then_some(part.krate)
    };

    let mut evidence = Evidence {
        shared_places: shared_places::find(index),
        ..Evidence::default()
    };
    evidence
        .shared_places
        .retain(|_, place| crate_at(place).is_some());
    let mut in_use = HashSet::new();
    for id in index.nodes_in(SOLUTION) {
        let node = &index[id];
        let mut conditions = index
            .outward(id)
            .flat_map(|around| &index[around].conditions);
        if !conditions.all(|condition| condition.holds(cfgs)) {
            evidence.inactive.insert(id);
        }
        let is_unused = match &node.kind {
            // Code that is compiled here calls their twins, and elsewhere them.
            Kind::Trait(_) | Kind::Member { .. } if evidence.inactive.contains(&id) => false,
            Kind::Module(_) if node.scope == index[SOLUTION].root => {
                let krate = node.place.as_ref().and_then(crate_at);
                evidence.crate_modules.extend(krate.map(|it| (id, it)));
                false
            }
            Kind::Trait(_) => true,
            // It may be of a trait, which only the compiler knows to be needed or not.
            Kind::Import(path) => {
                let is_of_std = path
                    .segments
                    .first()
                    .is_some_and(|first| ["std", "core", "alloc"].contains(&&**first));
                is_of_std && node.name.is_some() && node.visibility == Visibility::Module
            }
            Kind::Impl(header) => header
                .trait_name()
                .is_some_and(|name| !SILENT_TRAITS.contains(&&**name)),
            Kind::Value | Kind::Member { .. } if is_compiled(index, id, &by_offset) => {
                evidence.compiled.insert(id);
                false
            }
            // rustc compiles the closures of a `static` even if nothing uses it.
            Kind::Value | Kind::Block
                if node
                    .place
                    .clone()
                    .is_some_and(|place| by_offset.range(place).next().is_some()) =>
            {
                evidence.compiled.insert(id);
                false
            }
            // A macro call, which makes members.
            Kind::Member { removable: false } => {
                if node.name.is_none()
                    && by_offset
                        .values()
                        .flatten()
                        .any(|function| fits_holder(index, id, function))
                {
                    in_use.extend(node.parent);
                }
                false
            }
            Kind::Member { .. } if runs_only_with_the_program(&node.tokens) => true,
            Kind::Member { .. } => {
                in_use.extend(
                    node.parent
                        .filter(|&parent| index.header_of(parent).is_none()),
                );
                false
            }
            _ => false,
        };
        if is_unused {
            evidence.unused.insert(id);
        }
    }
    evidence.unused.retain(|node| !in_use.contains(node));
    evidence
}

/// Constants, and any `const fn`, may be used while compiling, which leaves no trace.
fn runs_only_with_the_program(member: &[Token]) -> bool {
    let mut qualifiers = split_attributes(member)
        .1
        .iter()
        .take_while(|token| token.word() != "fn");
    qualifiers.all(|token| token.word() != "const")
}

fn is_compiled(index: &Index, id: NodeId, by_offset: &BTreeMap<usize, Vec<&Function>>) -> bool {
    let name = index[id]
        .name
        .as_deref()
        .map(|name| name.trim_start_matches("r#"));
    let words = index[id].tokens.iter().filter(|token| token.is_ident());
    let mut candidates = words
        .filter_map(|word| by_offset.get(&word.range().start))
        .flatten();
    // What a macro makes has the same text for each type.
    candidates.any(|function| {
        Some(function.name()) == name
            && (index[id].place.is_some() || fits_holder(index, id, function))
    })
}

/// Whether a function may be of the trait or the impl that holds `member`.
fn fits_holder(index: &Index, member: NodeId, function: &Function) -> bool {
    let Some(holder) = index[member]
        .parent
        .filter(|_| matches!(index[member].kind, Kind::Member { .. }))
    else {
        return true;
    };
    match index.header_of(holder) {
        Some(header) => {
            let paths = header
                .trait_path
                .iter()
                .chain(&header.self_type)
                .chain(&header.trait_arguments);
            paths
                .filter_map(|path| path.name())
                .all(|name| function.is_of(name))
        }
        None => index[holder].name.iter().all(|name| function.is_of(name)),
    }
}
