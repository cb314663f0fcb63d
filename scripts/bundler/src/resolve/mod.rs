//! What a name may mean, and through which imports. It only reads the index.
//!
//! Where `cfg` or an unexpanded macro leaves a doubt, the answer holds every candidate.

mod found;
mod globs;
mod lookup;
mod paths;
#[cfg(test)]
mod tests;
mod textual;

pub use found::{Found, ImplicitImport, Link, Origin, Target};

use crate::graph::CrateId;
use crate::index::{Index, NodeId};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: [Self; 3] = [Self::Type, Self::Value, Self::Macro];
}

pub struct PreludeTrait {
    pub module: &'static str,
    pub name: &'static str,
    pub method: &'static str,
}

#[rustfmt::skip]
pub const PRELUDE_2021: &[PreludeTrait] = &[
    PreludeTrait { module: "convert", name: "TryFrom", method: "try_from" },
    PreludeTrait { module: "convert", name: "TryInto", method: "try_into" },
    PreludeTrait { module: "iter", name: "FromIterator", method: "from_iter" },
];

/// Resolved imports, which stay valid until a module gains names or a crate is added.
#[derive(Default)]
pub struct Memo {
    /// An empty entry also stands for an import that is being resolved just now.
    imports: HashMap<(NodeId, Namespace), Vec<Found>>,
    /// The import being resolved, and those that it has asked about so far.
    unsettled: Vec<(NodeId, Namespace)>,
}

pub struct Resolver<'a> {
    pub index: &'a Index<'a>,
    memo: &'a mut Memo,
    missing: Option<CrateId>,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index<'a>, memo: &'a mut Memo) -> Self {
        Self {
            index,
            memo,
            missing: None,
        }
    }

    /// The first crate that a path has led into, but that the index lacks.
    pub fn missing(&self) -> Option<CrateId> {
        self.missing
    }
}
