//! Marks what is reachable from the solution, until nothing more is.

use super::anchors::Anchor;
use super::impls::Needs;
use super::program::{Extern, Kind, MacroId, NodeId, Program, ScopeId};
use super::resolve::{Found, Namespace, Path, Target};
use super::scan::{References, Scanner};
use super::traits::TraitInScope;
use crate::bundle::load::graph::{CrateId, SOLUTION};
use crate::bundle::syntax::tokens::Name;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// How much may be removed, from the most to the least.
#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    Full,
    /// Methods and macro arms stay with their items.
    WholeItems,
    /// Only crates that nothing names go.
    WholeCrates,
}

#[derive(Default)]
pub struct Reach {
    live: HashSet<NodeId>,
    unscanned: Vec<NodeId>,
    /// What is known about nodes that are kept although nothing names them.
    anchors: HashMap<NodeId, Anchor>,
    needs: HashMap<NodeId, Needs>,
    /// The names of the members that each crate and each scope uses.
    members_by_crate: BTreeMap<CrateId, HashSet<Name>>,
    members_by_scope: BTreeMap<ScopeId, HashSet<Name>>,
    traits_by_scope: HashMap<ScopeId, Vec<TraitInScope>>,
    loose_names: HashSet<Name>,
    used_arms: HashSet<(MacroId, usize)>,
    unexpanded: HashSet<MacroId>,
    /// The crates in which each macro expands.
    pub callers: HashMap<MacroId, BTreeSet<CrateId>>,
    /// The macros that inlined crates call by a bare name.
    pub macros_called_by_crates: HashSet<Name>,
    pub obstacles: BTreeSet<String>,
}

impl Reach {
    pub fn of(program: &mut Program, pruning: Pruning) -> Self {
        let mut reach = Self::default();
        let root = program.load(SOLUTION);
        reach.mark(root);
        // `main` may come from a glob.
        let main = Path {
            global: false,
            segments: vec!["main".into()],
        };
        program
            .resolve(program[root].scope, &main, Namespace::Value)
            .iter()
            .for_each(|found| reach.mark_found(found));
        while !reach.unscanned.is_empty() {
            while let Some(node) = reach.unscanned.pop() {
                reach.visit(program, node, pruning);
            }
            reach.mark_traits_in_scope(program);
            for node in program.node_ids() {
                if !reach.is_live(node) && reach.is_due(program, node, pruning) {
                    reach.mark(node);
                }
            }
        }
        // A macro whose name was passed around may be called with anything.
        for (index, definition) in program.macros.iter().enumerate() {
            let name = program[definition.node].name.as_ref();
            if pruning != Pruning::Full || name.is_some_and(|name| reach.loose_names.contains(name))
            {
                reach.unexpanded.insert(MacroId(index));
            }
        }
        reach
    }

    pub fn is_live(&self, node: NodeId) -> bool {
        self.live.contains(&node)
    }

    pub fn keeps_arm(&self, id: MacroId, arm: usize) -> bool {
        self.unexpanded.contains(&id) || self.used_arms.contains(&(id, arm))
    }

    fn mark(&mut self, node: NodeId) {
        if self.live.insert(node) {
            self.unscanned.push(node);
        }
    }

    fn mark_found(&mut self, found: &Found) {
        found.nodes().into_iter().for_each(|node| self.mark(node));
    }

    fn visit(&mut self, program: &mut Program, node: NodeId, pruning: Pruning) {
        program[node]
            .parent
            .into_iter()
            .for_each(|parent| self.mark(parent));
        let (krate, scope) = (program.crate_of(node), program[node].scope);
        match &program[node].kind {
            Kind::Import(_) => {
                for namespace in Namespace::ALL {
                    program
                        .resolve_import(node, namespace)
                        .iter()
                        .for_each(|found| self.mark_found(found));
                }
            }
            &Kind::ExternCrate(Extern::Crate(other)) | &Kind::PreludeMacro(other) => {
                self.mark(program.load(other))
            }
            Kind::Module(_)
            | Kind::Use
            | Kind::ExternCrate(_)
            | Kind::PreludeCrate(_)
            | Kind::Macro(_) => {}
            // The judge has its code, and all that it needs.
            _ if program.is_provided(node) => {}
            Kind::Call(call) => {
                let mut references = References::default();
                references.add_call(call);
                self.take_in(program, scope, references);
            }
            _ => {
                let needs = program[node]
                    .parent
                    .and_then(|parent| self.needs.get(&parent));
                if let (Kind::Member { .. }, Some(name)) =
                    (&program[node].kind, &program[node].name)
                    && (self.anchors.get(&node) != Some(&Anchor::Nothing)
                        || needs.is_some_and(|needs| needs.is_doubtful))
                {
                    // It stays although nothing calls it, so its twins in traits and impls must too.
                    self.members_by_crate
                        .entry(krate)
                        .or_default()
                        .insert(name.clone());
                }
                let scanner = Scanner::new(program, node, pruning == Pruning::Full);
                let scope = scanner.scope;
                let references = scanner.scan_owner();
                self.take_in(program, scope, references);
            }
        }
    }

