//! What the compiler has shown about a finished bundle, with which less needs to be kept.

use crate::graph::CrateId;
use crate::index::NodeId;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The ids are those of the bundle's items, which are the same each time that it is indexed.
#[derive(Default)]
pub struct Evidence {
    /// The functions that the compiler has generated code for, and so for all that they call.
    pub compiled: HashSet<NodeId>,
    /// The methods, impls and traits that a name alone does not keep, as nothing shows them in use.
    pub unused: HashSet<NodeId>,
    /// What it has missed when it was removed.
    pub required: HashSet<NodeId>,
    /// What is switched off on this machine, and so was never looked at.
    pub inactive: HashSet<NodeId>,
    /// The modules that are inlined crates, and no items of the solution.
    pub crate_modules: HashMap<NodeId, CrateId>,
    /// For what a macro makes, its text in the definition. Each call shares that with the others.
    pub shared_places: HashMap<NodeId, Range<usize>>,
}

impl Evidence {
    pub fn removed(&self, reach: &super::Reach) -> impl Iterator<Item = NodeId> {
        self.unused.iter().copied().filter(|&it| !reach.is_live(it))
    }
}
