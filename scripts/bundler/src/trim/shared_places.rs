//! The text of the items that macros make, which stands in their definitions or their arguments.

use crate::graph::SOLUTION;
use crate::index::{Index, Kind, NodeId};
use crate::macro_rules::Repetition;
use crate::reach::{Evidence, Reach};
use crate::syntax::edits::Edits;
use crate::syntax::items::inner_attributes;
use crate::syntax::tokens::{
    Token, Tokens, contains_phrase, contains_word, ends_an_item, range_of, walk, word_at,
};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The `$` of each use of a `$name:vis`.
type Visibilities = HashSet<Range<usize>>;

pub fn find(index: &Index) -> HashMap<NodeId, Range<usize>> {
    let (mut groups, mut visibilities) = (HashMap::new(), Visibilities::new());
    walk(&index[SOLUTION].source.tokens, &mut |tokens, at| {
        groups.extend(
            tokens[at]
                .inside()
                .map(|inside| (tokens[at].range(), inside.clone())),
        );
        if let [pattern, arrow, body, ..] = &tokens[at..]
            && let (Some(pattern), "=>", Some(body)) =
                (pattern.inside(), arrow.word(), body.inside())
        {
            walk(body, &mut |body, at| {
                let declaration = ["$", word_at(body, at + 1), ":", "vis"];
                if body[at].word() == "$" && contains_phrase(pattern, &declaration) {
                    visibilities.insert(body[at].range());
                }
            });
        }
    });
    let made = index
        .nodes_in(SOLUTION)
        .into_iter()
        .filter(|&node| index[node].place.is_none());
    made.filter_map(|node| Some((node, place_of(index, node, &groups, &visibilities)?)))
        .collect()
}

/// An item can be cut only where it is written as one: right in the arm that makes it, or in the
/// braces of the item that holds it. A macro's pattern may count on anything else.
fn place_of(
    index: &Index,
    node: NodeId,
    groups: &HashMap<Range<usize>, Tokens>,
    visibilities: &Visibilities,
) -> Option<Range<usize>> {
    let (last, parent) = (index[node].tokens.last()?, index[node].parent?);
    let holders = match &index[parent].kind {
        Kind::Call(arms) => {
            let own = arms
                .iter()
                .filter(|arm| !index.is_provided(index[arm.definition].node));
            own.filter_map(|arm| index[arm.definition].arms[arm.number].tokens.get(2))
                .collect()
        }
        _ => Vec::from_iter(index[parent].tokens.last()),
    };
    let mut bodies = holders
        .into_iter()
        .filter_map(|holder| groups.get(&holder.range()));
    bodies.find_map(|body| {
        item_ending_with(last, &body[inner_attributes(body).len()..], visibilities)
    })
}

fn item_ending_with(
    last: &Token,
    body: &[Token],
    visibilities: &Visibilities,
) -> Option<Range<usize>> {
    let (mut start, mut at) = (0, 0);
    while let Some(token) = body.get(at) {
        if let Some(repetition) = Repetition::starting(&body[at..]) {
            if body[at + 1].range().contains(&last.range().start) {
                // Something before it, such as an attribute, would be left hanging.
                return item_ending_with(last, repetition.body, visibilities)
                    .filter(|_| start == at);
            }
            at += repetition.length;
            if repetition.body.last().is_some_and(ends_an_item) {
                start = at;
            }
            continue;
        }
        at += 1;
        if token.range() == last.range() {
            return starts_for_sure(&body[start..at], visibilities)
                .then(|| range_of(&body[start..at]));
        }
        if ends_an_item(token) && ![";", ">", ",", "."].contains(&word_at(body, at)) {
            start = at;
        }
    }
    None
}

/// A variable before the item's keyword may be its visibility, or other items.
fn starts_for_sure(item: &[Token], visibilities: &Visibilities) -> bool {
    match (word_at(item, 0), Repetition::starting(item)) {
        ("$", Some(repetition)) => {
            word_at(repetition.body, 0) == "#"
                && starts_for_sure(&item[repetition.length..], visibilities)
        }
        ("$", None) => {
            visibilities.contains(&item[0].range()) && starts_for_sure(&item[2..], visibilities)
        }
        ("#", _) => starts_for_sure(&item[2..], visibilities),
        _ => true,
    }
}

pub fn remove_unkept(index: &Index, reach: &Reach, evidence: &Evidence, edits: &mut Edits) {
    let unkept = evidence
        .shared_places
        .values()
        .filter(|place| !reach.kept_places.contains(place));
    let unkept: HashSet<_> = unkept.cloned().collect();
    let ends: HashMap<_, _> = unkept
        .iter()
        .map(|place| (place.start, place.end))
        .collect();
    unkept
        .into_iter()
        .for_each(|place| edits.remove_item(place));
    // A repetition needs a variable to repeat by.
    walk(&index[SOLUTION].source.tokens, &mut |tokens, at| {
        if let Some(repetition) = Repetition::starting(&tokens[at..])
            && contains_word(repetition.body, "$")
            && is_all_removed(repetition.body, &ends)
        {
            edits.remove_item(range_of(&tokens[at..at + repetition.length]));
        }
    });
}

/// `ends` gives the end of each removed item by its start.
fn is_all_removed(body: &[Token], ends: &HashMap<usize, usize>) -> bool {
    let Some(first) = body.first() else {
        return true;
    };
    let length = match (ends.get(&first.range().start), Repetition::starting(body)) {
        (Some(&end), _) => body
            .iter()
            .take_while(|token| token.range().start < end)
            .count(),
        (None, Some(inner)) if is_all_removed(inner.body, ends) => inner.length,
        _ => return false,
    };
    is_all_removed(&body[length..], ends)
}
