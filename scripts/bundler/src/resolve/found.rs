//! The answer to a look-up.

use crate::graph::CrateId;
use crate::index::{Extern, NodeId, ScopeId};
use crate::syntax::tokens::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Node(NodeId),
    /// Something of this name in the standard library.
    Sysroot(Name),
    /// Perhaps something from a glob of the standard library, or from a macro we cannot expand.
    Guess,
    /// A variant or an associated item, which is matched by name alone.
    Associated,
    ProcMacro(NodeId),
    /// Something in a crate that the index lacks.
    Unindexed,
}

/// Something that must stay for a path to keep its meaning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Node(NodeId),
    Implicit(ImplicitImport),
}

/// A name that a module uses without an import. In a bundle it needs one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImplicitImport {
    pub module: ScopeId,
    pub name: Name,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// It is the name of this crate.
    Crate(Extern),
    /// Likewise, but in an import that a macro makes, and that binds the crate itself.
    BoundCrate(Extern),
    /// It is a macro from `#[macro_use] extern crate`.
    MacroOf(CrateId),
    /// It is a trait from this module of std, which the prelude has only since edition 2021.
    Prelude2021(&'static str),
}

#[derive(Clone, Debug)]
pub struct Found {
    pub target: Target,
    /// The imports, modules and types on the way there.
    pub via: Vec<Link>,
}

impl Found {
    pub(super) fn new(target: Target) -> Self {
        Self {
            target,
            via: Vec::new(),
        }
    }

    pub fn node(&self) -> Option<NodeId> {
        match self.target {
            Target::Node(node) => Some(node),
            _ => None,
        }
    }

    pub(super) fn after(mut self, earlier: &[Link]) -> Self {
        self.via.extend_from_slice(earlier);
        self
    }

    pub(super) fn through(self, import: NodeId) -> Self {
        self.after(&[Link::Node(import)])
    }

    /// The way, and the target too if it is a node.
    pub fn links(&self) -> Vec<Link> {
        self.via
            .iter()
            .cloned()
            .chain(self.node().map(Link::Node))
            .collect()
    }
}

/// One entry for each target, so that results do not multiply along a path.
pub(super) fn merged(all: Vec<Found>) -> Vec<Found> {
    let mut distinct: Vec<Found> = Vec::new();
    for found in all {
        match distinct
            .iter_mut()
            .find(|known| known.target == found.target)
        {
            Some(known) => known.via.extend(found.via),
            None => distinct.push(found),
        }
    }
    for found in &mut distinct {
        found.via.sort();
        found.via.dedup();
    }
    distinct
}
