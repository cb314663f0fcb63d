//! The items and modules of all crates in use. A crate is loaded when a path first leads into it.

use super::calls::Call;
use super::impls::Header;
use super::resolve::{Found, Namespace, Path};
use crate::bundle::load::flatten;
use crate::bundle::load::graph::{CrateId, Graph, Role, SOLUTION};
use crate::bundle::macro_rules::Arm;
use crate::bundle::syntax::cfg::Config;
use crate::bundle::syntax::tokens::{Name, Tokens, contains_word, from_stream};
use crate::project::Artifacts;
use anyhow::{Result, anyhow, ensure};
use cargo_metadata::Edition;
use proc_macro2::{Span, TokenStream};
use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut, Range};
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) usize);
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(pub(super) usize);
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MacroId(pub(super) usize);

/// Something that is kept or removed as a whole.
pub struct Node {
    pub kind: Kind,
    pub name: Option<Name>,
    pub scope: ScopeId,
    /// The module, trait, impl or macro call that holds it.
    pub parent: Option<NodeId>,
    /// Its text. `None` if it cannot be removed: a macro made it, or it stands in a function.
    pub place: Option<Range<usize>>,
    /// Its code, without that of the nodes it holds.
    pub tokens: Tokens,
    pub visibility: Visibility,
    /// Its `#[cfg]` attributes, which depend on the target.
    pub conditions: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Module,
    Crate,
    Public,
}

pub enum Kind {
    Module(ScopeId),
    /// A struct, a union, or an enum with these variants.
    Type(Vec<Name>),
    /// With the type it stands for, if a plain path names that.
    Alias(Option<Path>),
    Value,
    /// The names of its members; `None` for those that a macro makes.
    Trait(Vec<Option<Name>>),
    Impl(Rc<Header>),
    /// Of a trait or an impl. Only functions and constants are removed on their own.
    Member {
        removable: bool,
    },
    /// A `use` item, which holds one `Import` for each name or glob.
    Use,
    Import(Path),
    ExternCrate(Extern),
    /// A crate's name, which any module may use without an import. A bundle must add one.
    PreludeCrate(Extern),
    /// Likewise for a macro from `#[macro_use] extern crate`.
    PreludeMacro(CrateId),
    Macro(MacroId),
    /// A macro call that made the nodes it holds.
    Call(Rc<Call>),
    /// Something that defines all these names, such as `thread_local!` or an `extern` block.
    Block,
    /// Something whose effect is unknown.
    Opaque,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extern {
    /// `std`, `core` or `alloc`.
    Sysroot(&'static str),
    Crate(CrateId),
}

/// A module, or the inside of one item's code.
pub struct Scope {
    pub krate: CrateId,
    /// For a module, what `super` means. For an item's code, the scope around it.
    pub outer: Option<ScopeId>,
    /// `None` for an item's code.
    pub module: Option<NodeId>,
    pub closing_brace: Option<Span>,
    /// Whether it may define names that we cannot see.
    pub is_open: bool,
    pub names: BTreeMap<Name, Vec<NodeId>>,
    pub globs: Vec<NodeId>,
    pub prelude_uses: HashMap<(Name, Namespace), NodeId>,
}

pub struct Macro {
    pub node: NodeId,
    pub arms: Rc<[Arm]>,
    pub exported: bool,
}

pub struct LoadedCrate {
    pub text: String,
    pub tokens: Tokens,
    pub root: ScopeId,
    pub config: Config,
    pub externs: HashMap<Name, Extern>,
    pub macro_use: Vec<CrateId>,
    /// All `macro_rules!` definitions, whatever their textual scope.
    pub textual_macros: HashMap<Name, Vec<NodeId>>,
    pub failure: Option<anyhow::Error>,
}

pub struct Program<'a> {
    pub graph: &'a Graph,
    pub artifacts: &'a dyn Fn() -> &'a Artifacts,
    keep_library_docs: bool,
    pub crates: BTreeMap<CrateId, LoadedCrate>,
    pub files: Vec<PathBuf>,
    pub(super) nodes: Vec<Node>,
    scopes: Vec<Scope>,
    pub(super) macros: Vec<Macro>,
    /// Macro calls in item position that wait for their expansion.
    pub(super) pending_calls: Vec<NodeId>,
    /// An empty entry also stands for an import that is being resolved just now.
    pub(super) resolved_imports: HashMap<(NodeId, Namespace), Vec<Found>>,
    /// The import being resolved, and those that it has asked about so far.
    pub(super) unsettled_imports: Vec<(NodeId, Namespace)>,
}

/// Too large to inline or even to read, and not prunable: macros write all their code.
const SYSTEM_BINDINGS: &[&str] = &["libc", "linux-raw-sys", "winapi", "windows-sys"];

macro_rules! tables {
    ($($table:ident: $Id:ident => $Row:ident,)*) => {$(
        impl Index<$Id> for Program<'_> {
            type Output = $Row;
            fn index(&self, id: $Id) -> &$Row {
                &self.$table[id.0]
            }
        }

        impl IndexMut<$Id> for Program<'_> {
            fn index_mut(&mut self, id: $Id) -> &mut $Row {
                &mut self.$table[id.0]
            }
        }
    )*};
}

tables! {
    nodes: NodeId => Node,
    scopes: ScopeId => Scope,
    macros: MacroId => Macro,
}

