//! Grows the index as far as the solution leads. A macro must be resolved before it can be expanded,
//! and a crate is loaded only when a path leads into it, so `index` and `resolve` take turns here.

mod claims;
mod impls;
mod references;
mod scan;

pub use claims::{Claim, Conditions, Kind as ClaimKind};
pub use impls::starts_an_impl;
pub use references::{References, Usage};

use crate::graph::CrateId;
use crate::index::{ArmId, Index, Indexer, Kind, MacroId, NodeId, ScopeId};
use crate::load::Loader;
use crate::macro_rules::{self, Expansion, Unsure};
use crate::resolve::{Found, Memo, Namespace, Resolver};
use crate::syntax::doubt::Item;
use crate::syntax::items::{recursion_limit, split};
use crate::syntax::path::Path;
use crate::syntax::tokens::{Token, contains_word, split_attributes};
use scan::Scanner;
use std::collections::HashMap;

/// rustc's own limit is 128, unless a crate raises it.
const MAX_DEPTH: usize = 512;

/// Stops recursive calls that multiply, because each may mean several definitions.
const MAX_PENDING: usize = 5000;

pub struct Explorer<'a> {
    loader: &'a dyn Loader,
    index: Index<'a>,
    memo: Memo,
    called: HashMap<NodeId, ItemCall>,
}

/// An expanded call in item position.
struct ItemCall {
    /// What its name may mean.
    found: Vec<Found>,
    claims: Vec<Claim>,
}

struct Call {
    found: Vec<Found>,
    /// One for each definition: `cfg` or shadowing may leave several in question.
    expansions: Vec<(MacroId, Result<Expansion, Unsure>)>,
    /// Whether it takes another arm in the bundle, whose edition is older than the macro's.
    changes_arm: bool,
}

impl Call {
    fn arms(&self) -> Vec<ArmId> {
        let arm = |(definition, expansion): &(MacroId, Result<Expansion, Unsure>)| {
            Some(ArmId {
                definition: *definition,
                number: expansion.as_ref().ok()?.arm,
            })
        };
        self.expansions.iter().filter_map(arm).collect()
    }
}

impl<'a> Explorer<'a> {
    pub fn new(loader: &'a dyn Loader) -> Self {
        Self {
            loader,
            index: Index::new(loader.graph()),
            memo: Memo::default(),
            called: HashMap::new(),
        }
    }

