//! The description of an input: its variables, the blocks in which they repeat, and what holds of them.

mod bounds;
mod build;
mod names;

use crate::expression::{Expression, Span};
use crate::formula::{Name, Relation};
use std::collections::BTreeSet;

/// Of a variable. They are numbered in the order in which they are read.
pub type Id = usize;

#[derive(Clone, Default)]
pub struct Layout {
    pub variables: Vec<Variable>,
    /// The first is the whole input.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Default)]
pub struct Variable {
    /// Without the indices that its blocks run through.
    pub name: Name,
    pub block: usize,
    /// The one that brings it in, where the format is told in prose.
    pub sentence: Option<usize>,
    pub sort: Sort,
    /// Of a word, they bound the length.
    pub lows: Vec<Expression>,
    pub highs: Vec<Expression>,
    /// What the bounds allow; where one is missing, as much as is usual.
    pub span: Span,
    /// Whether its highest value also bounds the sum over the whole input.
    pub is_summed: bool,
    pub choices: Vec<String>,
    pub alphabet: BTreeSet<char>,
    /// Letters that stand exactly once in the whole input.
    pub once: BTreeSet<char>,
    /// Those that can be checked as soon as it is read.
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sort {
    #[default]
    Integer,
    Float,
    Word,
    /// The `i` of a repeat, which is not read.
    Position,
}

#[derive(Clone, PartialEq)]
pub struct Condition {
    /// Whether `left` is summed over the whole input.
    pub is_summed: bool,
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Value(Id),
    Block(usize),
}

#[derive(Clone, Default)]
pub struct Block {
    pub parent: Option<usize>,
    pub role: Role,
    pub items: Vec<Item>,
    pub order: Option<Order>,
    /// Its first two values are the ends of an edge.
    pub graph: Option<Graph>,
}

#[derive(Clone, Default)]
pub enum Role {
    #[default]
    Whole,
    Repeat {
        count: Expression,
        position: Id,
        /// Over cases or queries, which a solution takes one by one.
        is_loop: bool,
    },
    /// It is read if that variable is spelt so.
    Arm { kind: Id, tag: String },
}

/// How each round of a repeat stands to those before it. These are the names of `read!`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Distinct,
    Increasing,
    Sorted,
}

#[derive(Clone)]
pub struct Graph {
    pub vertices: Expression,
    /// The number of the first vertex.
    pub first: i128,
    pub properties: BTreeSet<Property>,
}

/// But for `Tree`, these are the names of `read!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    Tree,
    Connected,
    Directed,
    Ordered,
    Multi,
    Loops,
}

impl Block {
    pub fn count(&self) -> Option<&Expression> {
        match &self.role {
            Role::Repeat { count, .. } => Some(count),
            _ => None,
        }
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.role, Role::Repeat { is_loop: true, .. })
    }

    /// Without those of its inner blocks.
    pub fn values(&self) -> impl Iterator<Item = Id> {
        self.items.iter().filter_map(|item| match item {
            Item::Value(id) => Some(*id),
            Item::Block(_) => None,
        })
    }
}

impl Layout {
    /// The block, and those around it.
    pub fn outwards(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |&it| self.blocks[it].parent)
    }

    /// Whether `id` has one value at the time when `reader` is read.
    pub fn is_known_at(&self, id: Id, reader: Id) -> bool {
        id <= reader
            && self
                .outwards(self.variables[reader].block)
                .any(|it| it == self.variables[id].block)
    }

    pub fn is_in_a_count(&self, id: Id) -> bool {
        self.blocks
            .iter()
            .filter_map(Block::count)
            .any(|count| count.variables().any(|it| it == id))
    }

    /// Whether anything that is read later depends on it.
    pub fn is_used(&self, id: Id) -> bool {
        let conditions = self.variables.iter().flat_map(|it| &it.conditions);
        let bounds = self
            .variables
            .iter()
            .flat_map(|it| it.lows.iter().chain(&it.highs));
        let mut all = bounds.chain(conditions.flat_map(|it| [&it.left, &it.right]));
        self.is_in_a_count(id) || all.any(|it| it.variables().any(|it| it == id))
    }

    /// Whether the block is a repeat that a single form of `read!` can state.
    pub fn is_one_form(&self, block: usize) -> bool {
        let Role::Repeat { position, .. } = self.blocks[block].role else {
            return false;
        };
        !self.is_used(position)
            && self.blocks[block].items.iter().all(|item| match *item {
                Item::Value(id) => self.variables[id].conditions.is_empty(),
                Item::Block(inner) => self.is_one_form(inner),
            })
    }
}
