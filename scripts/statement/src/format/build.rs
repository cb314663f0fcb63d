//! Makes a layout of a draft.

use super::{Part, Rounds};
use crate::expression::{Expression, Operator};
use crate::formula::{Name, Term};
use crate::layout::{Block, Id, Item, Layout, Repeat, Role, Sort, Variable};
use itertools::Itertools;

const MOST_VARIABLES: usize = 60;

#[derive(Default)]
struct Builder {
    layout: Layout,
    /// Which rows, by their number, are written as one word.
    joined: Vec<usize>,
    rows: usize,
}

impl Layout {
    /// No statement tells for sure whether `s_1 s_2 ... s_n` is n values or one word.
    pub fn readings_of(draft: &[Part]) -> impl Iterator<Item = Self> {
        let build = |joined| {
            let mut builder = Builder {
                joined,
                ..Builder::default()
            };
            builder.block(Role::Whole, draft, None).map(|_| builder)
        };
        let rows = build(Vec::new()).map_or(0, |it| it.rows.min(5));
        (0..rows).powerset().filter_map(build).map(|it| it.layout)
    }
}

impl Builder {
    fn block(&mut self, role: Role, body: &[Part], parent: Option<usize>) -> Option<Item> {
        let block = self.layout.blocks.len();
        self.layout.blocks.push(Block {
            parent,
            role,
            ..Block::default()
        });
        for part in body {
            let items = match part {
                Part::Value(value) => vec![Item::Value(self.variable(value.clone(), block)?)],
                Part::Repeat(rounds) => vec![self.repeat(rounds, block)?],
                Part::Kinds(arms) => {
                    let kind = self.variable(Variable::called(Name::plain("kind")), block)?;
                    let mut items = vec![Item::Value(kind)];
                    for (tag, body) in arms {
                        self.layout[kind].choices.push(tag.clone());
                        items.push(self.block(Role::Arm(kind, tag.clone()), body, Some(block))?);
                    }
                    items
                }
            };
            self.layout.blocks[block].items.extend(items);
        }
        Some(Item::Block(block))
    }

    fn repeat(&mut self, rounds: &Rounds, block: usize) -> Option<Item> {
        let count = self.expression(&rounds.count, block)?;
        if let [Part::Value(letter)] = &rounds.body[..] {
            self.rows += 1;
            if self.joined.contains(&(self.rows - 1)) {
                let mut word = letter.clone();
                (word.sort, word.lows, word.highs) = (Sort::Word, vec![count.clone()], vec![count]);
                return Some(Item::Value(self.variable(word, block)?));
            }
        }
        let first = self.expression(&rounds.first, block)?;
        let mut index = Variable::called(Name::plain("i"));
        index.highs = vec![count.clone().with(Operator::Add, first.plus(-1))];
        (index.sort, index.lows) = (Sort::Position, vec![first]);
        let position = self.variable(index, self.layout.blocks.len())?;
        let repeat = Repeat {
            count,
            position,
            is_loop: rounds.is_loop,
        };
        self.block(Role::Repeat(repeat), &rounds.body, Some(block))
    }

    fn variable(&mut self, variable: Variable, block: usize) -> Option<Id> {
        self.layout.variables.push(Variable { block, ..variable });
        Some(self.layout.variables.len() - 1).filter(|&id| id < MOST_VARIABLES)
    }

    /// In the last row, the count of `C_i` values is spelt `C_N`.
    fn expression(&self, term: &Term, block: usize) -> Option<Expression> {
        let layout = &self.layout;
        let is_known = |id: &Id| layout.outwards(block).contains(&layout[*id].block);
        let latest = |name: &Name| layout.meanings(name).into_iter().rfind(is_known);
        let meaning = |name: &Name| latest(name).or_else(|| latest(&Name::plain(&name.base)));
        layout.expression(&layout.with_products(term), &meaning)
    }
}
