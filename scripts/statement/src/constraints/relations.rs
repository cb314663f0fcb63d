//! The facts that a chain of relations states.

use super::Fact;
use crate::expression::Operator;
use crate::formula::Relation::{self, *};
use crate::formula::{Chain, Name, Term};
use crate::layout::{Layout, Order, Property};
use itertools::{Itertools, iproduct};

const MOST_TERMS: usize = 30;

/// Such as `1 <= i < j <= N`, which only says where another formula holds.
pub fn is_about_indices(chain: &Chain, layout: &Layout) -> bool {
    let names = Vec::from_iter(chain.lists.iter().flatten().flat_map(Term::names));
    let is_count = |name| {
        layout
            .meanings(name)
            .into_iter()
            .any(|id| layout.is_in_a_count(id))
    };
    let is_size = |name| !layout.is_array(name) && name.indices.is_empty() || is_count(name);
    names.iter().any(|it| layout.is_index(it)) && names.into_iter().all(is_size)
}

/// `a_1, a_2, ..., a_n` is `a_i`, also in brackets.
pub fn without_dots(list: &[Term]) -> Vec<Term> {
    let mut terms = Vec::new();
    for term in list.iter().filter(|it| **it != Term::Dots) {
        match term {
            Term::Tuple(all) if all.contains(&Term::Dots) => terms.extend(without_dots(all)),
            _ if list.contains(&Term::Dots) => terms.push(term.in_general()),
            _ => terms.push(term.clone()),
        }
    }
    terms.into_iter().unique().collect()
}

pub fn facts(mut chain: Chain, layout: &Layout) -> Option<Vec<Fact>> {
    if chain
        .relations
        .iter()
        .all(|it| matches!(it, AtLeast | Greater))
    {
        chain.lists.reverse();
        chain.relations = chain
            .relations
            .iter()
            .rev()
            .map(|&it| if it == Greater { Less } else { AtMost })
            .collect();
    }
    let mut facts = take_orders(&mut chain, layout)?;
    let (lists, relations) = (
        chain.lists.iter().map(|it| without_dots(it)).collect_vec(),
        chain.relations,
    );
    let choices = |subjects: &[Term], words: Vec<String>| {
        Some(
            subjects
                .iter()
                .map(|it| Fact::Choices(it.clone(), words.clone()))
                .collect(),
        )
    };
    let is_word = |it: &Term| it.name().is_some_and(|it| layout.is_word(it));
    match (&relations[..], &lists[..]) {
        ([In], [subjects, set]) => {
            let [Term::Set(all)] = &set[..] else {
                return None;
            };
            if !all.contains(&Term::Dots) {
                return choices(
                    subjects,
                    all.iter().map(Term::spelling).collect::<Option<_>>()?,
                );
            }
            let lists = vec![
                all[..1].into(),
                subjects.clone(),
                all[all.len() - 1..].into(),
            ];
            return self::facts(
                Chain {
                    lists,
                    relations: vec![AtMost; 2],
                },
                layout,
            );
        }
        // Of each digit in a row that is written as one word.
        ([AtMost, AtMost], [low, subjects, high])
            if subjects.iter().all(is_word) && matches!(high[..], [Term::Number(..=9)]) =>
        {
            let digits = low.first()?.number()?.max(0)..=high[0].number()?;
            return choices(subjects, digits.map(|it| it.to_string()).collect());
        }
        _ if relations
            .iter()
            .any(|it| matches!(it, In | AtLeast | Greater)) =>
        {
            return None;
        }
        _ if lists.concat().len() > MOST_TERMS || relations.is_empty() && facts.is_empty() => {
            return None;
        }
        _ => {}
    }
    // No integer type holds it, whatever the samples have.
    if let [.., subjects, last] = &lists[..]
        && let [Term::Binary(ten, Operator::Power, digits)] = &last[..]
        && (ten.number(), digits.number().is_some()) == (Some(10), true)
    {
        for subject in subjects {
            let length = Term::Bars(Box::new(subject.clone()));
            facts.push(Fact::Letters(subject.clone(), ('0'..='9').collect()));
            facts.push(Fact::Compare(Term::Number(1), AtMost, length.clone()));
            facts.push(Fact::Compare(length, AtMost, *digits.clone()));
        }
    }
    for (from, to) in (0..lists.len()).tuple_combinations() {
        let gap = relations[from..to].iter().filter(|it| **it == Less).count() as i128;
        let pairs = iproduct!(lists[from].clone(), lists[to].clone());
        facts.extend(pairs.map(|(left, right)| match relations[from..to] {
            [relation] => Fact::Compare(left, relation, right),
            _ => Fact::Below(left, gap, right),
        }));
    }
    Some(facts)
}

/// `a_1 < a_2 < ... < a_n` is an order, and leaves `a_i` in the chain.
fn take_orders(chain: &mut Chain, layout: &Layout) -> Option<Vec<Fact>> {
    let (Chain { lists, relations }, mut facts, mut at) = (chain, Vec::new(), 0);
    while at < relations.len() {
        let first = lists[at][0].clone();
        let is_same = |it: &&Vec<Term>| {
            lists[at].len() == 1 && matches!(&it[..], [it] if are_rounds(&first, it, layout))
        };
        let end = at + lists[at + 1..].iter().take_while(is_same).count();
        if end > at {
            let indices = [&first, &lists[end][0]]
                .map(|it| it.names().first().and_then(|it| it.indices.last()));
            let order = order_of(relations.drain(at..end).all_equal_value().ok()?, indices)?;
            lists.splice(at..=end, [vec![first.in_general()]]);
            facts.push(match first {
                Term::Set(_) => Fact::Graph(&[], &[Property::Multi]),
                _ => Fact::Order(first.in_general(), order),
            });
        }
        at += 1;
    }
    Some(facts)
}

fn order_of(relation: Relation, indices: [Option<&Term>; 2]) -> Option<Order> {
    match (relation, indices) {
        (Less, _) => Some(Order::Increasing),
        (AtMost, _) => Some(Order::Sorted),
        // `a_i != a_{i+1}` is about neighbours alone.
        (Unequal, [Some(Term::Name(_)), Some(Term::Name(_))]) => Some(Order::Distinct),
        _ => None,
    }
}

/// Whether they are one array, or one tuple of arrays, in two rounds of its innermost repeat.
fn are_rounds(a: &Term, b: &Term, layout: &Layout) -> bool {
    let is_round = |(a, b): (&Name, &Name)| {
        let both = a.indices.split_last().zip(b.indices.split_last());
        layout.is_listed(&a.base) && both.is_some_and(|(a, b)| a.1 == b.1 && a.0 != b.0)
    };
    let are_alike = a.in_general() == b.in_general()
        && matches!(a, Term::Name(_) | Term::Tuple(_) | Term::Set(_));
    *b == Term::Dots || are_alike && a.names().into_iter().zip(b.names()).all(is_round)
}
