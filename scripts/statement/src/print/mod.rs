//! Writes a layout as Rust. Nothing of the page is pasted: only numbers, identifiers and quoted text are written.

mod reader;
mod reads;

pub use reader::reader;
pub use reads::{reads, uses_read};

use crate::expression::{Expression, Operator, Span};
use crate::layout::{Id, Item, Layout, Role, Sort};
use itertools::Itertools;
use std::fmt;

/// Rust's keywords, and what a template or a reader has in scope.
const TAKEN: &str = "as async await box break const continue crate do dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe unsized use virtual where while yield abstract become input output";

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Usize,
    I64,
    I128,
}

impl Type {
    fn holding(span: Span) -> Self {
        match span {
            Span { low: 0.., high } if high <= u64::MAX.into() => Self::Usize,
            Span { low, high } if low >= i64::MIN.into() && high <= i64::MAX.into() => Self::I64,
            _ => Self::I128,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["usize", "i64", "i128"][*self as usize])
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
    fn new(layout: &'a Layout) -> Self {
        let mut printer = Self {
            layout,
            names: Vec::new(),
            arrays: Vec::new(),
            types: Vec::new(),
            lines: Vec::new(),
            depth: 0,
        };
        for (id, variable) in layout.variables.iter().enumerate() {
            let indices = variable.name.indices.iter().map(|it| {
                it.number()
                    .map(|it| it.to_string())
                    .or(it.name().map(|it| it.base.clone()))
                    .unwrap_or_default()
            });
            let name = variable.name.base.clone() + &String::from_iter(indices);
            let name = String::from_iter(
                name.to_lowercase()
                    .chars()
                    .filter(char::is_ascii_alphanumeric)
                    .take(20),
            );
            // Two kinds of query never meet.
            let arm = |id: Id| {
                layout
                    .outwards(layout.variables[id].block)
                    .find(|&it| matches!(layout.blocks[it].role, Role::Arm { .. }))
            };
            let is_rival = |other: &Id| {
                arm(id)
                    .zip(arm(*other))
                    .is_none_or(|(own, other)| own == other)
                    && layout.variables[*other].sort != Sort::Position
            };
            let rivals =
                Vec::from_iter((0..id).filter(is_rival).map(|it| printer.names[it].clone()));
            let later = layout.variables[id..]
                .iter()
                .filter(|it| variable.sort == Sort::Position && it.sort != Sort::Position)
                .map(|it| it.name.base.to_lowercase());
            printer
                .names
                .push(free(name, &[rivals, later.collect()].concat()));
            let bounds = variable.lows.iter().chain(&variable.highs);
            printer.types.push(if variable.sort == Sort::Word {
                Type::Usize
            } else {
                printer.type_for(bounds, variable.span)
            });
        }
        for block in 0..layout.blocks.len() {
            let inside = (0..layout.variables.len()).filter(|&id| {
                layout.variables[id].sort != Sort::Position
                    && layout.outwards(layout.variables[id].block).contains(&block)
            });
            let name = match &Vec::from_iter(inside.map(|id| printer.names[id].clone()))[..] {
                [one] => one.clone(),
                all => free(
                    all.concat(),
                    &[&printer.names[..], &printer.arrays].concat(),
                ),
            };
            printer.arrays.push(name);
        }
        printer
    }

    /// One in which no step of the expressions overflows.
    fn type_for<'b>(
        &self,
        expressions: impl IntoIterator<Item = &'b Expression>,
        span: Span,
    ) -> Type {
        let is_offset = |it: &Expression, part: &Expression| {
            matches!(part, Expression::Number(..0)) && it != part
        };
        let parts = expressions.into_iter().flat_map(|it| {
            it.parts()
                .into_iter()
                .filter(move |part| !is_offset(it, part))
        });
        Type::holding(parts.map(|it| self.layout.span(it)).fold(span, Span::and))
    }

    fn line(&mut self, text: impl fmt::Display) {
        self.lines
            .push(format!("{}{text}", "    ".repeat(self.depth)));
    }

