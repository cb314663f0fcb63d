//! What one item's code refers to.

use super::claims::Claim;
use super::impls::LocalImpls;
use crate::index::{ArmId, MacroId, ScopeId};
use crate::resolve::Found;
use crate::syntax::doubt::Doubt;
use crate::syntax::tokens::Name;
use std::collections::{BTreeSet, HashSet};

pub struct References {
    /// Where the code stands.
    pub scope: ScopeId,
    pub found: Vec<Found>,
    /// Names of methods and of associated items.
    pub members: HashSet<Name>,
    /// More of them, from calls such as `x.name(y)`, which cannot mean a method of `self` alone.
    pub calls_with_arguments: HashSet<Name>,
    pub arms: Vec<ArmId>,
    /// Macros that we could not expand, and every name that their calls might use in any way.
    pub unexpanded: BTreeSet<MacroId>,
    pub loose_names: BTreeSet<Name>,
    /// The functions and constants that it declares, which for a macro call are members.
    pub declared: Vec<Name>,
    /// Macros called by their bare names.
    pub macro_names: BTreeSet<Name>,
    /// What this code needs that no single file can hold.
    pub obstacles: BTreeSet<String>,
    pub doubts: BTreeSet<Doubt>,
    pub claims: Vec<Claim>,
    /// The macros whose arguments `stringify!` prints, with their blanks.
    pub spaced_macros: BTreeSet<Name>,
    pub impls: LocalImpls,
    pub usage: Usage,
}

/// By name alone, what code may need that the compiler has not looked at.
#[derive(Default)]
pub struct Usage {
    /// Every word of its paths, and the traits of its operators.
    pub names: HashSet<Name>,
    pub members: HashSet<Name>,
    /// Whether a `cfg` within it depends on the target.
    pub varies_by_target: bool,
    /// The constants that choose a branch, as in `if IS_WINDOWS`. The other one is not compiled.
    pub conditions: HashSet<Name>,
}

impl References {
    pub(super) fn within(scope: ScopeId) -> Self {
        Self {
            scope,
            found: Vec::new(),
            members: HashSet::new(),
            calls_with_arguments: HashSet::new(),
            arms: Vec::new(),
            unexpanded: BTreeSet::new(),
            loose_names: BTreeSet::new(),
            declared: Vec::new(),
            macro_names: BTreeSet::new(),
            obstacles: BTreeSet::new(),
            doubts: BTreeSet::new(),
            claims: Vec::new(),
            spaced_macros: BTreeSet::new(),
            impls: LocalImpls::default(),
            usage: Usage::default(),
        }
    }
}