    pub fn index(&self) -> &Index<'a> {
        &self.index
    }

    pub fn into_index(self) -> Index<'a> {
        self.index
    }

    /// Indexes a crate if need be, and returns its root module.
    pub fn enter(&mut self, id: CrateId) -> NodeId {
        if !self.index.has(id) {
            let (krate, source) = (&self.index.graph[id], self.loader.load(id));
            self.memo = Memo::default();
            self.grow(|indexer| indexer.add_crate(id, source.clone()));
            // Naming a crate anywhere links it, with its allocator and its exported symbols.
            for (name, &dependency) in &krate.dependencies {
                if krate.is_authors() && contains_word(&source.tokens, name) {
                    self.enter(dependency);
                }
            }
        }
        self.index.root_node(id)
    }

    /// Asks again, for as long as the answer leads into a crate that has to be indexed first.
    pub fn ask<T>(&mut self, question: impl Fn(&mut Resolver) -> T) -> T {
        loop {
            let mut resolver = Resolver::new(&self.index, &mut self.memo);
            let answer = question(&mut resolver);
            match resolver.missing() {
                Some(krate) => self.enter(krate),
                None => return answer,
            };
        }
    }

    pub fn resolve(&mut self, scope: ScopeId, path: &Path, namespace: Namespace) -> Vec<Found> {
        self.ask(|resolver| resolver.resolve(scope, path, namespace))
    }

    /// What the code of a node refers to. Without `expands_macros`, a call counts as using every arm.
    pub fn references_of(&mut self, node: NodeId, expands_macros: bool) -> References {
        match &self.index[node].kind {
            Kind::Call(arms) => References {
                found: self.called[&node].found.clone(),
                claims: self.called[&node].claims.clone(),
                arms: arms.clone(),
                ..References::within(self.index[node].scope)
            },
            _ => Scanner::new(self, node, expands_macros).scan_owner(),
        }
    }

    /// What to call a node in a doubt.
    fn item_of(&self, node: NodeId) -> Item {
        let named = self.named_item(node);
        let function = Item::headed_by(&self.index[node].tokens);
        let is_own = |it: &Item| it.name() == named.name() && !self.index.is_conditional(node);
        function.filter(is_own).unwrap_or(named)
    }

    /// Likewise, for a doubt that stands whether or not the node is compiled.
    fn named_item(&self, node: NodeId) -> Item {
        let name = self.index[node].name.as_deref();
        name.map_or(Item::None, |name| Item::Other(name.into()))
    }

    fn conditions_in(&self, node: NodeId) -> Conditions<'_> {
        // A condition may decide which impls there are, even in a function that never runs.
        Conditions::new(
            &self.index,
            self.index.crate_of(node),
            self.named_item(node),
        )
    }

    /// How deeply macro calls may nest.
    fn depth_limit(&self) -> usize {
        let limits = self
            .index
            .crate_ids()
            .filter_map(|id| recursion_limit(&self.index[id].source.tokens));
        limits.fold(MAX_DEPTH, usize::max)
    }

    /// Adds items, and then those that their macro calls make.
    fn grow(&mut self, add: impl FnOnce(&mut Indexer)) {
        let mut indexer = Indexer::new(&mut self.index);
        add(&mut indexer);
        let mut pending = indexer.calls;
        for _ in 0..MAX_DEPTH {
            if pending.len() > MAX_PENDING {
                break;
            }
            let expanded = self.called.len();
            for call in std::mem::take(&mut pending) {
                // A failed call is tried again, as a later expansion may define its macro.
                pending.extend(self.expand_item(call).unwrap_or(vec![call]));
            }
            if self.called.len() == expanded {
                break;
            }
            self.memo = Memo::default();
        }
        for call in pending {
            Indexer::new(&mut self.index).give_up_on(call);
        }
    }

    /// Returns the calls among the items that this one makes.
    fn expand_item(&mut self, node: NodeId) -> Option<Vec<NodeId>> {
        let (tokens, scope) = (self.index[node].tokens.clone(), self.index[node].scope);
        let (_, tokens) = split_attributes(&tokens);
        let (path, length) = Path::starting(tokens)?;
        let call = self.expand(scope, node, &path, tokens.get(length + 1)?.inside()?);
        call.expansions.first()?;
        let (mut items, mut claims) = (Vec::new(), Vec::new());
        for (_, expansion) in &call.expansions {
            let tokens = &expansion.as_ref().ok()?.tokens;
            items.extend(split(tokens)?);
            claims.extend(self.conditions_in(node).read_code(tokens));
        }
        let mut indexer = Indexer::new(&mut self.index);
        indexer.add_expansion(node, call.arms(), items);
        let found = call.found;
        self.called.insert(node, ItemCall { found, claims });
        Some(indexer.calls)
    }

    fn expand(&mut self, scope: ScopeId, site: NodeId, path: &Path, arguments: &[Token]) -> Call {
        let found = self.ask(|resolver| resolver.resolve_macro(scope, path, site));
        let index = &self.index;
        let definition = |found: &Found| match index[found.node()?].kind {
            Kind::Macro(id) => Some(id),
            _ => None,
        };
        let mut definitions: Vec<_> = found.iter().filter_map(definition).collect();
        definitions.sort();
        definitions.dedup();
        let mut changes_arm = false;
        let expand = |id: MacroId| {
            let in_edition = |edition| macro_rules::expand(&index[id].arms, arguments, edition);
            let own = index.graph[index.crate_of(index[id].node)].edition();
            match in_edition(own) {
                // `pat` matches less before 2021, and `expr` before 2024.
                Ok(expansion)
                    if own > index.graph.edition
                        && in_edition(index.graph.edition)
                            .is_ok_and(|older| older.arm != expansion.arm) =>
                {
                    changes_arm = true;
                    (id, Err(Unsure))
                }
                expansion => (id, expansion),
            }
        };
        Call {
            expansions: definitions.into_iter().map(expand).collect(),
            found,
            changes_arm,
        }
    }
}
