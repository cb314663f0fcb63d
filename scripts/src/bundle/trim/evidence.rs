//! Matches the compiler's functions to the bundle's items.

use super::functions::Located;
use super::shared_places;
use crate::bundle::index::{Index, Kind, NodeId};
use crate::bundle::load::graph::SOLUTION;
use crate::bundle::reach::Evidence;
use crate::bundle::syntax::tokens::{Token, split_attributes};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

/// Without an impl of one of these, code may still compile and yet act differently, perhaps only
/// with another version of std.
const SILENT_TRAITS: &[&str] = &["Copy", "Deref", "DerefMut", "Drop", "FusedIterator"];

/// `cfgs` are those that hold on this machine, and `crates` the stretches of the inlined crates.
pub fn gather(
    index: &Index,
    functions: &[Located],
    cfgs: &BTreeSet<String>,
    crates: &[Range<usize>],
) -> Evidence {
    let mut by_offset = BTreeMap::<_, Vec<_>>::new();
    for function in functions {
        if let Some(offset) = function.written_at {
            by_offset.entry(offset).or_default().push(function);
        }
    }
    let calls: BTreeSet<_> = functions
        .iter()
        .filter_map(|function| function.expanded_at)
        .collect();
    let compiled_names: HashSet<_> = by_offset
        .values()
        .flatten()
        .map(|located| located.function.plain_name())
        .collect();
    let is_in_a_crate =
        |place: &Range<usize>| crates.iter().any(|krate| krate.contains(&place.start));

    let mut evidence = Evidence {
        shared_places: shared_places::find(index),
        ..Evidence::default()
    };
    evidence
        .shared_places
        .retain(|_, place| is_in_a_crate(place));
    let mut impls_in_use = HashSet::new();
    for id in index.nodes_in(SOLUTION) {
        let node = &index[id];
        let mut conditions = index
            .outward(id)
            .flat_map(|around| &index[around].conditions);
        if !conditions.all(|condition| condition.holds(cfgs)) {
            evidence.inactive.insert(id);
            continue;
        }
        let is_unused = match &node.kind {
            Kind::Module(_)
                if node.scope == index[SOLUTION].root
                    && node.place.as_ref().is_some_and(is_in_a_crate) =>
            {
                evidence.crate_modules.insert(id);
                false
            }
            Kind::Impl(header) => header
                .trait_name()
                .is_some_and(|name| !SILENT_TRAITS.contains(&&**name)),
            Kind::Value | Kind::Member { .. } if is_compiled(index, id, &by_offset) => {
                evidence.compiled.insert(id);
                false
            }
            // A macro call, which makes members.
            Kind::Member { removable: false } => {
                if node
                    .place
                    .clone()
                    .is_some_and(|place| calls.range(place).next().is_some())
                {
                    impls_in_use.extend(node.parent);
                }
                false
            }
            // A trait must declare what any impl has.
            Kind::Member { .. }
                if node
                    .parent
                    .is_some_and(|parent| index.header_of(parent).is_none()) =>
            {
                runs_only_with_the_program(&node.tokens)
                    && !compiled_names.contains(node.name.as_deref().unwrap_or_default())
            }
            Kind::Member { .. } => runs_only_with_the_program(&node.tokens),
            _ => false,
        };
        if is_unused {
            evidence.unused.insert(id);
        }
    }
    evidence.unused.retain(|node| !impls_in_use.contains(node));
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

fn is_compiled(index: &Index, id: NodeId, by_offset: &BTreeMap<usize, Vec<&Located>>) -> bool {
    let name = index[id]
        .name
        .as_deref()
        .map(|name| name.trim_start_matches("r#"));
    let written = index
        .outward(id)
        .find_map(|around| index[around].place.clone())
        .unwrap_or_default();
    let words = index[id].tokens.iter().filter(|token| token.is_ident());
    let mut candidates = words
        .filter_map(|word| by_offset.get(&word.range().start))
        .flatten();
    candidates.any(|located| {
        Some(located.function.plain_name()) == name
            && located
                .expanded_at
                .is_some_and(|call| written.contains(&call))
    })
}
