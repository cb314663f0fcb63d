//! Marks what is reachable from the solution, until nothing more is.

use super::anchors::{Anchor, anchor_of};
use super::impls::{Needs, needs_of};
use super::traits::{TraitInScope, traits_in_scope};
use super::{Pruning, Reach};
use crate::bundle::explore::{Explorer, References};
use crate::bundle::index::{Extern, Kind, NodeId, ScopeId};
use crate::bundle::load::graph::{CrateId, SOLUTION};
use crate::bundle::resolve::{Found, Link, Namespace, Origin, Target};
use crate::bundle::syntax::path::Path;
use crate::bundle::syntax::tokens::Name;
use std::collections::{BTreeMap, HashMap, HashSet};

pub struct Marker<'e, 'a> {
    explorer: &'e mut Explorer<'a>,
    pruning: Pruning,
    reach: Reach,
    unvisited: Vec<NodeId>,
    anchors: HashMap<NodeId, Anchor>,
    needs: HashMap<NodeId, Needs>,
    /// The names of the members that each crate and each scope uses.
    members_by_crate: BTreeMap<CrateId, HashSet<Name>>,
    members_by_scope: BTreeMap<ScopeId, HashSet<Name>>,
    /// The traits that a scope has not been seen to use yet.
    traits_by_scope: HashMap<ScopeId, Vec<TraitInScope>>,
    loose_names: HashSet<Name>,
}

impl<'e, 'a> Marker<'e, 'a> {
    pub fn new(explorer: &'e mut Explorer<'a>, pruning: Pruning) -> Self {
        Self {
            explorer,
            pruning,
            reach: Reach::default(),
            unvisited: Vec::new(),
            anchors: HashMap::new(),
            needs: HashMap::new(),
            members_by_crate: BTreeMap::new(),
            members_by_scope: BTreeMap::new(),
            traits_by_scope: HashMap::new(),
            loose_names: HashSet::new(),
        }
    }

    pub fn run(mut self) -> Reach {
        let root = self.explorer.enter(SOLUTION);
        self.mark(root);
        // `main` may come from a glob.
        let (scope, main) = (
            self.explorer.index()[root].scope,
            Path::single("main".into()),
        );
        let found = self
            .explorer
            .ask(|resolver| resolver.resolve(scope, &main, Namespace::Value));
        self.mark_found(&found);
        while !self.unvisited.is_empty() {
            while let Some(node) = self.unvisited.pop() {
                self.visit(node);
            }
            self.mark_traits_in_scope();
            for node in self.explorer.index().node_ids() {
                if !self.reach.is_live(node) && self.is_due(node) {
                    self.mark(node);
                }
            }
        }
        // A macro whose name was passed around may be called with anything.
        let index = self.explorer.index();
        for id in index.macro_ids() {
            if self.pruning != Pruning::Full || self.is_loose(index[id].node) {
                self.reach.unexpanded.insert(id);
            }
        }
        for krate in index.crate_ids() {
            let root = index.root_node(krate);
            if self.reach.is_live(root) && !index.is_provided(root) {
                self.reach
                    .obstacles
                    .extend(index[krate].source.obstacles.clone());
            }
        }
        self.reach
    }

    fn mark(&mut self, node: NodeId) {
        if self.reach.live.insert(node) {
            self.unvisited.push(node);
        }
    }

    fn mark_found(&mut self, found: &[Found]) {
        self.mark_links(found.iter().flat_map(Found::links));
    }

    fn mark_links(&mut self, links: impl IntoIterator<Item = Link>) {
        for link in links {
            match link {
                Link::Node(node) => self.mark(node),
                Link::Implicit(import) if self.reach.implicit_imports.contains(&import) => {}
                Link::Implicit(import) => {
                    if let Origin::MacroOf(krate) = import.origin {
                        self.mark_crate(krate);
                    }
                    self.reach.implicit_imports.push(import);
                }
            }
        }
    }

    fn mark_crate(&mut self, krate: CrateId) {
        let root = self.explorer.enter(krate);
        self.mark(root);
    }

    fn visit(&mut self, node: NodeId) {
        if let Some(parent) = self.explorer.index()[node].parent {
            self.mark(parent);
        }
        match self.explorer.index()[node].kind {
            Kind::Import(_) => {
                for namespace in Namespace::ALL {
                    let found = self
                        .explorer
                        .ask(|resolver| resolver.resolve_import(node, namespace));
                    self.mark_found(&found);
                }
            }
            Kind::ExternCrate(Extern::Crate(other)) => self.mark_crate(other),
            Kind::Module(_) | Kind::Use | Kind::ExternCrate(_) | Kind::Macro(_) => {}
            // The judge has its code, and all that it needs.
            _ if self.explorer.index().is_provided(node) => {}
            _ => {
                self.keep_twins_of(node);
                let references = self
                    .explorer
                    .references_of(node, self.pruning == Pruning::Full);
                self.take_in(references);
            }
        }
    }

