//! The items, scopes and macro expansions of the crates in use. It records what
//! it is given, and knows nothing of what a name means.

mod header;
mod items;
#[cfg(test)]
mod tests;

pub use header::Header;
pub use items::Indexer;

use crate::graph::{CrateId, Graph, Role};
use crate::load::Source;
use crate::macro_rules::Arm;
use crate::syntax::cfg::Predicate;
use crate::syntax::path::Path;
use crate::syntax::tokens::{Name, Token, Tokens, lex, walk, word_before};
use proc_macro2::Span;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(usize);
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(usize);
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MacroId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArmId {
    pub definition: MacroId,
    pub number: usize,
}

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
    pub conditions: Vec<Predicate>,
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
    Macro(MacroId),
    /// A macro call that made the nodes it holds, with an arm of each definition that it may mean.
    Call(Vec<ArmId>),
    /// Something that defines all these names, such as `thread_local!` or an `extern` block.
    Block,
    /// Something whose effect is unknown.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub impls: Vec<NodeId>,
}

pub struct Macro {
    pub node: NodeId,
    pub arms: Rc<[Arm]>,
    pub exported: bool,
}

pub struct IndexedCrate {
    pub source: Rc<Source>,
    pub root: ScopeId,
    /// The crates that any of its modules may name.
    pub externs: HashMap<Name, Extern>,
    /// From `#[macro_use] extern crate`.
    pub macro_use: Vec<CrateId>,
    /// All `macro_rules!` definitions, whatever their textual scope.
    pub textual_macros: HashMap<Name, Vec<NodeId>>,
}

/// A stretch of a crate's text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Written {
    pub krate: CrateId,
    pub range: Range<usize>,
}

/// Only an [`Indexer`] changes it.
pub struct Index<'a> {
    pub graph: &'a Graph,
    crates: BTreeMap<CrateId, IndexedCrate>,
    nodes: Vec<Node>,
    scopes: Vec<Scope>,
    macros: Vec<Macro>,
}

macro_rules! tables {
    ($($table:ident: $Id:ident => $Row:ident,)*) => {$(
        impl std::ops::Index<$Id> for Index<'_> {
            type Output = $Row;
            fn index(&self, id: $Id) -> &$Row {
                &self.$table[id.0]
            }
        }
    )*};
}

tables! {
    nodes: NodeId => Node,
    scopes: ScopeId => Scope,
    macros: MacroId => Macro,
}

impl std::ops::Index<CrateId> for Index<'_> {
    type Output = IndexedCrate;
    fn index(&self, id: CrateId) -> &IndexedCrate {
        &self.crates[&id]
    }
}

impl<'a> Index<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            crates: BTreeMap::new(),
            nodes: Vec::new(),
            scopes: Vec::new(),
            macros: Vec::new(),
        }
    }

    pub fn has(&self, krate: CrateId) -> bool {
        self.crates.contains_key(&krate)
    }

    pub fn crate_ids(&self) -> impl Iterator<Item = CrateId> {
        self.crates.keys().copied()
    }

    pub fn macro_ids(&self) -> impl Iterator<Item = MacroId> + use<> {
        (0..self.macros.len()).map(MacroId)
    }

    /// The `macro_rules!` definitions of this name, in all crates.
    pub fn macros_named(&self, name: &str) -> impl Iterator<Item = NodeId> {
        let lists = self
            .crates
            .values()
            .filter_map(|krate| krate.textual_macros.get(name));
        lists.flatten().copied()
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

    /// Where a token was written, also if a macro has carried it into another crate.
    pub fn written_token(&self, token: &Token) -> Option<Written> {
        let is_in = |first: &Token| first.span.join(token.span).is_some();
        let mut crates = self.crates.iter();
        let (&krate, _) = crates.find(|(_, it)| it.source.tokens.first().is_some_and(is_in))?;
        let range = token.range();
        Some(Written { krate, range })
    }

    /// Likewise, if they were written just so, and not put together by a macro.
    pub fn written(&self, tokens: &[Token]) -> Option<Written> {
        let (mut place, last) = (self.written_token(tokens.first()?)?, tokens.last()?);
        let end = self
            .written_token(last)
            .filter(|it| it.krate == place.krate)?;
        place.range.end = end.range.end;
        let there = lex(self[place.krate].source.text.get(place.range.clone())?).ok()?;
        let is_same = there
            .iter()
            .map(Token::word)
            .eq(tokens.iter().map(Token::word));
        (is_same && tokens.iter().all(|it| it.specifier().is_none())).then_some(place)
    }

    pub fn text_at(&self, place: &Written) -> &str {
        &self[place.krate].source.text[place.range.clone()]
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

    /// The name of a member or, for a macro call among members, those of the functions in it.
    pub fn member_names(&self, node: NodeId) -> Vec<Name> {
        let mut names = Vec::new();
        match (&self[node].kind, &self[node].name) {
            (Kind::Member { .. }, Some(name)) => names.push(name.clone()),
            (Kind::Member { .. }, None) => walk(&self[node].tokens, &mut |tokens, at| {
                if word_before(tokens, at, 1) == "fn" {
                    names.extend(tokens[at].ident().cloned());
                }
            }),
            _ => {}
        }
        names
    }

    pub fn header_of(&self, node: NodeId) -> Option<&Header> {
        match &self[node].kind {
            Kind::Impl(header) => Some(header),
            _ => None,
        }
    }

    /// The inside of a module.
    pub fn module_scope(&self, node: NodeId) -> Option<ScopeId> {
        match self[node].kind {
            Kind::Module(scope) => Some(scope),
            _ => None,
        }
    }

    /// `node`, and all that hold it.
    pub fn outward(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self[node].parent)
    }

    /// Whether a node may be absent: on another target, or if another definition of a macro applies.
    pub fn is_conditional(&self, node: NodeId) -> bool {
        self.outward(node).any(|around| {
            !self[around].conditions.is_empty()
                || matches!(&self[around].kind, Kind::Call(arms) if arms.len() > 1)
        })
    }

    /// Whether a release build leaves it out.
    pub fn is_for_debugging(&self, node: NodeId) -> bool {
        let mut conditions = self.outward(node).flat_map(|it| &self[it].conditions);
        conditions.any(|condition| condition.in_release() == Some(false))
    }

    pub fn is_visible(&self, node: NodeId, viewer: ScopeId) -> bool {
        let owner = self.module_of(self[node].scope);
        match self[node].visibility {
            Visibility::Public => true,
            Visibility::Crate => self[owner].krate == self[viewer].krate,
            Visibility::Module => std::iter::successors(Some(viewer), |&scope| self[scope].outer)
                .any(|scope| scope == owner),
        }
    }
}
