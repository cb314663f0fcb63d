//! The facts that a chain of relations states.

use super::{Claim, Fact};
use crate::formula::{Chain, Name, Relation, Term};
use crate::layout::{Layout, Order, Property};
use itertools::Itertools;

/// Such as `1 <= i < j <= N`, which only says where another formula holds.
pub fn is_about_indices(chain: &Chain, layout: &Layout) -> bool {
    let names = Vec::from_iter(chain.lists.iter().flatten().flat_map(Term::names));
    let is_size = |name: &Name| {
        !layout.is_array(name)
            || layout
                .meanings(name)
                .into_iter()
                .any(|id| layout.is_in_a_count(id))
    };
    names.iter().any(|it| layout.is_index(it))
        && names
            .iter()
            .all(|it| is_size(it) && (it.indices.is_empty() || !layout.meanings(it).is_empty()))
}

/// `a_1, a_2, ..., a_n` is `a_i`.
pub fn without_dots(list: &[Term]) -> Vec<Term> {
    let lists = list.iter().map(|term| match term {
        Term::Tuple(all) if all.contains(&Term::Dots) => &all[..],
        _ => std::slice::from_ref(term),
    });
    let (list, mut terms) = (Vec::from_iter(lists).concat(), Vec::new());
    let has_dots = list.contains(&Term::Dots);
    for term in list.iter().filter(|it| **it != Term::Dots) {
        let term = if has_dots {
            term.in_general()
        } else {
            term.clone()
        };
        terms.extend((!terms.contains(&term)).then_some(term));
    }
    terms
}

/// Whether they are one array, or tuple of arrays, in two rounds of its innermost repeat.
fn are_rounds(a: &Term, b: &Term, layout: &Layout) -> bool {
    let is_round = |(a, b): (&Name, &Name)| {
        let is_array = layout
            .meanings(&Name::plain(&a.base))
            .iter()
            .any(|&id| layout.variables[id].name.indices.is_empty());
        is_array
            && a.indices
                .split_last()
                .zip(b.indices.split_last())
                .is_some_and(|(a, b)| a.1 == b.1 && a.0 != b.0)
    };
    a.in_general() == b.in_general()
        && matches!(a, Term::Name(_) | Term::Tuple(_) | Term::Set(_))
        && a.names().into_iter().zip(b.names()).all(is_round)
}

pub fn claims(
    Chain {
        mut lists,
        mut relations,
    }: Chain,
    layout: &Layout,
) -> Option<Vec<Claim>> {
    use Relation::*;
    if relations.iter().any(|it| matches!(it, AtLeast | Greater)) {
        lists.reverse();
        relations = Option::from_iter(relations.iter().rev().map(|it| match it {
            AtLeast => Some(AtMost),
            Greater => Some(Less),
            Equal | Unequal => Some(*it),
            _ => None,
        }))?;
    }
    if let ([In], [subjects, set]) = (&relations[..], &lists[..]) {
        return members(&without_dots(subjects), set, layout);
    }
    let mut claims = Vec::new();
    // `a_1 < a_2 < ... < a_n` is an order, and then stands for `a_i`.
    let mut at = 0;
    while at < relations.len() {
        let is_same = |list: &&Vec<Term>| matches!((&lists[at][..], &list[..]), ([a], [b]) if *b == Term::Dots || are_rounds(a, b, layout));
        let run = lists[at + 1..].iter().take_while(is_same).count();
        if run > 0 {
            let order = match relations.drain(at..at + run).all_equal_value().ok()? {
                Unequal => Order::Distinct,
                Less => Order::Increasing,
                AtMost => Order::Sorted,
                _ => return None,
            };
            let index = |list: &[Term]| {
                list[0]
                    .names()
                    .first()
                    .and_then(|it| it.indices.last().cloned())
            };
            let is_next = |index: Option<Term>| matches!(index, Some(Term::Binary(..)));
            // `a_i != a_{i+1}` is about neighbours alone, and `a_1 < a_2` about two elements.
            let are_neighbours = is_next(index(&lists[at])) || is_next(index(&lists[at + 1]));
            let is_general = lists[at..=at + run].contains(&vec![Term::Dots])
                || run > 1
                || index(&lists[at])?.number().is_none();
            (is_general && !(order == Order::Distinct && are_neighbours)).then_some(())?;
            lists.drain(at + 1..=at + run);
            lists[at] = vec![lists[at][0].in_general()];
            let fact = match &lists[at][0] {
                Term::Set(_) => Fact::Graph {
                    has: &[],
                    lacks: &[Property::Multi],
                },
                subject => Fact::Order(subject.clone(), order),
            };
            claims.push(Claim::of(fact, true));
        }
        at += 1;
    }
    (!relations.contains(&In) && (!relations.is_empty() || !claims.is_empty())).then_some(())?;
    if let ([AtMost, AtMost], [low, subjects, high]) = (&relations[..], &lists[..])
        && let ([Term::Number(low @ 0..=9)], [Term::Number(high @ 0..=9)]) = (&low[..], &high[..])
        && subjects
            .iter()
            .all(|it| it.name().is_some_and(|it| layout.is_word(it)))
    {
        let digits = Vec::from_iter((*low..=*high).map(|it| it.to_string()));
        return Some(subjects.iter().map(|it| one_of(it, &digits)).collect());
    }
    let lists = Vec::from_iter(lists.iter().map(|it| without_dots(it)));
    for (from, to) in (0..lists.len()).tuple_combinations() {
        let between = &relations[from..to];
        let gap = between.iter().filter(|it| **it == Less).count() as i128;
        let relation = match between {
            [one @ (Equal | Unequal)] => *one,
            _ if between.iter().all(|it| *it == Unequal) => continue,
            _ => AtMost,
        };
        // In `1 <= u != v <= n`, each has both bounds.
        let is_needed = between.len() == 1 || between.len() == 2 && between.contains(&Unequal);
        for (left, right) in lists[from].iter().cartesian_product(&lists[to]).take(50) {
            claims.push(Claim::of(
                Fact::Compare {
                    left: left.clone(),
                    gap,
                    relation,
                    right: right.clone(),
                },
                is_needed,
            ));
        }
    }
    Some(claims)
}

fn members(subjects: &[Term], set: &[Term], layout: &Layout) -> Option<Vec<Claim>> {
    match set {
        [Term::Set(all)] if all.contains(&Term::Dots) => {
            let lists = vec![
                vec![all.first()?.clone()],
                subjects.into(),
                vec![all.last()?.clone()],
            ];
            claims(
                Chain {
                    lists,
                    relations: vec![Relation::AtMost; 2],
                },
                layout,
            )
        }
        [Term::Set(all)] => {
            let words = Option::<Vec<_>>::from_iter(all.iter().map(spelling))?;
            Some(subjects.iter().map(|it| one_of(it, &words)).collect())
        }
        _ => None,
    }
}

pub fn spelling(term: &Term) -> Option<String> {
    match term {
        Term::Number(number) => Some(number.to_string()),
        Term::Word(word) => Some(word.clone()),
        _ => None,
    }
}

/// The subject is one of the words, or each of its letters is.
pub fn one_of(subject: &Term, words: &[String]) -> Claim {
    let mut claim = Claim::of(Fact::Choices(subject.clone(), words.into()), true);
    if words.iter().all(|it| it.len() == 1) {
        claim.readings.push(Fact::Alphabet(
            subject.clone(),
            words.concat().chars().collect(),
        ));
    }
    claim
}
