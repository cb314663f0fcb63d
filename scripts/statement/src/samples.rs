//! Reads a sample by a layout, as its reader would. So an import needs no compiler.

use crate::expression::Expression;
use crate::formula::Relation;
use crate::layout::{Block, Graph, Id, Item, Layout, Order, Property, Role, Sort};
use itertools::{Itertools, chain};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub starts_a_line: bool,
}

pub struct Sample<'a>(pub Vec<Token<'a>>);

impl<'a> Sample<'a> {
    pub fn of(text: &'a str) -> Self {
        let words = text
            .lines()
            .flat_map(|it| it.split_ascii_whitespace().enumerate());
        Self(Vec::from_iter(words.map(|(place, text)| Token {
            text,
            starts_a_line: place == 0,
        })))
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
        let is_taken = |sample| self.run(sample).is_some_and(|it| it.rest.is_empty());
        samples.iter().all(is_taken)
    }

    /// The first lines of the sample, if it takes those whole.
    pub fn lines_of<'a>(&self, sample: &Sample<'a>) -> Option<Sample<'a>> {
        let (taken, rest) = (sample.0).split_at(sample.0.len() - self.run(sample)?.rest.len());
        let is_whole = rest.first().is_none_or(|it| it.starts_a_line);
        is_whole.then(|| Sample(taken.into()))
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
        run.block(&self.blocks[0])?;
        let is_once = |id: Id, letter: &char| run.seen[id].concat().matches(*letter).count() == 1;
        let has_marks = self
            .ids()
            .all(|id| self[id].once.iter().all(|it| is_once(id, it)));
        has_marks.then_some(run)
    }
}

impl Run<'_, '_> {
    fn of(&self, expression: &Expression) -> Option<i128> {
        expression.value(&self.values)
    }

    fn items(&mut self, block: &Block) -> Option<()> {
        block.items.iter().try_for_each(|item| match *item {
            Item::Value(id) => self.value(id),
            Item::Block(inner) => self.block(&self.layout.blocks[inner]),
        })
    }

    fn block(&mut self, block: &Block) -> Option<()> {
        let repeat = match &block.role {
            Role::Repeat(repeat) => repeat,
            Role::Arm(kind, tag) if self.seen[*kind].last()? != tag => return Some(()),
            _ => return self.items(block),
        };
        let (count, mut rows) = (self.of(&repeat.count)?.try_into().ok()?, Vec::new());
        self.rounds_left = self.rounds_left.checked_sub(count)?;
        for at in (self.of(&self.layout[repeat.position].lows[0])?..i128::MAX).take(count) {
            self.values[repeat.position] = at;
            let before = self.rest;
            self.items(block)?;
            let row = &before[..before.len() - self.rest.len()];
            rows.push(Vec::from_iter(row.iter().map(|it| it.text)));
        }
        let column = |at: usize| rows.iter().filter_map(move |row| integer(row.get(at)?));
        let holds = match (block.order, &block.graph) {
            (Some(Order::Distinct), _) => rows.iter().all_unique(),
            (Some(Order::Increasing), _) => column(0).is_sorted_by(|a, b| a < b),
            (Some(Order::Sorted), _) => column(0).is_sorted(),
            (_, Some(graph)) => is_graph(
                graph,
                self.of(&graph.vertices)?,
                column(0).zip(column(1)).collect(),
            ),
            _ => true,
        };
        holds.then_some(())
    }

    fn value(&mut self, id: Id) -> Option<()> {
        let (variable, text) = (&self.layout[id], self.rest.split_off_first()?.text);
        let value = match variable.sort {
            Sort::Word => text.len() as i128,
            // As a count, what is no number must fail.
            _ => text.parse().unwrap_or(-1),
        };
        self.seen[id].push(text);
        self.values[id] = value;
        let is_letter = |it| variable.alphabet.contains(&it) || variable.once.contains(&it);
        let mut holds = (variable.alphabet.is_empty() || text.chars().all(is_letter))
            && (variable.choices.is_empty() || variable.choices.iter().any(|it| it == text))
            && (!variable.is_summed || self.add((id, None), value)? <= variable.span.high);
        for low in &variable.lows {
            holds &= self.of(low)? <= value;
        }
        for high in &variable.highs {
            holds &= value <= self.of(high)?;
        }
        for (number, condition) in variable.conditions.iter().enumerate() {
            let (left, right) = (self.of(&condition.left)?, self.of(&condition.right)?);
            holds &= match condition.relation {
                _ if condition.is_summed => self.add((id, Some(number)), left)? <= right,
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

fn is_graph(graph: &Graph, vertices: i128, edges: Vec<(i128, i128)>) -> bool {
    let is = |property| graph.properties.contains(&property);
    let two_way = edges
        .iter()
        .filter(|(u, v)| u != v && !is(Property::Directed));
    let arcs = chain(edges.clone(), two_way.map(|&(u, v)| (v, u)));
    let exits = arcs.into_group_map();
    let (mut reached, mut stack) = (HashSet::new(), vec![graph.first]);
    while let Some(vertex) = stack.pop() {
        if reached.insert(vertex) {
            stack.extend(exits.get(&vertex).into_iter().flatten());
        }
    }
    (is(Property::Loops) || edges.iter().all(|(u, v)| u != v))
        && (is(Property::Multi) || exits.values().all(|it| it.iter().all_unique()))
        && (!is(Property::Connected) && !is(Property::Tree) || reached.len() as i128 == vertices)
}
