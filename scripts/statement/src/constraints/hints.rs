//! What a statement says only in passing, such as "you are given a tree". It counts if the samples agree.

use super::{Fact, Reading, Trial};
use crate::expression::Expression;
use crate::layout::Property::{self, *};
use crate::layout::{Layout, Sort};
use crate::page::{Statement, pattern};
use itertools::chain;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// With the properties that the graph then has, and lacks.
#[rustfmt::skip]
const GRAPHS: [(&str, &[Property], &[Property]); 4] = [
    (r"\btrees?\b|木", &[Tree], &[]),
    (r"\b(?:graph|edges|roads)\b|グラフ|道路", &[], &[]),
    (r"\bconnected,? (?:\w+,? ){0,3}graph|連結.{0,6}グラフ", &[Connected], &[]),
    (r"\bsimple,? (?:\w+,? ){0,3}graph|単純.{0,6}グラフ", &[], &[Multi, Loops]),
];
const ALPHABETS: [(&str, RangeInclusive<char>); 4] = [
    ("binary", '0'..='1'),
    ("bracket|parenthes", '('..=')'),
    ("lower-?case|英小文字", 'a'..='z'),
    ("upper-?case|capital|英大文字", 'A'..='Z'),
];

fn mentions(statement: &Statement, source: &str) -> bool {
    let regex = pattern(source);
    chain(&statement.legend, &statement.input).any(|it| regex.is_match(&it.shape))
}

pub fn is_directed(statement: &Statement) -> bool {
    mentions(
        statement,
        r"\b(?:directed|one-way|unidirectional)\b|有向|一方通行",
    )
}

pub fn of_graphs(statement: &Statement) -> Reading {
    let mentioned = GRAPHS.iter().filter(|it| mentions(statement, it.0));
    let hints = mentioned.map(|it| Fact::Graph(it.1, it.2)).collect();
    Reading {
        hints,
        ..Reading::default()
    }
}

/// For what no sentence has said of a variable.
pub fn fill_gaps(statement: &Statement, trial: &mut Trial) {
    let has_permutation = statement.formats.is_empty() && mentions(statement, r"\bpermutation");
    let usual = Vec::from_iter(ALPHABETS.into_iter().filter(|it| mentions(statement, it.0)));
    // The letters of a grid are often told one by one.
    let told = Vec::from_iter(statement.input.iter().flat_map(|it| it.words(&it.shape)));
    for id in Vec::from_iter(trial.layout.ids()) {
        let (variable, seen) = (trial.layout[id].clone(), trial.seen[id].concat());
        if has_permutation && variable.highs.first() == trial.layout.block_of(id).count() {
            trial.tries(|it| it.permute(id));
        }
        if variable.sort != Sort::Word || !variable.choices.is_empty() || seen.is_empty() {
            continue;
        }
        let own = BTreeSet::from_iter(seen.chars().filter(|it| told.contains(&it.to_string())));
        for letters in chain(usual.iter().map(|it| it.1.clone().collect()), [own]) {
            trial.tries(|it| {
                it.layout[id]
                    .alphabet
                    .is_empty()
                    .then(|| it.spell(id, &letters))?
            });
        }
        let layout = &trial.layout;
        let sizes = layout
            .ids()
            .filter(|&it| layout.is_known_at(it, id) && layout[it].sort == Sort::Integer);
        let mut lengths = Vec::from_iter(chain(
            [Expression::Number(1)],
            sizes.map(Expression::Variable),
        ));
        let set = |layout: &mut Layout, length: &Expression| {
            layout[id].lows.push(length.clone());
            layout[id].highs.push(length.clone());
        };
        lengths
            .retain(|length| variable.highs.is_empty() && trial.would_take(|it| set(it, length)));
        // A square sample does not tell the width from the height.
        if let [length] | [length @ Expression::Number(_), ..] = &lengths[..] {
            set(&mut trial.layout, length);
            trial.layout.settle(&trial.seen);
        }
    }
}
