//! The names of the methods and associated items in use.

use crate::graph::{CrateId, Graph};
use crate::syntax::tokens::{Name, Token};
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

/// Whether a member is plainly a method without arguments.
pub fn takes_only_self(member: &[Token]) -> bool {
    let mut from_fn = member.iter().skip_while(|token| token.word() != "fn");
    let parameters = from_fn.nth(2).and_then(Token::inside);
    parameters.is_some_and(|list| {
        list.iter()
            .all(|it| ["&", "mut", "self"].contains(&it.word()))
    })
}
