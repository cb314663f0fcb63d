//! Marks the code that a solution may use.
//!
//! There is no type checker here, so questions are answered with a superset: a path reaches all
//! that it might name, and a method call all methods of that name on types that are in use.
//! `trim` runs it again on the bundle, with the compiler's evidence of what is never used.

mod anchors;
mod evidence;
mod impls;
mod marker;
mod members;
#[cfg(test)]
mod tests;
mod traits;

pub use evidence::Evidence;

use crate::explore::{Claim, Explorer, Usage};
use crate::graph::CrateId;
use crate::index::{ArmId, Index, MacroId, NodeId};
use crate::load::Loader;
use crate::resolve::ImplicitImport;
use crate::syntax::doubt::Doubt;
use crate::syntax::tokens::Name;
use marker::Marker;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

/// How much may be removed.
#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    Full,
    /// Only crates that nothing names go.
    WholeCrates,
}

#[derive(Default)]
pub struct Reach {
    live: HashSet<NodeId>,
    used_arms: HashSet<ArmId>,
    /// The macros of which any arm may be used.
    unexpanded: HashSet<MacroId>,
    pub implicit_imports: Vec<ImplicitImport>,
    /// The crates in which each macro expands.
    pub callers: HashMap<MacroId, BTreeSet<CrateId>>,
    /// The macros that inlined crates call by a bare name.
    pub macros_called_by_crates: HashSet<Name>,
    /// What the code in use needs that no single file can hold.
    pub obstacles: BTreeSet<String>,
    pub doubts: HashMap<CrateId, BTreeSet<Doubt>>,
    pub claims: Vec<Claim>,
    /// The macros whose arguments `stringify!` prints, with their blanks.
    pub spaced_macros: BTreeSet<Name>,
    /// The shared places that must stay.
    pub kept_places: HashSet<Range<usize>>,
    /// The impls that are left out although their trait and their type are in use.
    pub held_back: HashSet<NodeId>,
    pub usage: HashMap<NodeId, Usage>,
}

impl Reach {
    pub fn is_live(&self, node: NodeId) -> bool {
        self.live.contains(&node)
    }

    pub fn keeps_arm(&self, arm: ArmId) -> bool {
        self.unexpanded.contains(&arm.definition) || self.used_arms.contains(&arm)
    }
}

/// Every call starts from an empty index, so that no attempt depends on an earlier one.
pub fn reach(loader: &dyn Loader, pruning: Pruning) -> (Index<'_>, Reach) {
    mark(loader, pruning, &Evidence::default())
}

pub fn reach_with<'a>(loader: &'a dyn Loader, evidence: &Evidence) -> (Index<'a>, Reach) {
    mark(loader, Pruning::Full, evidence)
}

fn mark<'a>(loader: &'a dyn Loader, pruning: Pruning, evidence: &Evidence) -> (Index<'a>, Reach) {
    let mut explorer = Explorer::new(loader);
    let reach = Marker::new(&mut explorer, pruning, evidence).run();
    (explorer.into_index(), reach)
}
