//! Writes `reader.rs`.

use super::{Printer, Type, tuple};
use crate::expression::{Expression, Operator, Span};
use crate::formula::Relation;
use crate::layout::{Condition, Id, Item, Layout, Order, Property, Role, Sort};
use itertools::Itertools;
use std::collections::BTreeSet;

const WIDTH: usize = 100;

pub fn reader(layout: &Layout, unstated: &[String]) -> String {
    let mut printer = Printer::new(layout);
    printer.statements(0);
    unstated
        .iter()
        .for_each(|it| printer.line(format!("// Not stated here: {it}")));
    printer.lines.join("\n") + "\n"
}

impl Printer<'_> {
    fn statements(&mut self, block: usize) {
        let (layout, mut reads) = (self.layout, Vec::new());
        for &item in &layout.blocks[block].items {
            if let Item::Block(inner) = item
                && let own = &layout.blocks[inner]
                && (!layout.is_one_form(inner)
                    || own.is_loop() && own.order.is_none() && own.graph.is_none())
            {
                self.read(&mut reads);
                match &own.role {
                    Role::Repeat { position, .. } if layout.is_used(*position) => {
                        let [first, last] = [
                            &layout.variables[*position].lows,
                            &layout.variables[*position].highs,
                        ]
                        .map(|it| self.expression(&it[0], self.types[*position], 0));
                        self.braced(
                            &format!("for {} in {first}..={last}", self.names[*position]),
                            |it| it.statements(inner),
                        );
                    }
                    Role::Repeat { count, .. } => self
                        .braced(&format!("for _ in 0..{}", self.count(count)), |it| {
                            it.statements(inner)
                        }),
                    _ => self.arms(inner, &Self::statements),
                }
                continue;
            }
            let read = format!("{}: {}", self.name(item), self.marked_form(item));
            if reads.concat().len() + read.len() > WIDTH - 25 {
                self.read(&mut reads);
            }
            reads.push(read);
            if let Item::Value(id) = item {
                for condition in &layout.variables[id].conditions {
                    self.read(&mut reads);
                    self.line(format!("require!(input, {});", self.condition(condition)));
                }
            }
        }
        self.read(&mut reads);
    }

    fn read(&mut self, reads: &mut Vec<String>) {
        if !reads.is_empty() {
            self.line(format!("read!(input, {});", reads.drain(..).join(", ")));
        }
    }

    fn condition(
        &self,
        Condition {
            is_summed,
            left,
            relation,
            right,
        }: &Condition,
    ) -> String {
        let of = self.type_for([left, right], Span::of(0));
        let sign = match relation {
            _ if *is_summed => {
                return format!(
                    "Summed({}) <= {}",
                    self.expression(left, of, 0),
                    self.end(std::slice::from_ref(right), Operator::Least, of)
                );
            }
            Relation::Less => "<",
            Relation::Equal => "==",
            Relation::Unequal => "!=",
            _ => "<=",
        };
        format!(
            "{} {sign} {}",
            self.expression(left, of, 1),
            self.expression(right, of, 1)
        )
    }

    fn marked_form(&self, item: Item) -> String {
        let layout = self.layout;
        let is_inside = |id: Id| {
            item == Item::Value(id)
                || layout
                    .outwards(layout.variables[id].block)
                    .any(|it| item == Item::Block(it))
        };
        match (0..layout.variables.len())
            .find(|&id| is_inside(id) && !layout.variables[id].once.is_empty())
        {
            Some(id) => format!(
                "Once({:?}, {})",
                String::from_iter(&layout.variables[id].once),
                self.form(item)
            ),
            None => self.form(item),
        }
    }

    fn form(&self, item: Item) -> String {
        let block = match item {
            Item::Value(id) => return self.value(id),
            Item::Block(block) => &self.layout.blocks[block],
        };
        let part = |&item: &Item| match item {
            Item::Value(id) if self.layout.is_used(id) => {
                format!("{}: {}", self.names[id], self.form(item))
            }
            _ => self.form(item),
        };
        let mut parts = Vec::from_iter(block.items.iter().map(part));
        let count = block.count().map(|it| self.count(it)).unwrap_or_default();
        if let Some(graph) = &block.graph {
            let is_tree = graph.properties.contains(&Property::Tree);
            let properties = graph
                .properties
                .iter()
                .filter(|it| **it != Property::Tree)
                .map(|it| format!("{it:?}"));
            let terms = [self.count(&graph.vertices)]
                .into_iter()
                .chain((!is_tree).then_some(count))
                .chain(properties)
                .join(", ");
            let data = parts.split_off(2).join(", ");
            let (form, from) = (
                if is_tree { "Tree" } else { "Graph" },
                if graph.first == 1 { "1" } else { "" },
            );
            return format!(
                "{form}{from}({terms}{}{data})",
                if data.is_empty() { "" } else { "; " }
            );
        }
        let is_permutation = |first: i128| {
            let mut values = block.values().map(|id| &self.layout.variables[id]);
            parts.len() == 1
                && values.any(|it| {
                    it.sort == Sort::Integer
                        && it.lows == [Expression::Number(first)]
                        && it
                            .highs
                            .iter()
                            .cloned()
                            .eq(block.count().map(|it| it.plus(first - 1)))
                })
        };
        match block.order {
            Some(Order::Distinct) if is_permutation(1) => format!("Permutation1({count})"),
            Some(Order::Distinct) if is_permutation(0) => format!("Permutation({count})"),
            Some(order) => format!("{order:?}({}; {count})", tuple(parts)),
            None => format!("[{}; {count}]", tuple(parts)),
        }
    }

    fn value(&self, id: Id) -> String {
        let (variable, of) = (&self.layout.variables[id], self.types[id]);
        let ends = [
            (&variable.lows, Operator::Most),
            (&variable.highs, Operator::Least),
        ];
        let [low, high] = ends.map(|(bounds, operator)| match (variable.sort, bounds.first()) {
            (Sort::Float, Some(Expression::Number(number))) => format!("{number}.0"),
            _ => self.end(bounds, operator, of),
        });
        let mut range = format!("{low}..{}{high}", if high.is_empty() { "" } else { "=" });
        let is_summed = variable.is_summed;
        if is_summed {
            range = format!("Summed({range})");
        }
        match variable.sort {
            Sort::Word if !variable.choices.is_empty() => {
                format!("String in {:?}", variable.choices)
            }
            Sort::Word => {
                let length = if !low.is_empty() && low == high && !is_summed {
                    self.expression(&variable.lows[0], of, 0)
                } else {
                    range
                };
                match alphabet(&variable.alphabet) {
                    letters if letters.is_empty() => format!("Bytes({length})"),
                    letters => format!("Bytes({length}, {letters:?})"),
                }
            }
            Sort::Float if range == ".." => "f64".into(),
            Sort::Float => format!("f64 in {range}"),
            _ if !variable.choices.is_empty() => {
                format!("{of} in [{}]", variable.choices.join(", "))
            }
            _ if is_summed => range,
            _ if range == ".." => of.to_string(),
            _ => format!("{of} in {range}"),
        }
    }

    fn end(&self, bounds: &[Expression], operator: Operator, of: Type) -> String {
        let Some(end) = bounds
            .iter()
            .cloned()
            .reduce(|left, right| left.with(operator, right))
        else {
            return String::new();
        };
        match end {
            Expression::Number(number)
                if (10_000..=10i128.pow(18)).contains(&number.saturating_abs())
                    && !format!("{number:e}").contains('.') =>
            {
                format!("{number:e}")
            }
            _ => self.expression(&end, of, 0),
        }
    }
}

/// In the notation of `read!`.
fn alphabet(letters: &BTreeSet<char>) -> String {
    let runs = letters.iter().filter(|it| **it != '-').map(|&it| it..=it);
    let runs = runs.coalesce(|run, next| {
        match *run.end() as u32 + 1 == *next.start() as u32
            && next.start().is_alphanumeric()
            && run.end().is_alphanumeric()
        {
            true => Ok(*run.start()..=*next.end()),
            false => Err((run, next)),
        }
    });
    let spelt = runs.map(|run| {
        if run.clone().count() > 3 {
            format!("{}-{}", run.start(), run.end())
        } else {
            run.collect()
        }
    });
    spelt
        .chain(letters.get(&'-').map(char::to_string))
        .collect()
}