    fn braced(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.line(format!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    /// Writes the `match` at the first kind of query, and nothing at the others.
    fn arms(&mut self, block: usize, body: &dyn Fn(&mut Self, usize)) {
        let layout = self.layout;
        let Role::Arm { kind, tag } = &layout.blocks[block].role else {
            return;
        };
        let variable = &layout.variables[*kind];
        if variable.choices.first() == Some(tag) {
            let is_word = variable.sort == Sort::Word;
            self.braced(
                &format!(
                    "match {}{}",
                    self.names[*kind],
                    if is_word { ".as_str()" } else { "" }
                ),
                |printer| {
                    for (arm, block) in layout.blocks.iter().enumerate() {
                        match &block.role {
                            Role::Arm { kind: own, tag } if own == kind && is_word => {
                                printer.braced(&format!("{tag:?} =>"), |it| body(it, arm))
                            }
                            Role::Arm { kind: own, tag } if own == kind => {
                                printer.braced(&format!("{tag} =>"), |it| body(it, arm))
                            }
                            _ => {}
                        }
                    }
                    printer.line("_ => unreachable!(),");
                },
            );
        }
    }

    fn name(&self, item: Item) -> &str {
        match item {
            Item::Value(id) => &self.names[id],
            Item::Block(block) => &self.arrays[block],
        }
    }

    fn count(&self, count: &Expression) -> String {
        self.expression(count, self.type_for([count], Span::of(0)), 0)
    }

    /// `level` is how tightly its surroundings bind.
    fn expression(&self, expression: &Expression, of: Type, level: u8) -> String {
        let (text, own) = match expression {
            Expression::Number(number) => (grouped(*number), if *number < 0 { 1 } else { 4 }),
            Expression::Variable(id) => {
                let value = format!(
                    "{}{}",
                    self.names[*id],
                    if self.layout.variables[*id].sort == Sort::Word {
                        ".len()"
                    } else {
                        ""
                    }
                );
                if self.types[*id] == of {
                    (value, 4)
                } else {
                    (format!("{value} as {of}"), 0)
                }
            }
            Expression::Binary(left, operator, right) => {
                let infix = |sign, right: &Expression, own| {
                    (
                        format!(
                            "{} {sign} {}",
                            self.expression(left, of, own),
                            self.expression(right, of, own + 1)
                        ),
                        own,
                    )
                };
                let call = |name, right: String| {
                    (
                        format!("{of}::{name}({}, {right})", self.expression(left, of, 0)),
                        4,
                    )
                };
                match (operator, &**right) {
                    (Operator::Add, &Expression::Number(number @ ..0)) => {
                        infix("-", &Expression::Number(number.saturating_neg()), 1)
                    }
                    (Operator::Add, _) => infix("+", right, 1),
                    (Operator::Subtract, _) => infix("-", right, 1),
                    (Operator::Multiply, _) => infix("*", right, 2),
                    (Operator::Divide, _) => infix("/", right, 2),
                    (Operator::Remainder, _) => infix("%", right, 2),
                    (Operator::Power, Expression::Number(number)) => {
                        call("pow", number.to_string())
                    }
                    (Operator::Power, _) => {
                        call("pow", format!("{} as u32", self.expression(right, of, 3)))
                    }
                    (Operator::Least, _) => call("min", self.expression(right, of, 0)),
                    (Operator::Most, _) => call("max", self.expression(right, of, 0)),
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

fn free(name: String, taken: &[String]) -> String {
    let is_free =
        |it: &String| !taken.contains(it) && !TAKEN.split_whitespace().contains(&it.as_str());
    let numbered = (2..).map(|number| {
        format!(
            "{name}{}{number}",
            if name.ends_with(|it: char| it.is_ascii_digit()) {
                "_"
            } else {
                ""
            }
        )
    });
    std::iter::once(name.clone())
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default()
}

fn grouped(number: i128) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups = digits
        .as_bytes()
        .rchunks(if digits.len() > 4 { 3 } else { 4 })
        .rev()
        .map(String::from_utf8_lossy)
        .join("_");
    format!("{}{groups}", if number < 0 { "-" } else { "" })
}

fn tuple(parts: Vec<String>) -> String {
    if parts.len() == 1 {
        parts.concat()
    } else {
        format!("({})", parts.join(", "))
    }
}
