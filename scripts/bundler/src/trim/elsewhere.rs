//! The judge may compile code that is switched off here. No error tells what that needs, so it gets
//! every method of a name that it uses, and every impl for a type that it may handle.

use crate::graph::{CrateId, SOLUTION};
use crate::index::{Header, Index, Kind, NodeId, ScopeId};
use crate::reach::{Evidence, Reach};
use crate::syntax::operators::is_operator_trait;
use crate::syntax::path::Path;
use crate::syntax::tokens::{Name, split_attributes, walk};
use std::collections::HashSet;

/// What the code that runs elsewhere only may use.
struct Elsewhere<'a> {
    index: &'a Index<'a>,
    names: HashSet<Name>,
    members: HashSet<Name>,
    /// The types and traits that the bundle defines.
    defined: HashSet<Name>,
    /// What the other targets' aliases stand for. With `type Digit = u32` in place of `u64`, the
    /// very same code needs other impls.
    aliased: HashSet<Name>,
    /// The traits and impls that have one of `members`, and the names of those traits.
    suppliers: HashSet<NodeId>,
    supplying_traits: HashSet<Name>,
    evidence: &'a Evidence,
    /// The crates that it stands in.
    crates: HashSet<CrateId>,
    /// The modules whose imports it may see.
    modules: HashSet<ScopeId>,
    impls_in_use: Vec<&'a Header>,
}

/// Takes all that off the list of the unused, and says whether there was any.
pub fn release(index: &Index, reach: &Reach, evidence: &mut Evidence) -> bool {
    let elsewhere = Elsewhere::find(index, reach, evidence);
    let is_ready =
        |&node: &NodeId| index.header_of(node).is_none() || reach.held_back.contains(&node);
    let removed = evidence.removed(reach);
    let released: HashSet<_> = removed
        .filter(|node| is_ready(node) && elsewhere.may_use(*node))
        .collect();
    evidence.unused.retain(|node| !released.contains(node));
    !released.is_empty()
}

impl<'a> Elsewhere<'a> {
    fn find(index: &'a Index, reach: &Reach, evidence: &'a Evidence) -> Self {
        let mut waiting = index.nodes_in(SOLUTION);
        waiting.retain(|&node| reach.is_live(node));
        let mut found = Self {
            index,
            names: HashSet::new(),
            members: HashSet::new(),
            defined: HashSet::new(),
            aliased: HashSet::new(),
            suppliers: HashSet::new(),
            supplying_traits: HashSet::new(),
            evidence,
            crates: HashSet::new(),
            modules: HashSet::new(),
            impls_in_use: waiting
                .iter()
                .filter_map(|&node| index.header_of(node))
                .collect(),
        };
        for &node in &waiting {
            match &index[node].kind {
                Kind::Type(_) | Kind::Trait(_) => found.defined.extend(index[node].name.clone()),
                Kind::Alias(Some(path)) | Kind::Import(path)
                    if evidence.inactive.contains(&node) =>
                {
                    found.aliased.extend(path.name().cloned())
                }
                _ => {}
            }
        }
        let constants = varying_constants(index, reach, &waiting);
        let varies = |node: &mut NodeId| {
            let usage = reach.usage.get(node);
            evidence.inactive.contains(node)
                || usage.is_some_and(|usage| {
                    usage.varies_by_target || !usage.conditions.is_disjoint(&constants)
                })
        };
        let mut next: Vec<_> = waiting.extract_if(.., varies).collect();
        next.iter().for_each(|&node| found.take_code(node, reach));
        while !next.is_empty() {
            found.find_suppliers();
            next = waiting
                .extract_if(.., |node| found.may_use(*node))
                .collect();
            for &node in &next {
                found.take_signature(node);
                if !evidence.compiled.contains(&node) {
                    found.take_code(node, reach);
                }
            }
        }
        found
    }

    fn take_code(&mut self, node: NodeId, reach: &Reach) {
        let Some(usage) = reach.usage.get(&node) else {
            return;
        };
        self.names.extend(usage.names.iter().cloned());
        self.members.extend(usage.members.iter().cloned());
        self.crates.insert(self.crate_of(node));
        // `use super::*` passes on the parent's imports.
        let parent = |&module: &ScopeId| {
            self.index[module]
                .outer
                .filter(|_| !self.index[module].globs.is_empty())
        };
        self.modules
            .extend(std::iter::successors(Some(self.index[node].scope), parent));
        let header = self.index[node]
            .parent
            .and_then(|parent| self.index.header_of(parent));
        self.names
            .extend(header.and_then(|header| header.type_name().cloned()));
    }

    /// For the types that are never named, but come from a call.
    fn take_signature(&mut self, node: NodeId) {
        let tokens = split_attributes(&self.index[node].tokens).1;
        let is_a_type = |name: &&Name| name.starts_with(char::is_uppercase);
        let signature = &tokens[..tokens.len().saturating_sub(1)];
        walk(signature, &mut |tokens, at| {
            self.names
                .extend(tokens[at].ident().filter(is_a_type).cloned());
        });
    }

