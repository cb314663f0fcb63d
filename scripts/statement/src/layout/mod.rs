//! The description of an input: its variables, the blocks in which they repeat, and what holds of them.

mod bounds;
mod names;

use crate::expression::{Expression, Span};
use crate::formula::{Name, Relation};
use itertools::chain;
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

pub use crate::expression::Id;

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
    Repeat(Repeat),
    /// It is read if that variable is spelt so.
    Arm(Id, String),
}

#[derive(Clone)]
pub struct Repeat {
    pub count: Expression,
    pub position: Id,
    /// Over cases or queries, which a solution takes one by one.
    pub is_loop: bool,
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

impl Variable {
    pub fn called(name: Name) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    /// Whether `read!` states it as a type and a range.
    pub fn is_a_range(&self) -> bool {
        self.sort == Sort::Integer
            && self.choices.is_empty()
            && !self.is_summed
            && !self.lows.is_empty()
    }

    /// Whether `Summed` states its range and that sum at once.
    pub fn can_be_summed_up_to(&self, most: &Expression) -> bool {
        most.variables().count() == 0
            && self.choices.is_empty()
            && self.highs.iter().all(|it| it == most)
    }
}

impl Block {
    pub fn count(&self) -> Option<&Expression> {
        match &self.role {
            Role::Repeat(repeat) => Some(&repeat.count),
            _ => None,
        }
    }

    pub fn position(&self) -> Option<Id> {
        match &self.role {
            Role::Repeat(repeat) => Some(repeat.position),
            _ => None,
        }
    }

    pub fn is_loop(&self) -> bool {
        matches!(&self.role, Role::Repeat(repeat) if repeat.is_loop)
    }

    /// Without those of its inner blocks.
    pub fn values(&self) -> impl Iterator<Item = Id> {
        self.items.iter().filter_map(|item| match item {
            Item::Value(id) => Some(*id),
            Item::Block(_) => None,
        })
    }
}

impl Index<Id> for Layout {
    type Output = Variable;

    fn index(&self, id: Id) -> &Variable {
        &self.variables[id]
    }
}

impl IndexMut<Id> for Layout {
    fn index_mut(&mut self, id: Id) -> &mut Variable {
        &mut self.variables[id]
    }
}

impl Layout {
    /// Of the variables that are read.
    pub fn ids(&self) -> impl Iterator<Item = Id> + Clone {
        (0..self.variables.len()).filter(|&id| self[id].sort != Sort::Position)
    }

    pub fn block_of(&self, id: Id) -> &Block {
        &self.blocks[self[id].block]
    }

    /// The block, and those around it.
    pub fn outwards(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |&it| self.blocks[it].parent)
    }

    pub fn is_within(&self, id: Id, block: usize) -> bool {
        self.outwards(self[id].block).any(|it| it == block)
    }

    /// Whether `id` has one value at the time when `reader` is read.
    pub fn is_known_at(&self, id: Id, reader: Id) -> bool {
        id <= reader && self.is_within(reader, self[id].block)
    }

    /// Whether it is an array's element, or a part of one.
    pub fn is_in_a_row(&self, id: Id) -> bool {
        self.block_of(id).count().is_some() && !self.block_of(id).is_loop()
    }

    /// That of the kind of query which has it.
    pub fn tag_of(&self, id: Id) -> Option<&String> {
        self.outwards(self[id].block)
            .find_map(|block| match &self.blocks[block].role {
                Role::Arm(_, tag) => Some(tag),
                _ => None,
            })
    }

    pub fn is_kind(&self, id: Id) -> bool {
        let is_arm = |it: &Block| matches!(it.role, Role::Arm(kind, _) if kind == id);
        self.blocks.iter().any(is_arm)
    }

    pub fn is_in_a_count(&self, id: Id) -> bool {
        let mut counts = self.blocks.iter().filter_map(Block::count);
        counts.any(|it| it.mentions(id))
    }

    /// Whether anything that is read later depends on it.
    pub fn is_used(&self, id: Id) -> bool {
        let uses = |other: &Variable| {
            let sides = other.conditions.iter().flat_map(|it| [&it.left, &it.right]);
            chain!(&other.lows, &other.highs, sides).any(|it| it.mentions(id))
        };
        self.is_in_a_count(id) || self.variables.iter().any(uses)
    }

    /// Whether the block is a repeat that a single form of `read!` can state.
    pub fn is_one_form(&self, block: usize) -> bool {
        let is_plain = |item: &Item| match *item {
            Item::Value(id) => self[id].conditions.is_empty(),
            Item::Block(inner) => self.is_one_form(inner),
        };
        let block = &self.blocks[block];
        block.position().is_some_and(|it| !self.is_used(it)) && block.items.iter().all(is_plain)
    }
}
