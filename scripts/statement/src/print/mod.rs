//! Writes a layout as Rust. Nothing of the page is pasted: only numbers, identifiers and quoted text are written.

mod reader;
mod reads;

pub use reader::reader;
pub use reads::{reads, uses_read};

use crate::expression::{Expression, Operator, Span};
use crate::formula::Term;
use crate::layout::{Item, Layout, Role, Sort};
use itertools::{Itertools, chain};

/// Rust's keywords, and what a template or a reader has in scope.
const TAKEN: &str = "abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if impl in \
    let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield input output";

/// What stands before the first variable of a read, and after the last.
type Call = [&'static str; 2];

const READ: Call = ["read!(input, ", ");"];

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Usize,
    I64,
    I128,
}

impl Type {
    fn holding(Span { low, high }: Span) -> Self {
        if low >= 0 && high <= u64::MAX.into() {
            Self::Usize
        } else if low >= i64::MIN.into() && high <= i64::MAX.into() {
            Self::I64
        } else {
            Self::I128
        }
    }

    fn name(self) -> &'static str {
        ["usize", "i64", "i128"][self as usize]
    }
}

struct Printer<'a> {
    layout: &'a Layout,
    /// Of each variable, and of each block as an array.
    names: Vec<String>,
    arrays: Vec<String>,
    types: Vec<Type>,
    lines: Vec<String>,
    depth: usize,
}

impl<'a> Printer<'a> {
    fn new(layout: &'a Layout, types: Vec<Type>) -> Self {
        let (mut names, mut arrays) = (vec![String::new(); types.len()], Vec::new());
        let positions = (0..types.len()).filter(|&id| layout[id].sort == Sort::Position);
        for id in chain(layout.ids(), positions) {
            let index = |it: &Term| it.spelling().or(it.name().map(|it| it.base.clone()));
            let mut name = layout[id].name.base.clone();
            name.extend(layout[id].name.indices.iter().flat_map(index));
            name.retain(|it| it.is_ascii_alphanumeric());
            // Two kinds of query never meet.
            let meets = |other| {
                layout
                    .tag_of(id)
                    .zip(layout.tag_of(other))
                    .is_none_or(|(a, b)| a == b)
            };
            let rivals = layout.ids().filter(|&it| meets(it)).map(|it| &names[it]);
            names[id] = free(name.to_lowercase(), &rivals.collect_vec());
        }
        for block in 0..layout.blocks.len() {
            let inside = layout.ids().filter(|&id| layout.is_within(id, block));
            let name = match &inside.map(|id| &*names[id]).collect_vec()[..] {
                [one] => one.to_string(),
                all => free(all.concat(), &chain(&names, &arrays).collect_vec()),
            };
            arrays.push(name);
        }
        Self {
            layout,
            names,
            arrays,
            types,
            lines: Vec::new(),
            depth: 0,
        }
    }

    fn line(&mut self, text: &str) {
        self.lines.push("    ".repeat(self.depth) + text);
    }

    /// Writes the pending reads as one call.
    fn flush(&mut self, reads: &mut Vec<String>, call: Call) {
        if !reads.is_empty() {
            self.line(&call.join(&reads.drain(..).join(", ")));
        }
    }