    fn find_suppliers(&mut self) {
        for node in self.index.node_ids() {
            if let Some(parent) = self.index[node].parent
                && self
                    .index
                    .member_names(node)
                    .iter()
                    .any(|name| self.members.contains(name))
                && self.sees(parent)
                && self.suppliers.insert(parent)
            {
                self.supplying_traits
                    .extend(self.index[parent].name.clone());
            }
        }
    }

    fn crate_of(&self, node: NodeId) -> CrateId {
        let module = self
            .index
            .outward(node)
            .find_map(|around| self.evidence.crate_modules.get(&around));
        module.copied().unwrap_or(SOLUTION)
    }

    /// A crate cannot call the methods of a trait that a later one declares.
    fn sees(&self, node: NodeId) -> bool {
        let owner = self.crate_of(node);
        self.crates
            .iter()
            .any(|&user| user == SOLUTION || self.index.graph.sees(user, owner))
    }

    fn may_use(&self, node: NodeId) -> bool {
        let is_named =
            |names: &HashSet<Name>| self.index[node].name.iter().any(|it| names.contains(it));
        match (&self.index[node].kind, self.index[node].parent) {
            (Kind::Impl(_), _) => self.may_use_impl(node),
            (Kind::Member { .. }, Some(parent)) => match self.index.header_of(parent) {
                None => is_named(&self.members) && self.sees(parent),
                // Operators and std call the members of std's traits without naming them.
                Some(header) => {
                    let name = header.trait_name();
                    let is_foreign = name.is_some_and(|it| !self.defined.contains(it));
                    let overrides = name.is_some_and(|it| self.supplying_traits.contains(it));
                    overrides && is_named(&self.members)
                        || (is_foreign || is_named(&self.members)) && self.may_use_impl(parent)
                }
            },
            (Kind::Trait(_), _) => self.suppliers.contains(&node),
            (Kind::Import(_), _) => self.modules.contains(&self.index[node].scope),
            (Kind::Module(_), _) => false,
            _ => is_named(&self.names),
        }
    }

    /// Whether the same trait is in use for the same type, or for one that an alias may replace.
    fn has_twin_in_use(&self, header: &Header) -> bool {
        let is_aliased = header
            .type_name()
            .is_none_or(|name| self.aliased.contains(name));
        self.impls_in_use.iter().any(|twin| {
            twin.trait_name() == header.trait_name()
                && (is_aliased || twin.type_name() == header.type_name())
        })
    }

    fn may_use_impl(&self, node: NodeId) -> bool {
        let Some(header) = self.index.header_of(node) else {
            return false;
        };
        let is_in = |names: &HashSet<Name>, path: &Path| {
            path.name().is_some_and(|name| names.contains(name))
        };
        let types = || header.self_type.iter().chain(&header.trait_arguments);
        let mut own = types().filter(|path| is_in(&self.defined, path)).peekable();
        let is_wanted = |path| is_in(&self.names, path) || is_in(&self.supplying_traits, path);
        let is_aliased = types().any(|path| is_in(&self.aliased, path));
        if (is_aliased || self.evidence.inactive.contains(&node)) && self.has_twin_in_use(header) {
            return true;
        }
        let is_asked_for =
            self.suppliers.contains(&node) || header.trait_path.iter().any(is_wanted);
        // Any function of std may ask for `Ord`, `Debug` or their kin.
        let is_hidden = |name: &Name| !self.defined.contains(name) && !is_operator_trait(name);
        let may_be_asked_for = is_asked_for || header.trait_name().is_some_and(is_hidden);
        match own.peek() {
            Some(_) => may_be_asked_for && own.all(|path| is_in(&self.names, path)),
            None => is_asked_for,
        }
    }
}

/// The names of the constants that may have another value elsewhere.
fn varying_constants(index: &Index, reach: &Reach, live: &[NodeId]) -> HashSet<Name> {
    let mut constants: Vec<_> = live
        .iter()
        .filter_map(|&node| Some((node, index[node].name.as_ref()?, reach.usage.get(&node)?)))
        .collect();
    constants.retain(|(_, name, _)| !name.contains(char::is_lowercase));
    let mut varying = HashSet::<Name>::new();
    loop {
        let depends =
            |name: &Name| varying.contains(name) || ["usize", "isize", "consts"].contains(&&**name);
        let varies = constants.iter().position(|(node, _, usage)| {
            usage.varies_by_target || index.is_conditional(*node) || usage.names.iter().any(depends)
        });
        match varies {
            Some(position) => varying.insert(constants.swap_remove(position).1.clone()),
            None => return varying,
        };
    }
}