    fn take_in(&mut self, program: &Program, scope: ScopeId, mut references: References) {
        let krate = program[scope].krate;
        for found in &references.found {
            self.mark_found(found);
            if let Target::ProcMacro(node) = found.target
                && !program.is_provided(node)
            {
                let (name, owner) = (
                    program[node].name.as_deref().unwrap_or(""),
                    program.graph[program.crate_of(node)].label(),
                );
                references
                    .obstacles
                    .insert(format!("uses the procedural macro `{name}` of {owner}"));
            }
        }
        let label = program.graph[krate].label();
        self.obstacles.extend(
            references
                .obstacles
                .iter()
                .map(|obstacle| format!("{label} {obstacle}")),
        );
        for id in references
            .arms
            .iter()
            .map(|(id, _)| id)
            .chain(&references.unexpanded)
        {
            self.callers.entry(*id).or_default().insert(krate);
        }
        self.used_arms.extend(references.arms);
        self.unexpanded.extend(references.unexpanded);
        if krate != SOLUTION {
            self.macros_called_by_crates.extend(references.macro_names);
        }
        references
            .members
            .extend(references.loose_names.iter().cloned());
        self.loose_names.extend(references.loose_names);
        if !references.members.is_empty() {
            for level in program.lexical_scopes(scope) {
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

    fn mark_traits_in_scope(&mut self, program: &mut Program) {
        let mut due = Vec::new();
        for (&scope, called) in &self.members_by_scope {
            let traits = self
                .traits_by_scope
                .entry(scope)
                .or_insert_with(|| program.traits_in_scope(scope));
            due.extend(
                traits
                    .extract_if(.., |candidate| candidate.may_supply(called))
                    .flat_map(|used| used.nodes),
            );
        }
        due.into_iter().for_each(|node| self.mark(node));
    }

    /// Whether a node must be kept although no path leads to it.
    fn is_due(&mut self, program: &mut Program, node: NodeId, pruning: Pruning) -> bool {
        let krate = program.crate_of(node);
        if program.is_provided(node) || program.graph[krate].target.is_proc_macro() {
            return false;
        }
        let anchor = *self
            .anchors
            .entry(node)
            .or_insert_with(|| program.anchor_of(node));
        if !self.is_live(program.root_node(krate)) {
            return anchor == Anchor::Linker;
        }
        let parent = program[node].parent;
        let is_loose = program[node]
            .name
            .as_ref()
            .is_some_and(|name| self.loose_names.contains(name));
        match (anchor, &program[node].kind) {
            (_, Kind::PreludeCrate(_) | Kind::PreludeMacro(_)) => false,
            _ if pruning == Pruning::WholeCrates => true,
            (Anchor::Linker | Anchor::Crate, _) => true,
            (Anchor::Parent, _) if parent.is_some_and(|parent| self.is_live(parent)) => true,
            (_, Kind::Member { .. }) => {
                parent.inspect(|&parent| self.learn_needs(program, parent));
                self.member_is_due(program, node, pruning)
            }
            (_, Kind::Impl(_)) => {
                self.learn_needs(program, node);
                !self.needs[&node].is_inherent && self.has(&self.needs[&node])
            }
            _ => is_loose,
        }
    }

    fn learn_needs(&mut self, program: &mut Program, node: NodeId) {
        if let Kind::Impl(header) = &program[node].kind {
            let (header, scope) = (header.clone(), program[node].scope);
            self.needs
                .entry(node)
                .or_insert_with(|| program.needs_of(&header, scope));
        }
    }

    fn has(&self, needs: &Needs) -> bool {
        needs
            .lists
            .iter()
            .all(|list| list.iter().any(|&node| self.is_live(node)))
    }

    fn member_is_due(&self, program: &Program, node: NodeId, pruning: Pruning) -> bool {
        let (Some(parent), Kind::Member { removable }) =
            (program[node].parent, &program[node].kind)
        else {
            return false;
        };
        // Only a crate that can see the type or the trait can call its members.
        let is_called = |owner: NodeId| {
            let mut callers = self
                .members_by_crate
                .iter()
                .filter(|(caller, _)| program.graph.sees(**caller, program.crate_of(owner)));
            let named = |name: &Name| callers.any(|(_, names)| names.contains(name));
            !removable || pruning != Pruning::Full || program[node].name.as_ref().is_none_or(named)
        };
        match self.needs.get(&parent) {
            Some(needs) if needs.is_inherent => self.has(needs) && is_called(parent),
            // Code that we cannot see calls the members of a foreign trait.
            Some(needs) if needs.own_trait.is_empty() => self.is_live(parent),
            Some(needs) => {
                self.is_live(parent) && needs.own_trait.iter().any(|&owner| is_called(owner))
            }
            _ => self.is_live(parent) && is_called(parent),
        }
    }
}
