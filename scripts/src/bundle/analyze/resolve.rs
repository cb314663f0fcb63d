//! What a path may name, and through which imports.

use super::program::{Extern, Kind, NodeId, Program, ScopeId};
use crate::bundle::load::graph::CrateId;
use crate::bundle::syntax::tokens::{Name, Token, name_of, word_at};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    /// Whether it starts with `::`.
    pub global: bool,
    pub segments: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: [Self; 3] = [Self::Type, Self::Value, Self::Macro];
}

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
}

#[derive(Clone, Debug)]
pub struct Found {
    pub target: Target,
    /// The imports, modules and types on the way there.
    pub via: Vec<NodeId>,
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

    pub(super) fn after(mut self, earlier: &[NodeId]) -> Self {
        self.via.extend(earlier);
        self
    }

    /// The target too, if it is a node.
    pub fn nodes(&self) -> Vec<NodeId> {
        self.via.iter().copied().chain(self.node()).collect()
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

/// Names that need no import, and that an import may start from, as in `use Option::None as Done`.
#[rustfmt::skip]
const PRELUDE: &[&str] = &[
    "Box", "Err", "None", "Ok", "Option", "Result", "Some", "String", "Vec", "Clone", "Default",
    "From", "Into", "IntoIterator", "Iterator", "drop", "bool", "char", "f32", "f64", "i8", "i16",
    "i32", "i64", "i128", "isize", "str", "u8", "u16", "u32", "u64", "u128", "usize",
];

const DOLLAR_CRATE: &str = "__dollar_crate_";

/// What `$crate` becomes in the expansions of this crate's macros.
pub fn dollar_crate(krate: CrateId) -> Name {
    format!("{DOLLAR_CRATE}{}", krate.0).into()
}

impl Path {
    pub fn of(path: &syn::Path) -> Self {
        let segments = path
            .segments
            .iter()
            .map(|segment| name_of(&segment.ident))
            .collect();
        Self {
            global: path.leading_colon.is_some(),
            segments,
        }
    }

    /// The path at the start of `tokens`, and how many of them it takes.
    pub fn starting(tokens: &[Token]) -> Option<(Self, usize)> {
        let global = word_at(tokens, 0) == "::";
        let mut last = usize::from(global);
        let mut segments = vec![tokens.get(last)?.segment()?.clone()];
        while let Some(next) = tokens
            .get(last + 2)
            .and_then(Token::segment)
            .filter(|_| tokens[last + 1].word() == "::")
        {
            segments.push(next.clone());
            last += 2;
        }
        Some((Self { global, segments }, last + 1))
    }
}

impl Program<'_> {
    pub fn resolve(&mut self, scope: ScopeId, path: &Path, namespace: Namespace) -> Vec<Found> {
        self.resolve_from(scope, path, namespace, None)
    }

    /// `site` is the item that holds the call, whose place in the text matters.
    pub(super) fn resolve_macro(
        &mut self,
        scope: ScopeId,
        path: &Path,
        site: NodeId,
    ) -> Vec<Found> {
        self.resolve_from(scope, path, Namespace::Macro, Some(site))
    }

    pub fn resolve_import(&mut self, node: NodeId, namespace: Namespace) -> Vec<Found> {
        if let Some(known) = self.resolved_imports.get(&(node, namespace)) {
            return known.clone();
        }
        let Kind::Import(path) = &self[node].kind else {
            return Vec::new();
        };
        let path = path.clone();
        let is_outermost = self.unsettled_imports.is_empty();
        self.unsettled_imports.push((node, namespace));
        self.resolved_imports.insert((node, namespace), Vec::new());
        let found = self.resolve_from(self[node].scope, &path, namespace, Some(node));
        if is_outermost {
            // The others may have come to nothing only because they depend on this one.
            for key in self.unsettled_imports.drain(..) {
                if self.resolved_imports.get(&key).is_some_and(Vec::is_empty) {
                    self.resolved_imports.remove(&key);
                }
            }
        }
        self.resolved_imports
            .insert((node, namespace), found.clone());
        found
    }

    /// For when a macro has added names to a crate.
    pub(super) fn forget_imports_of(&mut self, krate: CrateId) {
        let mut known = std::mem::take(&mut self.resolved_imports);
        known.retain(|&(node, _), _| self.crate_of(node) != krate);
        self.resolved_imports = known;
    }

    fn resolve_from(
        &mut self,
        scope: ScopeId,
        path: &Path,
        namespace: Namespace,
        site: Option<NodeId>,
    ) -> Vec<Found> {
        let namespace_at = |index| {
            if index + 1 == path.segments.len() {
                namespace
            } else {
                Namespace::Type
            }
        };
        let mut found = self.resolve_first(scope, path, namespace_at(0), site);
        for (index, name) in path.segments.iter().enumerate().skip(1) {
            for earlier in std::mem::take(&mut found) {
                let next = match (
                    &earlier.target,
                    earlier.node().and_then(|node| self.module_scope(node)),
                ) {
                    (Target::Sysroot(_), _) => vec![Found::new(Target::Sysroot(name.clone()))],
                    (Target::Guess, _) => vec![Found::new(Target::Guess)],
                    (_, Some(module)) if &**name == "super" => {
                        self.module_target(self[module].outer)
                    }
                    (_, Some(module)) => self.lookup(module, name, namespace_at(index), scope),
                    _ if namespace == Namespace::Macro => Vec::new(),
                    _ => vec![Found::new(Target::Associated)],
                };
                found.extend(next.into_iter().map(|next| next.after(&earlier.nodes())));
            }
            found = merged(found);
        }
        found
    }

    fn resolve_first(
        &mut self,
        scope: ScopeId,
        path: &Path,
        namespace: Namespace,
        site: Option<NodeId>,
    ) -> Vec<Found> {
        let Some(name) = path.segments.first() else {
            return Vec::new();
        };
        let (krate, module) = (self[scope].krate, self.module_of(scope));
        let import = site.filter(|&site| matches!(self[site].kind, Kind::Import(_)));
        let dollar_crate = name
            .strip_prefix(DOLLAR_CRATE)
            .and_then(|number| number.parse().ok());
        match (&**name, dollar_crate) {
            ("crate" | "self" | "super", _) | (_, Some(_)) if namespace != Namespace::Type => {
                return Vec::new();
            }
            ("crate", _) => return self.module_target(Some(self.crates[&krate].root)),
            ("self", _) => return self.module_target(Some(module)),
            ("super", _) => return self.module_target(self[module].outer),
            (_, Some(owner)) => return vec![self.extern_target(Extern::Crate(CrateId(owner)))],
            _ => {}
        }
        let external = self.crates[&krate]
            .externs
            .get(name)
            .copied()
            .filter(|_| namespace == Namespace::Type);
        if let Some(external) = external.filter(|_| path.global) {
            return vec![self.extern_target(external)];
        }
        let (mut found, mut in_module) = (Vec::new(), false);
        for level in self.lexical_scopes(scope) {
            // In an import, a glob cannot shadow a crate: that is an ambiguity error.
            let here = match external.and(import) {
                Some(_) => self.lookup_explicit(level, name, namespace, scope),
                None => self.lookup(level, name, namespace, scope),
            };
            in_module = here.iter().any(|found| found.target != Target::Guess);
            found.extend(here);
        }
        if namespace == Namespace::Macro {
            let textual = site
                .map(|site| self.textual_macros(name, site))
                .unwrap_or_default();
            if !in_module && textual.iter().all(|&node| self.is_conditional(node)) {
                found.extend(self.lookup_macro_use(module, name));
            }
            found.extend(
                textual
                    .into_iter()
                    .map(|node| Found::new(Target::Node(node))),
            );
        }
        if let Some(external) = external.filter(|_| !in_module) {
            // A written import is respelled instead, since it may bind this very name.
            let respelled = import
                .and_then(|node| self[node].parent)
                .is_some_and(|item| self[item].place.is_some());
            let prelude = (!respelled)
                .then(|| self.prelude_use(module, name, namespace, Kind::PreludeCrate(external)));
            found.push(self.extern_target(external).after(prelude.as_slice()));
        }
        if import.is_some()
            && found.is_empty()
            && (namespace == Namespace::Macro || PRELUDE.contains(&&**name))
        {
            found.push(Found::new(Target::Sysroot(name.clone())));
        }
        found
    }

    /// The crate that an import starts from, if it starts with a crate's bare name.
    pub fn crate_named_by(&mut self, import: NodeId) -> Option<Extern> {
        let Kind::Import(path) = &self[import].kind else {
            return None;
        };
        let (global, name, scope) = (
            path.global,
            path.segments.first()?.clone(),
            self[import].scope,
        );
        let external = *self.crates[&self[scope].krate].externs.get(&name)?;
        let shadows = self.lookup_explicit(scope, &name, Namespace::Type, scope);
        let is_other =
            |found: &Found| found.target != Target::Guess && !found.via.contains(&import);
        (global || !shadows.iter().any(is_other)).then_some(external)
    }

    fn lookup_macro_use(&mut self, module: ScopeId, name: &Name) -> Vec<Found> {
        let mut found = Vec::new();
        for dependency in self.crates[&self[module].krate].macro_use.clone() {
            self.load(dependency);
            for hit in self.lookup(
                self.crates[&dependency].root,
                name,
                Namespace::Macro,
                module,
            ) {
                let needs_import = hit.node().is_some();
                let prelude = needs_import.then(|| {
                    self.prelude_use(
                        module,
                        name,
                        Namespace::Macro,
                        Kind::PreludeMacro(dependency),
                    )
                });
                found.push(hit.after(prelude.as_slice()));
            }
        }
        found
    }

    fn prelude_use(
        &mut self,
        module: ScopeId,
        name: &Name,
        namespace: Namespace,
        kind: Kind,
    ) -> NodeId {
        if let Some(&known) = self[module].prelude_uses.get(&(name.clone(), namespace)) {
            return known;
        }
        let node = self.add_node(kind, module, self[module].module);
        self[node].name = Some(name.clone());
        self[module]
            .prelude_uses
            .insert((name.clone(), namespace), node);
        node
    }

    pub(super) fn module_scope(&self, node: NodeId) -> Option<ScopeId> {
        match self[node].kind {
            Kind::Module(scope) => Some(scope),
            _ => None,
        }
    }

    fn module_target(&self, module: Option<ScopeId>) -> Vec<Found> {
        let node = module.and_then(|module| self[module].module);
        node.map(|node| Found::new(Target::Node(node)))
            .into_iter()
            .collect()
    }

    pub(super) fn extern_target(&mut self, external: Extern) -> Found {
        Found::new(match external {
            Extern::Sysroot(name) => Target::Sysroot(name.into()),
            Extern::Crate(krate) => Target::Node(self.load(krate)),
        })
    }
}