    fn braced(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.line(&format!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    /// Writes a loop. For the kinds of a query, it writes their `match` at the first, and nothing at the others.
    fn control(&mut self, block: usize, body: &dyn Fn(&mut Self, usize)) {
        let layout = self.layout;
        match &layout.blocks[block].role {
            Role::Repeat(it) => self
                .braced(&format!("for _ in 0..{}", self.count(&it.count)), |it| {
                    body(it, block)
                }),
            Role::Arm(kind, tag) if layout[*kind].choices[0] == *tag => {
                let is_word = layout[*kind].sort == Sort::Word;
                let head = format!(
                    "match {}{}",
                    self.names[*kind],
                    if is_word { ".as_str()" } else { "" }
                );
                self.braced(&head, |printer| {
                    let arms = layout
                        .blocks
                        .iter()
                        .positions(|it| matches!(it.role, Role::Arm(own, _) if own == *kind));
                    for (arm, tag) in arms.zip(&layout[*kind].choices) {
                        let tag = if is_word { &format!("{tag:?}") } else { tag };
                        printer.braced(&format!("{tag} =>"), |it| body(it, arm));
                    }
                    printer.line("_ => unreachable!(),");
                });
            }
            _ => {}
        }
    }

    fn name(&self, item: Item) -> &str {
        match item {
            Item::Value(id) => &self.names[id],
            Item::Block(block) => &self.arrays[block],
        }
    }

    fn count(&self, count: &Expression) -> String {
        self.expression(count, type_for(self.layout, [count], Span::of(0)), 0)
    }

    /// `level` is how tightly its surroundings bind.
    fn expression(&self, expression: &Expression, of: Type, level: u8) -> String {
        let (text, own) = match expression {
            Expression::Number(number) => (grouped(*number), if *number < 0 { 1 } else { 4 }),
            Expression::Variable(id) => {
                let is_word = self.layout[*id].sort == Sort::Word;
                let value = self.names[*id].clone() + if is_word { ".len()" } else { "" };
                match self.types[*id] == of {
                    true => (value, 4),
                    false => (format!("{value} as {}", of.name()), 0),
                }
            }
            Expression::Binary(left, operator, right) => {
                let part = |it: &Expression, level| self.expression(it, of, level);
                let infix = |sign, right, own| {
                    (
                        format!("{} {sign} {}", part(left, own), part(right, own + 1)),
                        own,
                    )
                };
                let call = |name, right| {
                    (
                        format!("{}::{name}({}, {right})", of.name(), part(left, 0)),
                        4,
                    )
                };
                match (operator, &**right) {
                    (Operator::Add, &Expression::Number(it @ ..0)) => {
                        (format!("{} - {}", part(left, 1), &grouped(it)[1..]), 1)
                    }
                    (Operator::Add, _) => infix("+", right, 1),
                    (Operator::Subtract, _) if left.value(&[]) == Some(0) && of != Type::Usize => {
                        (format!("-{}", part(right, 3)), 1)
                    }
                    (Operator::Subtract, _) => infix("-", right, 1),
                    (Operator::Multiply, _) => infix("*", right, 2),
                    (Operator::Divide, _) => infix("/", right, 2),
                    (Operator::Remainder, _) => infix("%", right, 2),
                    (Operator::Power, Expression::Number(_)) => call("pow", part(right, 0)),
                    (Operator::Power, _) => call("pow", part(right, 3) + " as u32"),
                    (Operator::Least, _) => call("min", part(right, 0)),
                    (Operator::Most, _) => call("max", part(right, 0)),
                }
            }
        };
        if own < level {
            format!("({text})")
        } else {
            text
        }
    }
}

/// One that holds the span, and in which no step of the expressions overflows.
fn type_for<'a>(
    layout: &Layout,
    all: impl IntoIterator<Item = &'a Expression>,
    span: Span,
) -> Type {
    let steps = all.into_iter().flat_map(Expression::steps);
    Type::holding(steps.map(|it| layout.span(it)).fold(span, Span::and))
}

fn free(name: String, taken: &[&String]) -> String {
    let joint = if name.ends_with(char::is_numeric) {
        "_"
    } else {
        ""
    };
    let numbered = (2..).map(|number| format!("{name}{joint}{number}"));
    let is_free = |it: &String| !taken.contains(&it) && !TAKEN.split(' ').contains(&&**it);
    chain([name.clone()], numbered)
        .find(is_free)
        .unwrap_or_default()
}

fn grouped(number: i128) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups = digits
        .as_bytes()
        .rchunks(if digits.len() > 4 { 3 } else { 4 });
    let sign = if number < 0 { "-" } else { "" };
    sign.to_string() + &groups.rev().map(String::from_utf8_lossy).join("_")
}

fn tuple(parts: Vec<String>) -> String {
    match &parts[..] {
        [one] => one.clone(),
        all => format!("({})", all.join(", ")),
    }
}
