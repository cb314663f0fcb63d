//! Reads a sample by a layout, as its reader would. So an import needs no compiler.

use crate::expression::Expression;
use crate::formula::Relation;
use crate::layout::{Block, Graph, Id, Item, Layout, Order, Property, Role, Sort};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub starts_a_line: bool,
}

pub struct Sample<'a>(pub Vec<Token<'a>>);

impl<'a> Sample<'a> {
    pub fn of(text: &'a str) -> Self {
        let lines = text
            .lines()
            .flat_map(|line| line.split_ascii_whitespace().enumerate());
        Self(
            lines
                .map(|(place, text)| Token {
                    text,
                    starts_a_line: place == 0,
                })
                .collect(),
        )
    }
}

/// Without leading zeros, which make a word of digits.
pub fn integer(text: &str) -> Option<i128> {
    text.parse().ok().filter(|it: &i128| it.to_string() == text)
}

struct Run<'a, 'b> {
    layout: &'a Layout,
    rest: &'a [Token<'b>],
    /// Each variable's tokens so far, and its latest value.
    seen: Vec<Vec<&'b str>>,
    values: Vec<i128>,
    /// By the variable, and the number of its condition.
    sums: HashMap<(Id, Option<usize>), i128>,
    /// A repeat of nothing would use up no sample.
    rounds_left: usize,
}

impl Layout {
    pub fn takes(&self, samples: &[Sample]) -> bool {
        samples
            .iter()
            .all(|it| self.run(it).is_some_and(|run| run.rest.is_empty()))
    }

    /// The first lines of the sample, if it takes those whole.
    pub fn lines_of<'a>(&self, sample: &Sample<'a>) -> Option<Sample<'a>> {
        let rest = self.run(sample)?.rest;
        let taken = &sample.0[..sample.0.len() - rest.len()];
        rest.first()
            .is_none_or(|it| it.starts_a_line)
            .then(|| Sample(taken.into()))
    }

    /// Each variable's tokens.
    pub fn seen_in<'a>(&self, samples: &[Sample<'a>]) -> Vec<Vec<&'a str>> {
        let runs = Vec::from_iter(samples.iter().filter_map(|it| self.run(it)));
        let of = |id: Id| runs.iter().flat_map(|run| run.seen[id].clone()).collect();
        (0..self.variables.len()).map(of).collect()
    }

    fn run<'a, 'b>(&'a self, sample: &'a Sample<'b>) -> Option<Run<'a, 'b>> {
        let mut run = Run {
            layout: self,
            rest: &sample.0,
            seen: vec![Vec::new(); self.variables.len()],
            values: vec![0; self.variables.len()],
            sums: HashMap::new(),
            rounds_left: 4 * sample.0.len() + 100,
        };
        run.items(&self.blocks[0])?;
        let mut marks = self
            .variables
            .iter()
            .zip(&run.seen)
            .flat_map(|(it, seen)| it.once.iter().map(move |letter| (letter, seen)));
        marks
            .all(|(&letter, seen)| seen.concat().matches(letter).count() == 1)
            .then_some(run)
    }
}

impl Run<'_, '_> {
    fn items(&mut self, block: &Block) -> Option<()> {
        block.items.iter().try_for_each(|item| match *item {
            Item::Value(id) => self.value(id),
            Item::Block(inner) => self.block(&self.layout.blocks[inner]),
        })
    }

    fn of(&self, expression: &Expression) -> Option<i128> {
        expression.value(&self.values)
    }

