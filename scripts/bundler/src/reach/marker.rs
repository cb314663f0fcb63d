//! Marks what is reachable from the solution, until nothing more is.

use super::anchors::{Anchor, anchor_of};
use super::impls::{Needs, needs_of};
use super::members::{MemberNames, takes_only_self};
use super::traits::{TraitInScope, traits_in_scope};
use super::{Evidence, Pruning, Reach};
use crate::explore::{Explorer, References};
use crate::graph::{CrateId, SOLUTION};
use crate::index::{ArmId, Extern, Index, Kind, MacroId, NodeId, ScopeId};
use crate::resolve::{Found, ImplicitImport, Link, Namespace, Origin, Target};
use crate::syntax::path::Path;
use crate::syntax::tokens::{Name, range_of};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

pub struct Marker<'e, 'a> {
    explorer: &'e mut Explorer<'a>,
    pruning: Pruning,
    evidence: &'e Evidence,
    reach: Reach,
    unvisited: Vec<NodeId>,
    anchors: HashMap<NodeId, Anchor>,
    needs: HashMap<NodeId, Needs>,
    members: MemberNames,
    calls_with_arguments: MemberNames,
    /// By their trait: the members in use that have no default, which each impl must supply.
    demanded: HashSet<(NodeId, Name)>,
    /// By their trait: the members that an impl in use supplies, which the trait must declare.
    supplied: HashSet<(NodeId, Name)>,
    /// The arms that are expanded within functions, where nothing is cut from what they make.
    whole_arms: HashSet<ArmId>,
    members_by_scope: BTreeMap<ScopeId, HashSet<Name>>,
    /// The traits that a scope has not been seen to use yet.
    traits_by_scope: HashMap<ScopeId, Vec<TraitInScope>>,
    loose_names: HashSet<Name>,
}

impl<'e, 'a> Marker<'e, 'a> {
    pub fn new(explorer: &'e mut Explorer<'a>, pruning: Pruning, evidence: &'e Evidence) -> Self {
        Self {
            explorer,
            pruning,
            evidence,
            reach: Reach::default(),
            unvisited: Vec::new(),
            anchors: HashMap::new(),
            needs: HashMap::new(),
            members: MemberNames::default(),
            calls_with_arguments: MemberNames::default(),
            supplied: HashSet::new(),
            demanded: HashSet::new(),
            whole_arms: HashSet::new(),
            members_by_scope: BTreeMap::new(),
            traits_by_scope: HashMap::new(),
            loose_names: HashSet::new(),
        }
    }

    pub fn run(mut self) -> Reach {
        let root = self.explorer.enter(SOLUTION);
        self.mark(root);
        // `main` may come from a glob.
        let (scope, main) = (self.explorer.index()[root].scope, "main".into());
        let found = self
            .explorer
            .resolve(scope, &Path::single(main), Namespace::Value);
        self.mark_found(&found);
        for &node in BTreeSet::from_iter(self.evidence.compiled.union(&self.evidence.required)) {
            self.mark(node);
        }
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
            .held_back
            .retain(|node| !self.reach.live.contains(node));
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
        self.reach
            .kept_places
            .extend(self.evidence.shared_places.get(&node).cloned());
        match self.explorer.index()[node].kind {
            Kind::Import(_) => {
                for namespace in Namespace::ALL {
                    let found = self
                        .explorer
                        .ask(|resolver| resolver.resolve_import(node, namespace));
                    self.mark_found(&found);
                }
            }
            Kind::ExternCrate(Extern::Crate(other)) => {
                self.mark_links(bound_by_macro(self.explorer.index(), node, other));
                self.mark_crate(other);
            }
            Kind::Module(_) | Kind::Use | Kind::ExternCrate(_) | Kind::Macro(_) => {}
            // The judge has its code, and all that it needs.
            _ if self.explorer.index().is_provided(node) => {}
            _ => {
                let references = self
                    .explorer
                    .references_of(node, self.pruning == Pruning::Full);
                self.keep_twins_of(node, &references);
                self.keep_whole_arms(node, &references);
                self.take_in(node, references);
            }
        }
    }

    /// A member of a trait and those of its impls stay or go together.
    fn keep_twins_of(&mut self, node: NodeId, references: &References) {
        let index = self.explorer.index();
        let (Kind::Member { .. }, Some(parent)) = (&index[node].kind, index[node].parent) else {
            return;
        };
        let names = index[node]
            .name
            .clone()
            .map_or_else(|| references.declared.clone(), |name| vec![name]);
        let krate = index.crate_of(node);

        let has_no_body = index[node]
            .tokens
            .last()
            .is_some_and(|last| last.word() == ";");
        for name in names {
            if has_no_body {
                self.demanded.insert((parent, name.clone()));
            }
            self.learn_needs(parent);
            let needs = self.needs.get(&parent);
            for &owner in needs.iter().flat_map(|needs| &needs.own_trait) {
                self.supplied.insert((owner, name.clone()));
            }
            if self.anchors.get(&node) != Some(&Anchor::Nothing)
                || needs.is_some_and(|needs| needs.is_doubtful)
            {
                self.members.add(krate, [name]);
            }
        }
    }

