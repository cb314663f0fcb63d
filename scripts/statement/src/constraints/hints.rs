//! What a statement says only in passing, such as "you are given a tree". It counts if the samples agree.

use super::{Claim, Fact, Trial};
use crate::expression::Expression;
use crate::formula::Term;
use crate::layout::{Property, Sort};
use crate::page::{Statement, pattern};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

struct Hints {
    directed: Regex,
    graph: [(Regex, Fact); 4],
    permutation: Regex,
    alphabets: [(Regex, BTreeSet<char>); 4],
}

static HINTS: LazyLock<Hints> = LazyLock::new(|| Hints {
    directed: pattern(r"\b(?:directed|one-way|unidirectional)\b|有向|一方通行"),
    graph: [
        (r"\btrees?\b|木", &[Property::Tree][..], &[][..]),
        (r"\b(?:graph|edges|roads)\b|グラフ|道路", &[], &[]),
        (
            r"\bconnected,? (?:\w+,? ){0,3}graph|連結.{0,6}グラフ",
            &[Property::Connected],
            &[],
        ),
        (
            r"\bsimple,? (?:\w+,? ){0,3}graph|単純.{0,6}グラフ",
            &[],
            &[Property::Multi, Property::Loops],
        ),
    ]
    .map(|(source, has, lacks)| (pattern(source), Fact::Graph { has, lacks })),
    permutation: pattern(r"\bpermutations?\b|順列"),
    alphabets: [
        ("binary", '0'..='1'),
        ("bracket|parenthes", '('..=')'),
        ("lower-?case|英小文字", 'a'..='z'),
        ("upper-?case|capital|英大文字", 'A'..='Z'),
    ]
    .map(|(source, letters)| (pattern(source), letters.collect())),
});

fn mentions(statement: &Statement, regex: &Regex) -> bool {
    statement
        .legend
        .iter()
        .chain(&statement.input)
        .any(|it| regex.is_match(&it.shape))
}

pub fn is_directed(statement: &Statement) -> bool {
    mentions(statement, &HINTS.directed)
}

pub fn of_graphs(statement: &Statement) -> impl Iterator<Item = Claim> {
    let mentioned = HINTS
        .graph
        .iter()
        .filter(|(regex, _)| mentions(statement, regex));
    mentioned.map(|(_, fact)| Claim::of(fact.clone(), false))
}

/// For what no sentence has bounded.
pub fn fill_gaps(statement: &Statement, trial: &mut Trial) {
    let literals = statement
        .input
        .iter()
        .flat_map(|it| it.words(&it.shape))
        .filter(|it| it.len() == 1);
    for id in 0..trial.layout.variables.len() {
        let (variable, seen) = (trial.layout.variables[id].clone(), trial.seen[id].concat());
        let count = trial.layout.blocks[variable.block].count();
        if count.is_some_and(|it| variable.highs == [it.clone()])
            && statement.formats.is_empty()
            && mentions(statement, &HINTS.permutation)
        {
            trial.changes(|it| it.permute(id, 1));
        }
        if variable.sort != Sort::Word || !variable.choices.is_empty() || seen.is_empty() {
            continue;
        }
        // The letters of a grid are often told one by one.
        let told = BTreeSet::from_iter(seen.chars())
            .into_iter()
            .filter(|letter| literals.clone().any(|it| it.starts_with(*letter)));
        let usual = HINTS
            .alphabets
            .iter()
            .filter(|(regex, _)| mentions(statement, regex))
            .map(|(_, it)| it.clone());
        let mut alphabets = usual
            .chain([told.collect()])
            .filter(|it| !it.is_empty() && variable.alphabet.is_empty());
        alphabets
            .any(|letters| trial.changes(|it| it.spell(id, &Fact::Alphabet(Term::Dots, letters))));
        let sizes = (0..id).rev().filter(|&it| {
            trial.layout.is_known_at(it, id) && trial.layout.variables[it].sort == Sort::Integer
        });
        let lengths = Vec::from_iter(
            sizes
                .map(Expression::Variable)
                .chain([Expression::Number(1)]),
        );
        let is_one_letter = trial.seen[id].iter().all(|it| it.len() == 1);
        for length in lengths.into_iter().rev().skip(usize::from(!is_one_letter)) {
            trial.changes(|trial| {
                let variable = &mut trial.layout.variables[id];
                variable
                    .highs
                    .is_empty()
                    .then(|| (variable.lows, variable.highs) = (vec![length.clone()], vec![length]))
            });
        }
    }
}
