//! Writes a solution's reads, with `input!` or with `read!`.

use super::{Printer, Type, tuple};
use crate::expression::Expression;
use crate::layout::{Id, Item, Layout, Role, Sort};
use itertools::Itertools;
use std::cell::Cell;

struct Style {
    /// What stands before the first variable, and after the last.
    call: [&'static str; 2],
    allows_unused: bool,
    /// The template's own variable, which would be unused too.
    output: Cell<Option<String>>,
}

/// Rather than `input!`.
pub fn uses_read(template: &str) -> bool {
    template.contains("|input") || template.contains("read!(input") || template.contains("Input::")
}

pub fn reads(layout: &Layout, template: &str) -> String {
    let has = |word: &str| {
        template
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .contains(&word)
    };
    let has_import = has("input") || template.contains("proconio::*");
    let style = Style {
        call: match (uses_read(template), has_import) {
            (true, _) => ["read!(input, ", ");"],
            (false, true) => ["input! { ", " }"],
            (false, false) => ["proconio::input! { ", " }"],
        },
        allows_unused: template.contains("allow(")
            && ["unused", "unused_variables", "warnings"]
                .into_iter()
                .any(has),
        output: template
            .contains(" output|")
            .then(|| "&output".into())
            .into(),
    };
    let mut printer = Printer::new(layout);
    printer.types = (0..layout.variables.len())
        .map(|id| type_of(layout, id))
        .collect();
    match layout.variables[..] {
        [] => printer.line(style.call.concat()),
        _ => printer.reads(0, &style),
    }
    let reads = printer.lines.join("\n");
    let lacks_markers = !uses_read(template) && !template.contains("marker::*");
    let markers = ["Chars", "Usize1"]
        .into_iter()
        .filter(|it| lacks_markers && !has(it) && reads.contains(it));
    String::from_iter(markers.map(|it| format!("use proconio::marker::{it};\n"))) + &reads
}

/// Only what counts or numbers things has no sign, so that a difference does not overflow.
fn type_of(layout: &Layout, id: Id) -> Type {
    let variable = &layout.variables[id];
    let bounds_others = layout
        .variables
        .iter()
        .flat_map(|it| &it.highs)
        .any(|it| it.variables().contains(&id));
    let is_index = (bounds_others || variable.highs.iter().any(|it| it.variables().count() > 0))
        && variable.span.high <= 10_000_000;
    let is_size = is_index
        || layout.is_in_a_count(id)
        || variable.sort == Sort::Word
        || !variable.choices.is_empty();
    match Type::holding(variable.span) {
        Type::Usize if !is_size && variable.span.high <= i64::MAX.into() => Type::I64,
        other => other,
    }
}

impl Printer<'_> {
    fn reads(&mut self, block: usize, style: &Style) {
        let layout = self.layout;
        let items = &layout.blocks[block].items;
        for (is_read, items) in &items
            .iter()
            .chunk_by(|&&it| self.plain_form(it).is_some())
            .into_iter()
            .map(|(key, items)| (key, Vec::from_iter(items.copied())))
            .collect_vec()
        {
            if *is_read {
                let mut reads = items.iter().map(|&it| {
                    format!(
                        "{}: {}",
                        self.name(it),
                        self.plain_form(it).unwrap_or_default()
                    )
                });
                let line = format!("{}{}{}", style.call[0], reads.join(", "), style.call[1]);
                self.line(line);
                continue;
            }
            for &item in items {
                let Item::Block(inner) = item else { continue };
                match layout.blocks[inner].count() {
                    Some(count) => self
                        .braced(&format!("for _ in 0..{}", self.count(count)), |it| {
                            it.reads(inner, style)
                        }),
                    None => self.arms(inner, &|it, arm| it.reads(arm, style)),
                }
            }
        }
        let is_kind = |id| {
            layout
                .blocks
                .iter()
                .any(|it| matches!(it.role, Role::Arm { kind, .. } if kind == id))
        };
        let is_unused = |item: &&Item| {
            self.plain_form(**item).is_some()
                && !matches!(**item, Item::Value(id) if layout.is_in_a_count(id) || is_kind(id))
        };
        let mut unused = Vec::from_iter(
            items
                .iter()
                .filter(is_unused)
                .map(|&it| format!("&{}", self.name(it))),
        );
        if !unused.is_empty() && !style.allows_unused {
            unused.extend(style.output.take());
            self.line(format!("let _ = {}; // Solve it here.", tuple(unused)));
        }
    }

    /// `None` for what takes a loop.
    fn plain_form(&self, item: Item) -> Option<String> {
        let layout = self.layout;
        let block = match item {
            Item::Value(id) => return Some(self.marker(id)),
            Item::Block(block) => Some(&layout.blocks[block]).filter(|it| !it.is_loop())?,
        };
        let count = self.count(block.count()?);
        match block.items[..] {
            [Item::Value(len), row @ Item::Block(inner)]
                if layout.blocks[inner].count() == Some(&Expression::Variable(len)) =>
            {
                let row = self.plain_form(row)?;
                Some(format!("[{}]; {count}]", row.rsplit_once(';')?.0))
            }
            _ if block.values().any(|id| layout.is_in_a_count(id)) => None,
            _ => Some(format!(
                "[{}; {count}]",
                tuple(
                    block
                        .items
                        .iter()
                        .map(|&it| self.plain_form(it))
                        .collect::<Option<_>>()?
                )
            )),
        }
    }

    fn marker(&self, id: Id) -> String {
        let (layout, variable) = (self.layout, &self.layout.variables[id]);
        let is_kind = layout
            .blocks
            .iter()
            .any(|it| matches!(it.role, Role::Arm { kind, .. } if kind == id));
        let is_a_letter = match &variable.choices[..] {
            [] => variable.highs == [Expression::Number(1)],
            choices => choices.iter().all(|it| it.len() == 1) && !is_kind,
        };
        let graphs = layout
            .blocks
            .iter()
            .filter_map(|it| Some((it.graph.as_ref().filter(|it| it.first == 1)?, it)));
        // A query's vertex is told by its name, as other values run up to n too.
        let is_a_vertex = graphs.into_iter().any(|(graph, edges)| {
            let names = edges
                .values()
                .take(2)
                .map(|end| layout.variables[end].name.base.to_lowercase());
            let is_named_so = names
                .chain(["u", "v"].map(String::from))
                .contains(&variable.name.base.to_lowercase());
            let is_in_range = variable.span.low >= 1
                && variable
                    .highs
                    .iter()
                    .any(|it| it.without_offset().0 == graph.vertices.without_offset().0);
            edges.values().take(2).contains(&id)
                || is_named_so
                    && is_in_range
                    && !layout.is_in_a_count(id)
                    && layout.blocks[variable.block].items.len() > 1
        });
        match variable.sort {
            Sort::Float => "f64".into(),
            Sort::Word if is_a_letter => "char".into(),
            Sort::Word if variable.choices.is_empty() => "Chars".into(),
            Sort::Word => "String".into(),
            _ if is_a_vertex => "Usize1".into(),
            _ => self.types[id].to_string(),
        }
    }
}
