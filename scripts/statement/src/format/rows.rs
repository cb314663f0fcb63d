//! Folds a list of names, such as `N A_1 B_1 ... A_N B_N`, into repeats.

use super::Part;
use crate::expression::Operator::{Add, Subtract};
use crate::formula::Term;
use itertools::Itertools;

const MOST_NAMES: usize = 150;

#[derive(Clone)]
struct Unit {
    /// Alike for all rounds of a repeat.
    key: String,
    /// Those that no repeat within it runs through.
    indices: Vec<Term>,
    /// `None` for dots.
    part: Option<Part>,
}

/// Ends before the first thing that does not fold.
pub fn fold(terms: &[Term]) -> Vec<Part> {
    let unit = |term: &Term| match term {
        Term::Name(name) => Some(Unit {
            key: name.base.clone(),
            indices: name.indices.clone(),
            part: Some(Part::value(name.clone())),
        }),
        Term::Dots => Some(Unit {
            key: String::new(),
            indices: Vec::new(),
            part: None,
        }),
        _ => None,
    };
    let mut units = Vec::from_iter(terms.iter().take(MOST_NAMES).map_while(unit));
    // The shortest rounds first, so that rows are folded before the grid.
    while (1..=12)
        .cartesian_product(0..units.len())
        .any(|(len, start)| fold_at(&mut units, start, len).is_some())
    {}
    if let Some(dots) = units.iter().position(|it| it.part.is_none()) {
        units.truncate(dots);
        while units.pop_if(|it| !it.indices.is_empty()).is_some() {}
    }
    units.into_iter().filter_map(|it| it.part).collect()
}

/// Where the indices of two units differ, if that is one place and nothing else differs.
fn step(a: &Unit, b: &Unit) -> Option<usize> {
    (a.key == b.key && a.indices.len() == b.indices.len()).then_some(())?;
    a.indices
        .iter()
        .zip(&b.indices)
        .positions(|(a, b)| a != b)
        .exactly_one()
        .ok()
}

fn fold_at(units: &mut Vec<Unit>, start: usize, len: usize) -> Option<()> {
    let first = units.get(start..start + len)?;
    let (mut end, mut rounds, mut has_dots, mut places) = (start + len, 1, false, None);
    let dots_at = |at: usize| {
        units[at..]
            .iter()
            .take_while(|it| it.part.is_none())
            .count()
    };
    while let Some(next) = units.get(end + dots_at(end)..).and_then(|it| it.get(..len)) {
        let steps = Option::<Vec<_>>::from_iter(first.iter().zip(next).map(|(a, b)| step(a, b)));
        let Some(steps) = steps.filter(|it| places.as_ref().is_none_or(|places| places == it))
        else {
            break;
        };
        let [before, index] = [&units[end - len], &next[0]].map(|it| &it.indices[steps[0]]);
        has_dots |= dots_at(end) > 0;
        if !has_dots
            && before
                .number()
                .is_none_or(|it| index.number() != it.checked_add(1))
        {
            break;
        }
        (end, rounds, places) = (end + dots_at(end) + len, rounds + 1, Some(steps));
    }
    let places = places.filter(|_| has_dots || rounds > 2 && dots_at(end) == 0)?;
    let [from, to] = [start, end - len].map(|at| units[at].indices[places[0]].clone());
    let mut last = units[end - len..end].to_vec();
    for (unit, &place) in last.iter_mut().zip(&places) {
        unit.indices.remove(place);
        unit.part
            .iter_mut()
            .for_each(|part| drop_index(part, place));
    }
    let folded = Unit {
        key: format!("[{}]", last.iter().map(|it| &it.key).join(" ")),
        indices: last[0].indices.clone(),
        part: Some(Part::Repeat {
            count: to.with(Subtract, from.clone()).with(Add, Term::Number(1)),
            first: from,
            body: last.into_iter().filter_map(|it| it.part).collect(),
            is_loop: false,
        }),
    };
    units.splice(start..end, [folded]);
    Some(())
}

fn drop_index(part: &mut Part, place: usize) {
    match part {
        Part::Value(it) if place < it.name.indices.len() => _ = it.name.indices.remove(place),
        Part::Value(_) => {}
        Part::Repeat { body, .. } | Part::Arm { body, .. } => {
            body.iter_mut().for_each(|it| drop_index(it, place))
        }
    }
}
