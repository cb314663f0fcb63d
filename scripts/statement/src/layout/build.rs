//! Makes a layout of a draft.

use super::{Block, Id, Item, Layout, Role, Sort, Variable};
use crate::expression::{Expression, Operator};
use crate::format::Part;
use crate::formula::{Name, Term};
use itertools::Itertools;

const MOST_VARIABLES: usize = 60;

struct Builder<'a> {
    layout: Layout,
    /// Which rows, by their number, are written as one word.
    joined: &'a [usize],
    rows: usize,
}

impl Layout {
    /// No statement tells for sure whether `s_1 s_2 ... s_n` is n values or one word.
    pub fn readings_of(draft: &[Part]) -> impl Iterator<Item = Self> {
        let build = |joined: &[usize]| {
            let mut builder = Builder {
                layout: Self::default(),
                joined,
                rows: 0,
            };
            builder.layout.blocks.push(Block::default());
            builder
                .add(draft, 0)
                .map(|()| (builder.layout, builder.rows))
        };
        let rows = build(&[]).map_or(0, |(_, rows)| rows.min(5));
        (0..rows)
            .powerset()
            .filter_map(move |joined| Some(build(&joined)?.0))
    }
}

impl Builder<'_> {
    fn add(&mut self, parts: &[Part], block: usize) -> Option<()> {
        for part in parts {
            let item = match part {
                Part::Value(value) => Item::Value(self.variable(Variable {
                    block,
                    ..value.clone()
                })?),
                Part::Repeat {
                    first,
                    count,
                    body,
                    is_loop,
                } => {
                    let count = self.expression(count, block)?;
                    match &body[..] {
                        [Part::Value(letter)] if self.is_next_row_joined() => {
                            Item::Value(self.variable(Variable {
                                block,
                                sort: Sort::Word,
                                lows: vec![count.clone()],
                                highs: vec![count],
                                ..letter.clone()
                            })?)
                        }
                        _ => {
                            let first = self.expression(first, block)?;
                            let position = self.variable(Variable {
                                name: Name::plain("i"),
                                block: self.layout.blocks.len(),
                                sort: Sort::Position,
                                highs: vec![count.clone().with(Operator::Add, first.plus(-1))],
                                lows: vec![first],
                                ..Variable::default()
                            })?;
                            self.block(
                                Role::Repeat {
                                    count,
                                    position,
                                    is_loop: *is_loop,
                                },
                                body,
                                block,
                            )?
                        }
                    }
                }
                Part::Arm { kind, tag, body } => {
                    let kind = self.latest(kind, block)?;
                    let tags = &mut self.layout.variables[kind].choices;
                    (!tags.contains(tag)).then(|| tags.push(tag.clone()))?;
                    self.block(
                        Role::Arm {
                            kind,
                            tag: tag.clone(),
                        },
                        body,
                        block,
                    )?
                }
            };
            self.layout.blocks[block].items.push(item);
        }
        Some(())
    }

    fn is_next_row_joined(&mut self) -> bool {
        self.rows += 1;
        self.joined.contains(&(self.rows - 1))
    }

    fn variable(&mut self, variable: Variable) -> Option<Id> {
        self.layout.variables.push(variable);
        Some(self.layout.variables.len() - 1).filter(|&id| id < MOST_VARIABLES)
    }

    fn block(&mut self, role: Role, body: &[Part], parent: usize) -> Option<Item> {
        let block = self.layout.blocks.len();
        self.layout.blocks.push(Block {
            parent: Some(parent),
            role,
            ..Block::default()
        });
        self.add(body, block).map(|()| Item::Block(block))
    }

    /// In the last row, the count of `C_i` values is spelt `C_N`.
    fn latest(&self, name: &Name, block: usize) -> Option<Id> {
        let layout = &self.layout;
        let all = [name, &Name::plain(&name.base)].map(|it| layout.meanings(it));
        let is_known = |id: &Id| {
            layout
                .outwards(block)
                .contains(&layout.variables[*id].block)
        };
        all.into_iter()
            .find_map(|ids| ids.into_iter().rfind(is_known))
    }

    fn expression(&self, term: &Term, block: usize) -> Option<Expression> {
        let count = self
            .layout
            .expression(&self.layout.with_products(term), &|name| {
                self.latest(name, block)
            });
        count.filter(|it| {
            it.variables()
                .all(|id| self.layout.variables[id].sort != Sort::Float)
        })
    }
}