    /// If a member stays although nothing calls it, so must its namesakes in traits and impls.
    fn keep_twins_of(&mut self, node: NodeId) {
        let index = self.explorer.index();
        let needs = index[node]
            .parent
            .and_then(|parent| self.needs.get(&parent));
        if let (Kind::Member { .. }, Some(name)) = (&index[node].kind, &index[node].name)
            && (self.anchors.get(&node) != Some(&Anchor::Nothing)
                || needs.is_some_and(|needs| needs.is_doubtful))
        {
            self.members_by_crate
                .entry(index.crate_of(node))
                .or_default()
                .insert(name.clone());
        }
    }

    fn take_in(&mut self, mut references: References) {
        self.mark_found(&references.found);
        let index = self.explorer.index();
        let krate = index[references.scope].krate;
        for found in &references.found {
            if let Target::ProcMacro(node) = found.target
                && !index.is_provided(node)
            {
                let name = index[node].name.as_deref().unwrap_or("");
                let owner = index.graph[index.crate_of(node)].label();
                references
                    .obstacles
                    .insert(format!("uses the procedural macro `{name}` of {owner}"));
            }
        }
        for obstacle in references.obstacles {
            self.reach
                .obstacles
                .insert(format!("{} {obstacle}", index.graph[krate].label()));
        }
        let expanded = references.arms.iter().map(|arm| &arm.definition);
        for &id in expanded.chain(&references.unexpanded) {
            self.reach.callers.entry(id).or_default().insert(krate);
        }
        self.reach.used_arms.extend(references.arms);
        self.reach.unexpanded.extend(references.unexpanded);
        if krate != SOLUTION {
            self.reach
                .macros_called_by_crates
                .extend(references.macro_names);
        }
        references
            .members
            .extend(references.loose_names.iter().cloned());
        self.loose_names.extend(references.loose_names);
        if !references.members.is_empty() {
            for level in index.lexical_scopes(references.scope) {
                self.members_by_scope
                    .entry(level)
                    .or_default()
                    .extend(references.members.iter().cloned());
            }
            self.members_by_crate
                .entry(krate)
                .or_default()
                .extend(references.members);
        }
    }

    fn mark_traits_in_scope(&mut self) {
        let mut due = Vec::new();
        for (&scope, called) in &self.members_by_scope {
            let traits = self.traits_by_scope.entry(scope).or_insert_with(|| {
                self.explorer
                    .ask(|resolver| traits_in_scope(resolver, scope))
            });
            let used = traits.extract_if(.., |candidate| candidate.may_supply(called));
            due.extend(used.flat_map(|used| used.links));
        }
        self.mark_links(due);
    }

    fn is_loose(&self, node: NodeId) -> bool {
        let name = self.explorer.index()[node].name.as_ref();
        name.is_some_and(|name| self.loose_names.contains(name))
    }

    /// Whether a node must be kept although no path leads to it.
    fn is_due(&mut self, node: NodeId) -> bool {
        let index = self.explorer.index();
        let krate = index.crate_of(node);
        if index.is_provided(node) || index.graph[krate].target.is_proc_macro() {
            return false;
        }
        let anchor = *self
            .anchors
            .entry(node)
            .or_insert_with(|| anchor_of(index, node));
        if !self.reach.is_live(index.root_node(krate)) {
            return anchor == Anchor::Linker;
        }
        match (anchor, &index[node].kind, index[node].parent) {
            _ if self.pruning == Pruning::WholeCrates => true,
            (Anchor::Linker | Anchor::Crate, ..) => true,
            (Anchor::Parent, _, Some(parent)) if self.reach.is_live(parent) => true,
            (_, &Kind::Member { removable }, Some(parent)) => {
                self.learn_needs(parent);
                self.member_is_due(node, parent, removable)
            }
            (_, Kind::Impl(_), _) => {
                self.learn_needs(node);
                !self.needs[&node].is_inherent && self.has(&self.needs[&node])
            }
            _ => self.is_loose(node),
        }
    }

    fn learn_needs(&mut self, node: NodeId) {
        if let Kind::Impl(_) = self.explorer.index()[node].kind {
            self.needs
                .entry(node)
                .or_insert_with(|| self.explorer.ask(|resolver| needs_of(resolver, node)));
        }
    }

    fn has(&self, needs: &Needs) -> bool {
        let has_one = |list: &Vec<NodeId>| list.iter().any(|&node| self.reach.is_live(node));
        needs.lists.iter().all(has_one)
    }

    fn member_is_due(&self, node: NodeId, parent: NodeId, removable: bool) -> bool {
        let index = self.explorer.index();
        // Only a crate that can see the type or the trait can call its members.
        let is_called = |owner: NodeId| {
            let mut callers = self
                .members_by_crate
                .iter()
                .filter(|(caller, _)| index.graph.sees(**caller, index.crate_of(owner)));
            let named = |name: &Name| callers.any(|(_, names)| names.contains(name));
            !removable
                || self.pruning != Pruning::Full
                || index[node].name.as_ref().is_none_or(named)
        };
        match self.needs.get(&parent) {
            Some(needs) if needs.is_inherent => self.has(needs) && is_called(parent),
            _ if !self.reach.is_live(parent) => false,
            // Code that we cannot see calls the members of a foreign trait.
            Some(needs) if needs.own_trait.is_empty() => true,
            Some(needs) => needs.own_trait.iter().any(|&owner| is_called(owner)),
            None => is_called(parent),
        }
    }
}
