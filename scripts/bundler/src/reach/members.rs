//! The names of the methods and associated items in use.

use crate::graph::{CrateId, Graph};
use crate::syntax::tokens::Name;
use std::collections::{BTreeMap, HashSet};

#[derive(Default)]
pub struct MemberNames(BTreeMap<CrateId, HashSet<Name>>);

impl MemberNames {
    pub fn add(&mut self, user: CrateId, names: impl IntoIterator<Item = Name>) {
        self.0.entry(user).or_default().extend(names);
    }

    /// Only a crate that can see the type or the trait, which are of `owner`, can use its members.
    pub fn has(&self, graph: &Graph, owner: CrateId, name: &Name) -> bool {
        self.0
            .iter()
            .any(|(&user, names)| graph.sees(user, owner) && names.contains(name))
    }
}
