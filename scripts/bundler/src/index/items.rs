//! Turns tokens into nodes and scopes.

use super::header::{Header, outermost};
use super::{
    ArmId, Extern, Index, IndexedCrate, Kind, Macro, MacroId, Node, NodeId, Scope, ScopeId,
    Visibility,
};
use crate::graph::CrateId;
use crate::load::Source;
use crate::macro_rules::parse_arms;
use crate::syntax::items::{Item, split, without_members};
use crate::syntax::path::Path;
use crate::syntax::tokens::{
    Name, Token, Tokens, contains_word, name_of, range_of, split_attributes, walk, word_at,
    word_before,
};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use syn::{ImplItem, TraitItem, UseTree};

/// Adds to an index.
pub struct Indexer<'i, 'a> {
    index: &'i mut Index<'a>,
    /// The macro calls in item position that it has met. They are opaque until they are expanded.
    pub calls: Vec<NodeId>,
}

/// Where an item stands.
#[derive(Clone, Copy)]
struct Site {
    scope: ScopeId,
    parent: NodeId,
    /// Whether it has text of its own that can be removed.
    written: bool,
}

impl<'i, 'a> Indexer<'i, 'a> {
    pub fn new(index: &'i mut Index<'a>) -> Self {
        Self {
            index,
            calls: Vec::new(),
        }
    }

    pub fn add_crate(&mut self, id: CrateId, source: Rc<Source>) {
        let krate = &self.index.graph[id];
        let scope = self.add_scope(id, None);
        let parent = self.add_node(Kind::Module(scope), scope, None);
        let items = split(&source.tokens);
        self.scope(scope).module = Some(parent);
        self.scope(scope).is_open = source.is_unread || items.is_none();
        let sysroot = ["std", "core"].map(|name| (name.into(), Extern::Sysroot(name)));
        let dependencies = krate
            .dependencies
            .iter()
            .map(|(name, &id)| (name.as_str().into(), Extern::Crate(id)));
        let indexed = IndexedCrate {
            source,
            root: scope,
            externs: sysroot.into_iter().chain(dependencies).collect(),
            macro_use: Vec::new(),
            textual_macros: HashMap::new(),
        };
        self.index.crates.insert(id, indexed);
        let items = items.unwrap_or_default();
        if krate.target.is_proc_macro() {
            self.add_proc_macros(&items, scope);
        } else {
            self.add_items(items, scope, parent, true);
        }
    }

    /// The scope for what the code of `owner` declares for itself.
    pub fn add_body(&mut self, owner: NodeId) -> ScopeId {
        self.add_scope(self.index.crate_of(owner), Some(self.index[owner].scope))
    }

    pub fn add_local_items(&mut self, items: Vec<Item<syn::Item>>, scope: ScopeId, owner: NodeId) {
        self.add_items(items, scope, owner, false);
    }

    pub fn add_expansion(&mut self, call: NodeId, arms: Vec<ArmId>, items: Vec<Item<syn::Item>>) {
        self.node(call).kind = Kind::Call(arms);
        self.add_local_items(items, self.index[call].scope, call);
    }

    /// A call that cannot be expanded may define any name.
    pub fn give_up_on(&mut self, call: NodeId) {
        let may_define = !contains_word(&self.index[call].tokens, "compile_error");
        self.scope(self.index[call].scope).is_open |= may_define;
    }

    fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.index.nodes[id.0]
    }

    fn scope(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.index.scopes[id.0]
    }

    fn krate(&mut self, id: CrateId) -> &mut IndexedCrate {
        self.index
            .crates
            .get_mut(&id)
            .expect("the crate of a scope is indexed")
    }

    fn add_scope(&mut self, krate: CrateId, outer: Option<ScopeId>) -> ScopeId {
        self.index.scopes.push(Scope {
            krate,
            outer,
            module: None,
            closing_brace: None,
            is_open: false,
            names: BTreeMap::new(),
            globs: Vec::new(),
            impls: Vec::new(),
        });
        ScopeId(self.index.scopes.len() - 1)
    }

    fn add_node(&mut self, kind: Kind, scope: ScopeId, parent: Option<NodeId>) -> NodeId {
        self.index.nodes.push(Node {
            kind,
            name: None,
            scope,
            parent,
            place: None,
            tokens: Tokens::default(),
            visibility: Visibility::Public,
            conditions: Vec::new(),
        });
        NodeId(self.index.nodes.len() - 1)
    }

    fn define(&mut self, node: NodeId, scope: ScopeId, name: Name) {
        self.node(node).name = Some(name.clone());
        self.scope(scope).names.entry(name).or_default().push(node);
    }

    fn add_proc_macros(&mut self, items: &[Item<syn::Item>], scope: ScopeId) {
        for item in items {
            let syn::Item::Fn(function) = &item.outline else {
                continue;
            };
            for attribute in split_attributes(&item.tokens).0 {
                let name = match word_at(attribute, 0) {
                    "proc_macro" | "proc_macro_attribute" => Some(name_of(&function.sig.ident)),
                    "proc_macro_derive" => attribute
                        .get(1)
                        .and_then(|list| list.inside()?.first()?.ident().cloned()),
                    _ => None,
                };
                if let Some(name) = name {
                    let node = self.add_node(Kind::Opaque, scope, None);
                    self.define(node, scope, name);
                }
            }
        }
    }

    /// `None` if `cfg` switches the item off, which by now happens only in a macro's output.
    fn place(&mut self, kind: Kind, tokens: Tokens, site: Site) -> Option<NodeId> {
        let (attributes, rest) = split_attributes(&tokens);
        let config = &self.index[self.index[site.scope].krate].source.config;
        if attributes
            .iter()
            .any(|attribute| config.disables(attribute))
        {
            return None;
        }
        let conditions = attributes
            .iter()
            .filter(|attribute| word_at(attribute, 0) == "cfg");
        let conditions = conditions
            .filter_map(|attribute| Some(config.decide(attribute.get(1)?.inside()?)))
            .collect();
        let visibility = match (word_at(rest, 0), rest.get(1).and_then(Token::inside)) {
            ("pub", None) => Visibility::Public,
            ("pub", Some(_)) => Visibility::Crate,
            _ => Visibility::Module,
        };
        let id = self.add_node(kind, site.scope, Some(site.parent));
        let node = self.node(id);
        node.place = site.written.then(|| range_of(&tokens));
        (node.tokens, node.visibility, node.conditions) = (tokens, visibility, conditions);
        Some(id)
    }

    fn add_items(
        &mut self,
        items: Vec<Item<syn::Item>>,
        scope: ScopeId,
        parent: NodeId,
        written: bool,
    ) {
        let site = Site {
            scope,
            parent,
            written,
        };
        for item in items {
            self.add_item(item, site);
        }
    }

    fn add_item(&mut self, Item { outline, tokens }: Item<syn::Item>, site: Site) -> Option<()> {
        use syn::Item::*;
        let (kind, name) = match &outline {
            Mod(module) => return self.add_module(module, &tokens, site),
            Trait(item) => return self.add_trait(item, &tokens, site),
            Impl(item) => return self.add_impl(item, &tokens, site),
            Macro(item) => return self.add_macro(item, tokens, site),
            Use(item) => return self.add_use(item, tokens, site),
            ExternCrate(item) => return self.add_extern_crate(item, tokens, site),
            ForeignMod(_) => return self.add_block(tokens, site),
            Const(item) if item.ident == "_" => (Kind::Opaque, None),
            Const(item) => (Kind::Value, Some(&item.ident)),
            Static(item) => (Kind::Value, Some(&item.ident)),
            Fn(item) => (Kind::Value, Some(&item.sig.ident)),
            Struct(item) => (Kind::Type(Vec::new()), Some(&item.ident)),
            Union(item) => (Kind::Type(Vec::new()), Some(&item.ident)),
            Enum(item) => {
                let variants = item.variants.iter().map(|variant| name_of(&variant.ident));
                (Kind::Type(variants.collect()), Some(&item.ident))
            }
            Type(item) => (
                Kind::Alias(outermost(&item.ty, &item.generics)),
                Some(&item.ident),
            ),
            _ => (Kind::Opaque, None),
        };
        let node = self.place(kind, tokens, site)?;
        self.define(node, site.scope, name_of(name?));
        Some(())
    }

    fn add_module(&mut self, module: &syn::ItemMod, tokens: &[Token], site: Site) -> Option<()> {
        let (own, body) = without_members(tokens);
        let Some(items) = split(body) else {
            return self.add_opaque(tokens, site);
        };
        let scope = self.add_scope(
            self.index[site.scope].krate,
            Some(self.index.module_of(site.scope)),
        );
        let parent = self.place(Kind::Module(scope), own, site)?;
        self.scope(scope).module = Some(parent);
        self.scope(scope).closing_brace =
            module.content.as_ref().map(|(brace, _)| brace.span.close());
        self.define(parent, site.scope, name_of(&module.ident));
        self.add_items(items, scope, parent, site.written);
        Some(())
    }

    /// For an item whose body `syn` does not understand: it stays whole.
    fn add_opaque(&mut self, tokens: &[Token], site: Site) -> Option<()> {
        self.scope(site.scope).is_open = true;
        self.place(Kind::Opaque, tokens.into(), site).map(drop)
    }

    fn add_trait(&mut self, item: &syn::ItemTrait, tokens: &[Token], site: Site) -> Option<()> {
        let (own, body) = without_members(tokens);
        let Some(members) = split::<TraitItem>(body) else {
            return self.add_opaque(tokens, site);
        };
        let name = |member: &Item<TraitItem>| match &member.outline {
            TraitItem::Fn(method) => Some(name_of(&method.sig.ident)),
            TraitItem::Const(constant) => Some(name_of(&constant.ident)),
            TraitItem::Type(alias) => Some(name_of(&alias.ident)),
            _ => None,
        };
        let parent = self.place(Kind::Trait(members.iter().map(name).collect()), own, site)?;
        self.define(parent, site.scope, name_of(&item.ident));
        for member in &members {
            let removable = matches!(member.outline, TraitItem::Fn(_) | TraitItem::Const(_));
            self.add_member(
                name(member),
                removable,
                &member.tokens,
                Site { parent, ..site },
            );
        }
        Some(())
    }

    fn add_impl(&mut self, item: &syn::ItemImpl, tokens: &[Token], site: Site) -> Option<()> {
        let (own, body) = without_members(tokens);
        let Some(members) = split::<ImplItem>(body) else {
            return self.add_opaque(tokens, site);
        };
        let parent = self.place(Kind::Impl(Rc::new(Header::of(item))), own, site)?;
        self.scope(site.scope).impls.push(parent);
        for member in members {
            let name = match &member.outline {
                ImplItem::Fn(method) => Some(name_of(&method.sig.ident)),
                ImplItem::Const(constant) => Some(name_of(&constant.ident)),
                _ => None,
            };
            self.add_member(
                name.clone(),
                name.is_some(),
                &member.tokens,
                Site { parent, ..site },
            );
        }
        Some(())
    }

    fn add_member(&mut self, name: Option<Name>, removable: bool, tokens: &Tokens, site: Site) {
        if let Some(node) = self.place(Kind::Member { removable }, tokens.clone(), site) {
            self.node(node).name = name;
        }
    }

    fn add_block(&mut self, tokens: Tokens, site: Site) -> Option<()> {
        let node = self.place(Kind::Block, tokens.clone(), site)?;
        self.node(node).visibility = Visibility::Public;
        walk(&tokens, &mut |tokens, index| {
            if let Some(name) = tokens[index].segment()
                && ["static", "mut", "fn", "type"].contains(&word_before(tokens, index, 1))
            {
                self.define(node, site.scope, name.clone());
            }
        });
        Some(())
    }

    fn add_macro(&mut self, item: &syn::ItemMacro, tokens: Tokens, site: Site) -> Option<()> {
        let Some(name) = item.ident.as_ref().map(name_of) else {
            if item.mac.path.segments.last()?.ident == "thread_local" {
                return self.add_block(tokens, site);
            }
            let call = self.place(Kind::Opaque, tokens, site)?;
            self.calls.push(call);
            return Some(());
        };
        let krate = self.index[site.scope].krate;
        let arms = parse_arms(tokens.iter().rev().find_map(Token::inside)?, krate).into();
        let node = self.place(Kind::Macro(MacroId(self.index.macros.len())), tokens, site)?;
        let exported = has_attribute(&item.attrs, "macro_export");
        self.index.macros.push(Macro {
            node,
            arms,
            exported,
        });
        self.node(node).name = Some(name.clone());
        if exported {
            self.node(node).visibility = Visibility::Public;
            self.define(node, self.index[krate].root, name.clone());
        }
        if self.index[site.scope].module.is_some() {
            self.krate(krate)
                .textual_macros
                .entry(name)
                .or_default()
                .push(node);
        } else {
            self.define(node, site.scope, name);
        }
        Some(())
    }

    fn add_use(&mut self, item: &syn::ItemUse, tokens: Tokens, site: Site) -> Option<()> {
        let parent = self.place(Kind::Use, tokens, site)?;
        self.add_use_tree(
            &item.tree,
            Path::empty(item.leading_colon.is_some()),
            parent,
        );
        Some(())
    }

    fn add_use_tree(&mut self, tree: &UseTree, mut path: Path, parent: NodeId) {
        let leaf = match tree {
            UseTree::Path(step) => {
                path.push(&step.ident);
                return self.add_use_tree(&step.tree, path, parent);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use_tree(tree, path.clone(), parent);
                }
                return;
            }
            UseTree::Name(leaf) => Some(&leaf.ident),
            UseTree::Rename(leaf) => Some(&leaf.ident),
            UseTree::Glob(_) => None,
        };
        if let Some(last) = leaf
            && (last != "self" || path.segments.is_empty())
        {
            path.push(last);
        }
        let name = match tree {
            UseTree::Rename(leaf) => Some(name_of(&leaf.rename)),
            _ => leaf.and(path.name().cloned()),
        };
        let scope = self.index[parent].scope;
        let node = self.add_node(Kind::Import(path), scope, Some(parent));
        self.node(node).visibility = self.index[parent].visibility;
        self.node(node).conditions = self.index[parent].conditions.clone();
        match name {
            Some(name) => self.define(node, scope, name),
            None => self.scope(scope).globs.push(node),
        }
    }

    fn add_extern_crate(
        &mut self,
        item: &syn::ItemExternCrate,
        tokens: Tokens,
        site: Site,
    ) -> Option<()> {
        let (krate, real_name) = (self.index[site.scope].krate, name_of(&item.ident));
        let dependency = self.index.graph[krate].dependencies.get(&*real_name);
        let target = match (&*real_name, dependency) {
            (_, Some(&dependency)) => Extern::Crate(dependency),
            ("self", _) => Extern::Crate(krate),
            ("alloc", _) => Extern::Sysroot("alloc"),
            ("core", _) => Extern::Sysroot("core"),
            _ => Extern::Sysroot("std"),
        };
        let node = self.place(Kind::ExternCrate(target), tokens, site)?;
        let name = item
            .rename
            .as_ref()
            .map_or(real_name, |(_, alias)| name_of(alias));
        self.define(node, site.scope, name.clone());
        let indexed = self.krate(krate);
        if site.scope == indexed.root {
            indexed.externs.entry(name).or_insert(target);
            if let Extern::Crate(dependency) = target
                && has_attribute(&item.attrs, "macro_use")
            {
                indexed.macro_use.push(dependency);
            }
        }
        Some(())
    }
}

fn has_attribute(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes
        .iter()
        .any(|attribute| attribute.path().is_ident(name))
}
