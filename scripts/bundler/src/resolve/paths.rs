//! What a path may name, and through which imports.

use super::found::merged;
use super::{Found, ImplicitImport, Link, Namespace, Origin, PRELUDE_2021, Resolver, Target};
use crate::index::{Extern, Kind, NodeId, ScopeId};
use crate::syntax::path::{Path, Start};
use crate::syntax::tokens::Name;

/// Names that need no import, and that an import may start from, as in `use Option::None as Done`.
#[rustfmt::skip]
const PRELUDE: &[&str] = &[
    "Box", "Err", "None", "Ok", "Option", "Result", "Some", "String", "Vec", "Clone", "Default",
    "From", "Into", "IntoIterator", "Iterator", "drop", "bool", "char", "f32", "f64", "i8", "i16",
    "i32", "i64", "i128", "isize", "str", "u8", "u16", "u32", "u64", "u128", "usize",
];

impl Resolver<'_> {
    pub fn resolve(&mut self, scope: ScopeId, path: &Path, namespace: Namespace) -> Vec<Found> {
        self.resolve_from(scope, path, namespace, None)
    }

    /// `site` is the item that holds the call, whose place in the text matters.
    pub fn resolve_macro(&mut self, scope: ScopeId, path: &Path, site: NodeId) -> Vec<Found> {
        self.resolve_from(scope, path, Namespace::Macro, Some(site))
    }

    pub fn resolve_import(&mut self, node: NodeId, namespace: Namespace) -> Vec<Found> {
        if let Some(known) = self.memo.imports.get(&(node, namespace)) {
            return known.clone();
        }
        let Kind::Import(path) = &self.index[node].kind else {
            return Vec::new();
        };

        let is_outermost = self.memo.unsettled.is_empty();
        self.memo.unsettled.push((node, namespace));
        self.memo.imports.insert((node, namespace), Vec::new());
        let found = self.resolve_from(self.index[node].scope, path, namespace, Some(node));
        if is_outermost {
            // The others may have come to nothing only because they depend on this one.
            for key in self.memo.unsettled.drain(..) {
                if self.memo.imports.get(&key).is_some_and(Vec::is_empty) {
                    self.memo.imports.remove(&key);
                }
            }
        }
        self.memo.imports.insert((node, namespace), found.clone());
        found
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
                let module = earlier.node().and_then(|it| self.index.module_scope(it));
                let next = match (&earlier.target, module) {
                    (Target::Sysroot(_), _) => vec![Found::new(Target::Sysroot(name.clone()))],
                    (Target::Guess | Target::Unindexed, _) => {
                        vec![Found::new(earlier.target.clone())]
                    }
                    (_, Some(module)) if &**name == "super" => {
                        self.module_target(self.index[module].outer)
                    }
                    (_, Some(module)) => self.lookup(module, name, namespace_at(index), scope),
                    _ if namespace == Namespace::Macro => Vec::new(),
                    _ => vec![Found::new(Target::Associated)],
                };
                found.extend(next.into_iter().map(|next| next.after(&earlier.links())));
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
        let (krate, module) = (self.index[scope].krate, self.index.module_of(scope));
        let import = site.filter(|&site| matches!(self.index[site].kind, Kind::Import(_)));
        match (&**name, path.start) {
            ("crate" | "self" | "super", _) | (_, Start::Crate(_))
                if namespace != Namespace::Type =>
            {
                return Vec::new();
            }
            ("crate", _) => return self.module_target(Some(self.index[krate].root)),
            ("self", _) => return self.module_target(Some(module)),
            ("super", _) => return self.module_target(self.index[module].outer),
            (_, Start::Crate(owner)) => return vec![self.extern_target(Extern::Crate(owner))],
            _ => {}
        }
        let external = self.index[krate]
            .externs
            .get(name)
            .copied()
            .filter(|_| namespace == Namespace::Type);
        if let Some(external) = external
            && path.is_global()
        {
            return vec![self.extern_target(external)];
        }
        let (mut found, mut in_module) = (Vec::new(), false);
        for level in self.index.lexical_scopes(scope) {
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
            if !in_module && textual.iter().all(|&node| self.index.is_conditional(node)) {
                found.extend(self.lookup_macro_use(module, name));
            }
            found.extend(textual.into_iter().map(Target::Node).map(Found::new));
        }
        if let Some(external) = external
            && !in_module
        {
            // A written import is respelled instead, since it may bind this very name.
            let respelled = import
                .and_then(|node| self.index[node].parent)
                .is_some_and(|item| self.index[item].place.is_some());
            let mut krate = self.extern_target(external);
            let binds_it = import.is_some() && path.segments.len() == 1 && scope == module;
            if !respelled {
                let origin = if binds_it {
                    Origin::BoundCrate
                } else {
                    Origin::Crate
                };
                krate.via.push(implicit(module, name, origin(external)));
            }
            found.push(krate);
        }
        if let Some(added) = PRELUDE_2021.iter().find(|added| added.name == &**name)
            && namespace == Namespace::Type
            && !in_module
        {
            let import = implicit(module, name, Origin::Prelude2021(added.module));
            found.push(Found::new(Target::Sysroot(name.clone())).after(&[import]));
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
        let Kind::Import(path) = &self.index[import].kind else {
            return None;
        };
        let (name, scope) = (path.segments.first()?, self.index[import].scope);
        let external = *self.index[self.index[scope].krate].externs.get(name)?;
        let shadows = self.lookup_explicit(scope, name, Namespace::Type, scope);
        let is_other = |found: &Found| {
            found.target != Target::Guess && !found.via.contains(&Link::Node(import))
        };
        (path.is_global() || !shadows.iter().any(is_other)).then_some(external)
    }

    fn lookup_macro_use(&mut self, module: ScopeId, name: &Name) -> Vec<Found> {
        let mut found = Vec::new();
        for &dependency in &self.index[self.index[module].krate].macro_use {
            if self.extern_target(Extern::Crate(dependency)).target == Target::Unindexed {
                continue;
            }
            for mut hit in self.lookup(self.index[dependency].root, name, Namespace::Macro, module)
            {
                if hit.node().is_some() {
                    hit.via
                        .push(implicit(module, name, Origin::MacroOf(dependency)));
                }
                found.push(hit);
            }
        }
        found
    }

    fn module_target(&self, module: Option<ScopeId>) -> Vec<Found> {
        let node = module.and_then(|module| self.index[module].module);
        Vec::from_iter(node.map(Target::Node).map(Found::new))
    }

    pub(super) fn extern_target(&mut self, external: Extern) -> Found {
        Found::new(match external {
            Extern::Sysroot(name) => Target::Sysroot(name.into()),
            Extern::Crate(krate) if self.index.has(krate) => {
                Target::Node(self.index.root_node(krate))
            }
            Extern::Crate(krate) => {
                self.missing.get_or_insert(krate);
                Target::Unindexed
            }
        })
    }
}

fn implicit(module: ScopeId, name: &Name, origin: Origin) -> Link {
    let name = name.clone();
    Link::Implicit(ImplicitImport {
        module,
        name,
        origin,
    })
}
