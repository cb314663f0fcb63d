//! Folds a list of names, such as `N A_1 B_1 ... A_N B_N`, into repeats.

use super::{Part, Rounds};
use crate::expression::Operator::{Add, Subtract};
use crate::formula::{Name, Term};
use crate::layout::Variable;
use itertools::{Itertools, iproduct};

const MOST_NAMES: usize = 150;
const LONGEST_ROUND: usize = 12;

#[derive(Clone, Default)]
struct Unit {
    /// Its base is alike for all rounds of a repeat, and its indices are those that are not folded yet.
    name: Name,
    /// `None` for dots.
    part: Option<Part>,
}

/// Ends before the first thing that does not fold.
pub fn fold(terms: &[Term]) -> Vec<Part> {
    let terms = terms
        .iter()
        .take(MOST_NAMES)
        .take_while(|it| it.is_in_a_list());
    let mut units = Vec::from_iter(terms.map(|term| Unit {
        name: term.name().cloned().unwrap_or_default(),
        part: term.name().cloned().map(Variable::called).map(Part::Value),
    }));
    // The shortest rounds first, so that rows are folded before the grid.
    let places = iproduct!(1..=LONGEST_ROUND, 0..units.len());
    while (places.clone()).any(|(len, start)| fold_at(&mut units, start, len).is_some()) {}
    if let Some(dots) = units.iter().position(|it| it.part.is_none()) {
        units.truncate(dots);
        while units.pop_if(|it| !it.name.indices.is_empty()).is_some() {}
    }
    units.into_iter().filter_map(|it| it.part).collect()
}

/// For each unit of two rounds, the one place where their indices differ, if nothing else does.
fn steps(a: &[Unit], b: &[Unit]) -> Option<Vec<usize>> {
    let step = |(Unit { name: a, .. }, Unit { name: b, .. }): (&Unit, &Unit)| {
        let differences = a.indices.iter().zip(&b.indices).positions(|(a, b)| a != b);
        let are_alike = a.base == b.base && a.indices.len() == b.indices.len();
        differences.exactly_one().ok().filter(|_| are_alike)
    };
    a.iter().zip(b).map(step).collect()
}

fn fold_at(units: &mut Vec<Unit>, start: usize, len: usize) -> Option<()> {
    let round = |at: usize| units.get(at..at + len);
    let past_dots = |at: usize| {
        at + units[at..]
            .iter()
            .take_while(|it| it.part.is_none())
            .count()
    };
    let (first, mut last, mut has_dots) = (round(start)?, start, false);
    let places = steps(first, round(past_dots(start + len))?)?;
    let index = |at: usize| units[at].name.indices[places[0]].clone();
    loop {
        let next = past_dots(last + len);
        if round(next).and_then(|it| steps(first, it)).as_ref() != Some(&places) {
            // Without dots, it takes three rounds to make an array.
            (has_dots || last > start + len && next == last + len).then_some(())?;
            break;
        }
        has_dots |= next > last + len;
        (has_dots || index(next) == index(last).with(Add, Term::Number(1))).then_some(())?;
        last = next;
    }
    let (first, mut body) = (index(start), round(last)?.to_vec());
    let count = index(last)
        .with(Subtract, first.clone())
        .with(Add, Term::Number(1));
    for (unit, &place) in body.iter_mut().zip(&places) {
        unit.name.indices.remove(place);
        unit.part.as_mut()?.each_value(&|it| {
            if place < it.name.indices.len() {
                it.name.indices.remove(place);
            }
        });
    }
    let mut name = body[0].name.clone();
    name.base = format!("[{}]", body.iter().map(|it| &it.name.base).join(" "));
    let body = body.into_iter().filter_map(|it| it.part).collect();
    let part = Some(Part::Repeat(Rounds {
        first,
        count,
        body,
        is_loop: false,
    }));
    units.splice(start..last + len, [Unit { name, part }]);
    Some(())
}
