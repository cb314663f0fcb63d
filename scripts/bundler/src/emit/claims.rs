//! Puts in the values that the code takes from its crate, and finds the claims that no
//! one text can meet. This comes last, as it looks at all other edits.

use crate::explore::{Claim, ClaimKind as Kind, Conditions};
use crate::graph::CrateId;
use crate::index::Index;
use crate::syntax::doubt::Item;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{macro_arguments, range_of, walk, word_before};
use std::collections::HashMap;

/// Returns those of `claims` about this crate's text that are not met.
pub fn meet<'a>(
    index: &Index,
    claims: &'a [Claim],
    krate: CrateId,
    edits: &mut Edits,
) -> Vec<&'a Claim> {
    let tokens = &index[krate].source.tokens;
    let place_of = |claim: &Claim| {
        let place = claim.place.as_ref().filter(|it| it.krate == krate)?;
        Some(place.range.clone())
    };
    // A predicate is decided for its own crate, unless an expansion has shown otherwise.
    let own = Conditions::new(index, krate, Item::None).read_code(tokens);
    let is_optional = |claim: &&Claim| matches!(claim.kind, Kind::MayBecome(_));
    let (optional, binding): (Vec<_>, Vec<_>) = claims.iter().partition(is_optional);
    let by_rank = own.iter().chain(optional).chain(binding);
    let values: HashMap<_, _> = by_rank
        .filter_map(|it| place_of(it).zip(it.kind.text()))
        .collect();
    for (range, text) in &values {
        if **text != edits.text()[range.clone()] {
            edits.replace(range.clone(), *text);
        }
    }
    walk(tokens, &mut |tokens, at| {
        if tokens[at].word() == "cfg"
            && word_before(tokens, at, 1) != "::"
            && let Some(predicate) = macro_arguments(tokens, at).filter(|it| !it.is_empty())
            && let Some(known @ ("all()" | "any()")) = values.get(&range_of(predicate)).copied()
        {
            edits.replace(
                range_of(&tokens[at..at + 3]),
                (known == "all()").to_string(),
            );
        }
    });

    let is_unmet = |claim: &&Claim| match (place_of(claim), &claim.kind) {
        (None, _) => claim.place.is_none() && claim.krate == krate,
        (Some(_), Kind::MayBecome(_)) => false,
        (Some(range), Kind::Goes) => !edits.touch(&range),
        (Some(range), Kind::Stays) => edits.touch(&range),
        (Some(range), kind) => values.get(&range).copied() != kind.text(),
    };
    claims.iter().filter(is_unmet).collect()
}