    fn keep_whole_arms(&mut self, node: NodeId, references: &References) {
        let index = self.explorer.index();
        if self.evidence.shared_places.is_empty() || matches!(index[node].kind, Kind::Call(_)) {
            return;
        }
        let is_inlined = |id: MacroId| !index.is_provided(index[id].node);
        let arms = references
            .arms
            .iter()
            .filter(|&&arm| is_inlined(arm.definition) && self.whole_arms.insert(arm));
        let arms = arms.map(|arm| &index[arm.definition].arms[arm.number].tokens);
        let unexpanded = references.unexpanded.iter().filter(|&&id| is_inlined(id));
        for tokens in arms.chain(unexpanded.map(|&id| &index[index[id].node].tokens)) {
            let (text, places) = (range_of(tokens), self.evidence.shared_places.values());
            let within = places.filter(|place| text.contains(&place.start));
            self.reach.kept_places.extend(within.cloned());
        }
    }

    /// Whether its text stays for another call of the macro that makes it.
    fn stays_for_another(&self, node: NodeId) -> bool {
        let place = self.evidence.shared_places.get(&node);
        place.is_some_and(|place| self.reach.kept_places.contains(place))
    }

    fn take_in(&mut self, node: NodeId, mut references: References) {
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
        let doubts = self.reach.doubts.entry(krate).or_default();
        doubts.extend(references.doubts);
        self.reach.claims.extend(references.claims);
        self.reach.spaced_macros.extend(references.spaced_macros);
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
        self.members.add(krate, references.members.iter().cloned());
        let calls = references.calls_with_arguments;
        self.calls_with_arguments.add(krate, calls.iter().cloned());
        references.members.extend(calls);
        if !references.members.is_empty() {
            for level in index.lexical_scopes(references.scope) {
                self.members_by_scope
                    .entry(level)
                    .or_default()
                    .extend(references.members.iter().cloned());
            }
        }
        references.usage.members = references.members;
        self.reach.usage.insert(node, references.usage);
    }

    fn mark_traits_in_scope(&mut self) {
        let mut due = Vec::new();
        for (&scope, called) in &self.members_by_scope {
            let traits = self.traits_by_scope.entry(scope).or_insert_with(|| {
                self.explorer
                    .ask(|resolver| traits_in_scope(resolver, scope))
            });
            let is_unused = |link: &Link| match link {
                Link::Node(node) => {
                    self.evidence.unused.contains(node) && !self.reach.is_live(*node)
                }
                Link::Implicit(_) => false,
            };
            let used = traits.extract_if(.., |candidate| {
                candidate.may_supply(called) && !candidate.links.iter().any(is_unused)
            });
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
            .or_insert_with(|| anchor_of(self.explorer, self.evidence, node));
        let index = self.explorer.index();
        if !self.reach.is_live(index.root_node(krate)) {
            return anchor == Anchor::Linker;
        }
        match (anchor, &index[node].kind, index[node].parent) {
            _ if self.pruning == Pruning::WholeCrates => true,
            (Anchor::Linker | Anchor::Crate, ..) => true,
            (.., Some(parent))
                if self.reach.is_live(parent)
                    && (anchor == Anchor::Parent || self.stays_for_another(node)) =>
            {
                true
            }
            (_, &Kind::Member { removable }, Some(parent)) => {
                self.learn_needs(parent);
                self.member_is_due(node, parent, removable)
            }
            (_, Kind::Impl(_), _) => {
                self.learn_needs(node);
                let may_apply = !self.needs[&node].is_inherent && self.has(&self.needs[&node]);
                if may_apply && self.evidence.unused.contains(&node) {
                    self.reach.held_back.insert(node);
                    return false;
                }
                may_apply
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
        let is_inherent = self.needs.get(&parent).is_some_and(|it| it.is_inherent);
        let is_called = |owner: NodeId| {
            let krate = index.crate_of(owner);
            let is_named = |name: &Name| {
                let twins = if owner == parent {
                    &self.supplied
                } else {
                    &self.demanded
                };
                twins.contains(&(owner, name.clone()))
                    || !self.evidence.unused.contains(&node)
                        && (self.members.has(index.graph, krate, name)
                            || self.calls_with_arguments.has(index.graph, krate, name)
                                && !(is_inherent && takes_only_self(&index[node].tokens)))
            };
            !removable || index[node].name.as_ref().is_none_or(is_named)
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

/// `extern crate $name;` becomes `use $name;`, which needs that name in scope.
fn bound_by_macro(index: &Index, node: NodeId, krate: CrateId) -> Option<Link> {
    let module = index[node].scope;
    let name = index.graph[index.crate_of(node)].name_for(krate)?;
    let import = ImplicitImport {
        module,
        name: name.as_str().into(),
        origin: Origin::BoundCrate(Extern::Crate(krate)),
    };
    (index[node].place.is_none() && index[module].module.is_some())
        .then_some(Link::Implicit(import))
}
