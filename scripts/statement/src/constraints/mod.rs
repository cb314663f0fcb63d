//! Imposes a statement's sentences on a layout. A fact stays only if the samples keep it, and a sentence
//! counts as stated only if all of its facts do.

mod clauses;
mod comparisons;
mod hints;
mod phrases;
mod relations;
mod structures;
mod trial;

use crate::Description;
use crate::formula::{Relation, Term};
use crate::layout::{Layout, Order, Property};
use crate::page::{Sentence, Statement};
use crate::samples::Sample;
use itertools::{Itertools, chain};
use std::collections::BTreeSet;
use trial::Trial;

/// Each is tried on all samples.
const MOST_FACTS: usize = 400;

#[derive(Clone)]
enum Fact {
    /// It is a word, over these letters if there are any.
    Letters(Term, BTreeSet<char>),
    Real(Term),
    Choices(Term, Vec<String>),
    Once(Term, BTreeSet<char>),
    Compare(Term, Relation, Term),
    /// The left is smaller by at least so much. A chain implies that of terms that are no neighbours.
    Below(Term, i128, Term),
    /// The properties that it has, and those that it lacks.
    Graph(&'static [Property], &'static [Property]),
    Order(Term, Order),
    Permutation(Term),
}

impl Fact {
    /// Later ones build on earlier ones.
    fn stage(&self) -> u8 {
        match self {
            Self::Letters(..) | Self::Real(_) | Self::Choices(..) => 0,
            Self::Compare(Term::Sum(_) | Term::Binary(..), ..) => 2,
            Self::Compare(..) | Self::Below(..) => 1,
            Self::Graph(..) => 3,
            Self::Order(..) | Self::Permutation(_) | Self::Once(..) => 4,
        }
    }
}

/// What a sentence says.
#[derive(Default)]
struct Reading {
    facts: Vec<Fact>,
    /// What it may mean, or only mention.
    hints: Vec<Fact>,
    /// Whether it says more than that.
    has_more: bool,
    scope: Scope,
}

/// Which of several variables of one name are meant.
#[derive(Default)]
struct Scope {
    /// The sentence's place, if it is part of a format in prose.
    sentence: Option<usize>,
    /// The kinds of query that it names.
    tags: Vec<String>,
}

/// `None` if a sample breaks a plain bound, as the layout is then likely wrong.
pub fn impose(statement: &Statement, layout: Layout, samples: &[Sample]) -> Option<Description> {
    let mut trial = Trial::new(layout, samples, hints::is_directed(statement))?;
    let sentences = sentences(statement);
    let read = |&(sentence, place)| clauses::read(sentence, place, &trial.layout);
    let readings = chain(sentences.iter().map(read), [hints::of_graphs(statement)]).collect_vec();
    let (mut all, mut unstated) = (Vec::new(), BTreeSet::new());
    for (number, reading) in readings.iter().enumerate() {
        unstated.extend(reading.has_more.then_some(number));
        all.extend(
            reading
                .facts
                .iter()
                .map(|it| (it, number, !matches!(it, Fact::Below(..)))),
        );
        all.extend(reading.hints.iter().map(|it| (it, number, false)));
    }
    (all.len() <= MOST_FACTS).then_some(())?;
    all.sort_by_key(|(fact, ..)| fact.stage());
    for (fact, number, is_needed) in all {
        let scope = &readings[number].scope;
        if !trial.tries(|it| it.impose(fact, scope)) && is_needed {
            (!trial.contradicts(fact, scope)).then_some(())?;
            unstated.insert(number);
        }
    }
    hints::fill_gaps(statement, &mut trial);
    let unstated = unstated.into_iter().map(|it| sentences[it].0.text());
    Some(Description {
        layout: trial.layout,
        unstated: unstated.unique().collect(),
        doubt: None,
    })
}

/// Each with its place, if it is part of a format in prose.
fn sentences(statement: &Statement) -> Vec<(&Sentence, Option<usize>)> {
    let (prose, beside): (&[_], &[_]) = match statement.formats[..] {
        [] => (&statement.input, &[]),
        _ => (&[], &statement.input),
    };
    let elsewhere = chain!(&statement.legend, beside, &statement.output);
    let promises = elsewhere.filter(|it| clauses::is_a_promise(it));
    let others = chain(&statement.constraints, promises).map(|it| (it, None));
    prose.iter().zip((0..).map(Some)).chain(others).collect()
}
