//! Writes `reader.rs`.

use super::{Printer, READ, Type, tuple, type_for};
use crate::expression::{Expression, Operator, Span};
use crate::formula::Relation;
use crate::layout::{Block, Condition, Id, Item, Layout, Order, Property, Sort, Variable};
use itertools::{Itertools, chain};
use std::collections::BTreeSet;

/// Of the variables in one `read!`.
const WIDTH: usize = 75;

pub fn reader(layout: &Layout, unstated: &[String]) -> String {
    let type_of = |it: &Variable| match it.sort {
        Sort::Word => Type::Usize,
        _ => type_for(layout, chain(&it.lows, &it.highs), it.span),
    };
    let mut printer = Printer::new(layout, layout.variables.iter().map(type_of).collect());
    printer.statements(0);
    for sentence in unstated {
        printer.line(&format!("// Not stated here: {sentence}"));
    }
    printer.lines.join("\n") + "\n"
}

impl Printer<'_> {
    fn statements(&mut self, block: usize) {
        let (layout, mut reads) = (self.layout, Vec::new());
        let is_one_form = |block: usize, own: &Block| {
            layout.is_one_form(block)
                && (!own.is_loop() || own.order.is_some() || own.graph.is_some())
        };
        for &item in &layout.blocks[block].items {
            let conditions = match item {
                Item::Block(inner) if !is_one_form(inner, &layout.blocks[inner]) => {
                    self.flush(&mut reads, READ);
                    self.inner(inner);
                    continue;
                }
                Item::Block(_) => &[][..],
                Item::Value(id) => &layout[id].conditions,
            };
            let read = format!("{}: {}", self.name(item), self.marked_form(item));
            if reads.concat().len() + read.len() > WIDTH {
                self.flush(&mut reads, READ);
            }
            reads.push(read);
            for condition in conditions {
                self.flush(&mut reads, READ);
                self.line(&format!("require!(input, {});", self.condition(condition)));
            }
        }
        self.flush(&mut reads, READ);
    }

    fn inner(&mut self, block: usize) {
        let (layout, position) = (self.layout, self.layout.blocks[block].position());
        let Some(id) = position.filter(|&it| layout.is_used(it)) else {
            return self.control(block, &Self::statements);
        };
        let ends = [&layout[id].lows[0], &layout[id].highs[0]];
        let [first, last] = ends.map(|it| self.expression(it, self.types[id], 0));
        let head = format!("for {} in {first}..={last}", self.names[id]);
        self.braced(&head, |it| it.statements(block));
    }

    fn condition(&self, condition: &Condition) -> String {
        let sides = [&condition.left, &condition.right];
        let of = type_for(self.layout, sides, Span::of(0));
        let [left, right] = sides.map(|it| self.expression(it, of, 1));
        match condition.relation {
            _ if condition.is_summed => format!("Summed({left}) <= {}", self.end(sides[1], of)),
            Relation::Equal => format!("{left} == {right}"),
            Relation::Unequal => format!("{left} != {right}"),
            _ => format!("{left} <= {right}"),
        }
    }

    fn marked_form(&self, item: Item) -> String {
        let word = match item {
            Item::Value(id) => Some(id),
            Item::Block(block) => self.layout.blocks[block].values().next(),
        };
        // Of a grid, the rows must not be marked one by one.
        match String::from_iter(word.iter().flat_map(|&id| &self.layout[id].once)) {
            letters if letters.is_empty() => self.form(item),
            letters => format!("Once({letters:?}, {})", self.form(item)),
        }
    }

    fn form(&self, item: Item) -> String {
        let (layout, block) = match item {
            Item::Value(id) => return self.value(id),
            Item::Block(block) => (self.layout, &self.layout.blocks[block]),
        };
        let part = |&item: &Item| match item {
            Item::Value(id) if layout.is_used(id) => {
                format!("{}: {}", self.names[id], self.form(item))
            }
            _ => self.form(item),
        };
        let parts = Vec::from_iter(block.items.iter().map(part));
        let count = String::from_iter(block.count().map(|it| self.count(it)));
        if let Some(graph) = &block.graph {
            let mut terms = vec![self.count(&graph.vertices), count];
            terms.extend(graph.properties.iter().map(|it| format!("{it:?}")));
            let is_tree = graph.properties.contains(&Property::Tree);
            // That is the first of the properties.
            terms.drain(1..if is_tree { 3 } else { 1 });
            let form = if is_tree { "Tree" } else { "Graph" };
            let from = if graph.first == 1 { "1" } else { "" };
            let data = (parts.len() > 2).then(|| parts[2..].join(", "));
            return format!(
                "{form}{from}({})",
                chain([terms.join(", ")], data).join("; ")
            );
        }
        match block.order {
            Some(Order::Distinct) if parts == [format!("usize in 1..={count}")] => {
                format!("Permutation1({count})")
            }
            Some(order) => format!("{order:?}({}; {count})", tuple(parts)),
            None => format!("[{}; {count}]", tuple(parts)),
        }
    }

    fn value(&self, id: Id) -> String {
        let (variable, of) = (&self.layout[id], self.types[id]);
        let end = |bounds: &[Expression], operator| {
            let strongest = bounds.iter().cloned().reduce(|a, b| a.with(operator, b));
            String::from_iter(strongest.map(|it| self.end(&it, of)))
        };
        let (low, high) = (
            end(&variable.lows, Operator::Most),
            end(&variable.highs, Operator::Least),
        );
        let range = match high.len() {
            0 => format!("{low}.."),
            _ if variable.is_summed => format!("Summed({low}..={high})"),
            _ if variable.sort == Sort::Word && low == high => {
                self.expression(&variable.lows[0], of, 0)
            }
            _ => format!("{low}..={high}"),
        };
        let (name, choices) = (of.name(), &variable.choices);
        match variable.sort {
            Sort::Word if !choices.is_empty() => format!("String in {choices:?}"),
            Sort::Word if variable.alphabet.is_empty() => format!("Bytes({range})"),
            Sort::Word => format!("Bytes({range}, {:?})", alphabet(&variable.alphabet)),
            Sort::Float => "f64".into(),
            _ if !choices.is_empty() => format!("{name} in [{}]", choices.join(", ")),
            _ if variable.is_summed => range,
            _ if range == ".." => name.into(),
            _ => format!("{name} in {range}"),
        }
    }

    /// On its own, a round number may be spelt `2e5`.
    fn end(&self, end: &Expression, of: Type) -> String {
        let is_large = |it: &i128| (10_000..=10u128.pow(18)).contains(&it.unsigned_abs());
        let short = end.value(&[]).filter(is_large).map(|it| format!("{it:e}"));
        short
            .filter(|it| !it.contains('.'))
            .unwrap_or_else(|| self.expression(end, of, 0))
    }
}

/// In the notation of `read!`, in which `-` itself comes last.
fn alphabet(letters: &BTreeSet<char>) -> String {
    let mut text = String::from_iter(letters.iter().filter(|it| **it != '-'));
    for (first, last) in [('0', '9'), ('A', 'Z'), ('a', 'z')] {
        text = text.replace(&String::from_iter(first..=last), &format!("{first}-{last}"));
    }
    text + if letters.contains(&'-') { "-" } else { "" }
}