    fn block(&mut self, block: &Block) -> Option<()> {
        let (count, position) = match &block.role {
            Role::Repeat {
                count, position, ..
            } => (usize::try_from(self.of(count)?).ok()?, *position),
            Role::Arm { kind, tag } if self.seen[*kind].last() != Some(&tag.as_str()) => {
                return Some(());
            }
            _ => return self.items(block),
        };
        self.rounds_left = self.rounds_left.checked_sub(count)?;
        let mut rows = Vec::new();
        for at in (self.of(&self.layout.variables[position].lows[0])?..i128::MAX).take(count) {
            self.values[position] = at;
            let before = self.rest;
            self.items(block)?;
            rows.push(Vec::from_iter(
                before[..before.len() - self.rest.len()]
                    .iter()
                    .map(|it| it.text),
            ));
        }
        let column = |at: usize| {
            rows.iter()
                .map(move |row| row.get(at).and_then(|it| integer(it)))
        };
        let is_in_order = match block.order {
            None => true,
            Some(Order::Distinct) => rows.iter().all_unique(),
            Some(Order::Increasing) => column(0).is_sorted_by(|a, b| a < b),
            Some(Order::Sorted) => column(0).is_sorted(),
        };
        if let Some(graph) = &block.graph {
            let edges = Vec::from_iter(column(0).flatten().zip(column(1).flatten()));
            is_graph(graph, self.of(&graph.vertices)?, &edges).then_some(())?;
        }
        is_in_order.then_some(())
    }

    fn value(&mut self, id: Id) -> Option<()> {
        let (variable, text) = (
            &self.layout.variables[id],
            self.rest.split_off_first()?.text,
        );
        self.seen[id].push(text);
        // As a count, what is no number must fail.
        self.values[id] = match variable.sort {
            Sort::Word => text.len() as i128,
            _ => text.parse().unwrap_or(-1),
        };
        let is_within = |low: i128, high: i128| match variable.sort {
            Sort::Float => text
                .parse()
                .is_ok_and(|it: f64| low as f64 <= it && it <= high as f64),
            _ => (low..=high).contains(&self.values[id]),
        };
        let is_letter = |it| variable.alphabet.contains(&it) || variable.once.contains(&it);
        let mut holds = variable
            .lows
            .iter()
            .all(|it| self.of(it).is_some_and(|low| is_within(low, i128::MAX)))
            && variable
                .highs
                .iter()
                .all(|it| self.of(it).is_some_and(|high| is_within(i128::MIN, high)))
            && (variable.choices.is_empty() || variable.choices.iter().any(|it| it == text))
            && (variable.alphabet.is_empty() || text.chars().all(is_letter))
            && (!variable.is_summed
                || self.add((id, None), self.values[id])? <= variable.span.high);
        for (number, condition) in variable.conditions.iter().enumerate() {
            let (mut left, right) = (self.of(&condition.left)?, self.of(&condition.right)?);
            if condition.is_summed {
                left = self.add((id, Some(number)), left)?;
            }
            holds &= match condition.relation {
                Relation::Less => left < right,
                Relation::Equal => left == right,
                Relation::Unequal => left != right,
                _ => left <= right,
            };
        }
        holds.then_some(())
    }

    fn add(&mut self, key: (Id, Option<usize>), term: i128) -> Option<i128> {
        let sum = self.sums.entry(key).or_default();
        *sum = sum.checked_add(term)?;
        Some(*sum)
    }
}

fn is_graph(graph: &Graph, vertices: i128, edges: &[(i128, i128)]) -> bool {
    let is = |property| graph.properties.contains(&property);
    let backwards = edges
        .iter()
        .filter(|(u, v)| u != v && !is(Property::Directed));
    let arcs = Vec::from_iter(edges.iter().copied().chain(backwards.map(|&(u, v)| (v, u))));
    let exits = arcs.iter().copied().into_group_map();
    let (mut reached, mut stack) = (HashSet::new(), vec![graph.first]);
    while let Some(vertex) = stack.pop() {
        if reached.insert(vertex) {
            stack.extend(exits.get(&vertex).into_iter().flatten());
        }
    }
    (is(Property::Loops) || edges.iter().all(|(u, v)| u != v))
        && (is(Property::Multi) || arcs.iter().all_unique())
        && (!is(Property::Connected) && !is(Property::Tree) || reached.len() as i128 == vertices)
}