impl<'a> Program<'a> {
    /// `artifacts` builds the package, and is called only if a build script matters.
    pub fn new(
        graph: &'a Graph,
        artifacts: &'a dyn Fn() -> &'a Artifacts,
        keep_library_docs: bool,
    ) -> Self {
        Self {
            graph,
            artifacts,
            keep_library_docs,
            crates: BTreeMap::new(),
            files: Vec::new(),
            nodes: Vec::new(),
            scopes: Vec::new(),
            macros: Vec::new(),
            pending_calls: Vec::new(),
            resolved_imports: HashMap::new(),
            unsettled_imports: Vec::new(),
        }
    }

    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    pub fn crate_of(&self, node: NodeId) -> CrateId {
        self[self[node].scope].krate
    }

    pub fn root_node(&self, krate: CrateId) -> NodeId {
        self[self.crates[&krate].root]
            .module
            .expect("a crate's root is a module")
    }

    pub fn is_provided(&self, node: NodeId) -> bool {
        self.graph[self.crate_of(node)].role == Role::Provided
    }

    pub fn is_public(&self, node: NodeId) -> bool {
        self[node].visibility == Visibility::Public
    }

    /// The nodes of one crate.
    pub fn nodes_in(&self, krate: CrateId) -> Vec<NodeId> {
        self.node_ids()
            .filter(|&node| self.crate_of(node) == krate)
            .collect()
    }

    /// `scope`, and the scopes around it up to its module.
    pub fn lexical_scopes(&self, scope: ScopeId) -> Vec<ScopeId> {
        let around = |&scope: &ScopeId| self[scope].outer.filter(|_| self[scope].module.is_none());
        std::iter::successors(Some(scope), around).collect()
    }

    pub fn module_of(&self, scope: ScopeId) -> ScopeId {
        self.lexical_scopes(scope).pop().unwrap_or(scope)
    }

    pub(super) fn loaded(&mut self, krate: CrateId) -> &mut LoadedCrate {
        self.crates
            .get_mut(&krate)
            .expect("the crate of a scope is loaded")
    }

    pub(super) fn add_scope(&mut self, krate: CrateId, outer: Option<ScopeId>) -> ScopeId {
        self.scopes.push(Scope {
            krate,
            outer,
            module: None,
            closing_brace: None,
            is_open: false,
            names: BTreeMap::new(),
            globs: Vec::new(),
            prelude_uses: HashMap::new(),
        });
        ScopeId(self.scopes.len() - 1)
    }

    pub(super) fn add_node(
        &mut self,
        kind: Kind,
        scope: ScopeId,
        parent: Option<NodeId>,
    ) -> NodeId {
        self.nodes.push(Node {
            kind,
            name: None,
            scope,
            parent,
            place: None,
            tokens: Tokens::default(),
            visibility: Visibility::Public,
            conditions: String::new(),
        });
        NodeId(self.nodes.len() - 1)
    }

    /// Loads a crate if need be, and returns its root module. A failure is kept for later,
    /// since it matters only if the solution needs that crate.
    pub fn load(&mut self, id: CrateId) -> NodeId {
        if self.crates.contains_key(&id) {
            return self.root_node(id);
        }
        let krate = &self.graph[id];
        let root = self.add_scope(id, None);
        let module = self.add_node(Kind::Module(root), root, None);
        self[root].module = Some(module);
        let script = krate
            .has_build_script()
            .then(|| (self.artifacts)().script_of(&krate.package.id))
            .flatten();
        let sysroot = ["std", "core"].map(|name| (name.into(), Extern::Sysroot(name)));
        let dependencies = krate
            .dependencies
            .iter()
            .map(|(name, &id)| (name.as_str().into(), Extern::Crate(id)));
        let loaded = LoadedCrate {
            text: String::new(),
            tokens: Tokens::default(),
            root,
            config: Config {
                features: krate.features.clone(),
                from_build_script: script
                    .iter()
                    .flat_map(|script| script.cfgs.clone())
                    .collect(),
                unknown_names_are_unset: !krate.is_authors(),
            },
            externs: sysroot.into_iter().chain(dependencies).collect(),
            macro_use: Vec::new(),
            textual_macros: HashMap::new(),
            failure: None,
        };
        self.crates.insert(id, loaded);
        self.loaded(id).failure = self.read(id, root).err();
        self[root].is_open |= self.crates[&id].failure.is_some();
        if krate.is_authors() {
            // Naming a crate anywhere links it, with its allocator and its exported symbols.
            for (name, &dependency) in &krate.dependencies {
                if contains_word(&self.crates[&id].tokens, name) {
                    self.load(dependency);
                }
            }
        }
        module
    }

    fn read(&mut self, id: CrateId, root: ScopeId) -> Result<()> {
        let krate = &self.graph[id];
        let is_bindings =
            krate.role != Role::Library && SYSTEM_BINDINGS.contains(&krate.package.name.as_str());
        ensure!(
            !is_bindings || id == SOLUTION,
            "it binds the native libraries of each platform, in megabytes of code"
        );
        let keep_docs =
            krate.role == Role::Solution || krate.role == Role::Library && self.keep_library_docs;
        let text = flatten(
            self.graph,
            id,
            &self.crates[&id].config,
            keep_docs,
            &mut self.files,
        )?;
        let stream: TokenStream = text.parse().map_err(|error| anyhow!("{error}"))?;
        let loaded = self.loaded(id);
        (loaded.text, loaded.tokens) = (text, from_stream(stream.clone()));
        let file: syn::File = syn::parse2(stream)?;
        if krate.target.is_proc_macro() {
            self.index_proc_macros(&file.items, root);
            return Ok(());
        }
        let outer_calls = std::mem::take(&mut self.pending_calls);
        self.index_items(file.items, root, self.root_node(id), true);
        self.expand_pending_calls();
        self.pending_calls = outer_calls;
        let supported = krate.edition() > Edition::E2015 || krate.role == Role::Provided;
        ensure!(
            supported,
            "it is written in edition 2015, and bundling needs 2018 or later"
        );
        Ok(())
    }
}
