//! Turns syntax trees into nodes and scopes.

use super::impls::{Header, outermost};
use super::program::{Extern, Kind, Macro, MacroId, NodeId, Program, ScopeId, Visibility};
use super::resolve::{Path, dollar_crate};
use crate::bundle::macro_rules::parse_arms;
use crate::bundle::syntax::tokens::{
    Name, Token, Tokens, attribute_at, from_stream, name_of, range_of, to_stream, tokens_of, walk,
    word_at, word_before,
};
use std::mem::take;
use std::rc::Rc;
use syn::{ImplItem, Item, TraitItem, UseTree};

/// Where an item stands.
#[derive(Clone, Copy)]
struct Site {
    scope: ScopeId,
    parent: NodeId,
    /// Whether it has text of its own that can be removed.
    written: bool,
}

/// The outer attributes at the start of an item, and the tokens after them.
pub fn split_attributes(mut tokens: &[Token]) -> (Vec<&Tokens>, &[Token]) {
    let mut attributes = Vec::new();
    while let Some((attribute, length)) = attribute_at(tokens, 0) {
        attributes.push(attribute);
        tokens = &tokens[length..];
    }
    (attributes, tokens)
}

impl Program<'_> {
    pub(super) fn index_items(
        &mut self,
        items: Vec<Item>,
        scope: ScopeId,
        parent: NodeId,
        written: bool,
    ) {
        for item in items {
            self.index_item(
                item,
                Site {
                    scope,
                    parent,
                    written,
                },
            );
        }
    }

    pub(super) fn index_proc_macros(&mut self, items: &[Item], scope: ScopeId) {
        for item in items {
            let Item::Fn(function) = item else { continue };
            for attribute in function
                .attrs
                .iter()
                .map(|attribute| tokens_of(&attribute.meta))
            {
                let name = match word_at(&attribute, 0) {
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

    fn define(&mut self, node: NodeId, scope: ScopeId, name: Name) {
        self[node].name = Some(name.clone());
        self[scope].names.entry(name).or_default().push(node);
    }

    /// `None` if `cfg` switches the item off, which by now happens only in a macro's output.
    fn add_item(&mut self, kind: Kind, tokens: Tokens, site: Site) -> Option<NodeId> {
        let (attributes, rest) = split_attributes(&tokens);
        let config = &self.crates[&self[site.scope].krate].config;
        if tokens.is_empty()
            || attributes
                .iter()
                .any(|attribute| config.disables(attribute))
        {
            return None;
        }
        let predicates = attributes
            .iter()
            .filter(|attribute| word_at(attribute, 0) == "cfg");
        let predicates = predicates.filter_map(|attribute| attribute.get(1)?.inside());
        let conditions = predicates
            .map(|predicate| format!("#[cfg({})] ", config.decide(predicate).predicate()))
            .collect();
        let visibility = match syn::parse::Parser::parse2(
            leading_visibility,
            to_stream(&rest[..rest.len().min(2)]),
        ) {
            Ok(syn::Visibility::Public(_)) => Visibility::Public,
            Ok(syn::Visibility::Inherited) => Visibility::Module,
            _ => Visibility::Crate,
        };
        let id = self.add_node(kind, site.scope, Some(site.parent));
        let node = &mut self[id];
        node.place = site.written.then(|| range_of(&tokens));
        (node.tokens, node.visibility, node.conditions) = (tokens, visibility, conditions);
        Some(id)
    }

    fn index_item(&mut self, item: Item, site: Site) -> Option<()> {
        let (kind, name) = match item {
            Item::Mod(module) => return self.index_module(module, site),
            Item::Trait(item) => return self.index_trait(item, site),
            Item::Impl(item) => return self.index_impl(item, site),
            Item::Macro(item) => return self.index_macro(&item, site),
            Item::Use(item) => return self.index_use(&item, site),
            Item::ExternCrate(item) => return self.index_extern_crate(&item, site),
            Item::ForeignMod(_) => return self.index_block(tokens_of(&item), site),
            Item::Const(ref item) if item.ident == "_" => (Kind::Opaque, None),
            Item::Const(ref item) => (Kind::Value, Some(&item.ident)),
            Item::Static(ref item) => (Kind::Value, Some(&item.ident)),
            Item::Fn(ref item) => (Kind::Value, Some(&item.sig.ident)),
            Item::Struct(ref item) => (Kind::Type(Vec::new()), Some(&item.ident)),
            Item::Union(ref item) => (Kind::Type(Vec::new()), Some(&item.ident)),
            Item::Enum(ref item) => {
                let variants = item.variants.iter().map(|variant| name_of(&variant.ident));
                (Kind::Type(variants.collect()), Some(&item.ident))
            }
            Item::Type(ref item) => (
                Kind::Alias(outermost(&item.ty, &item.generics)),
                Some(&item.ident),
            ),
            _ => (Kind::Opaque, None),
        };
        let node = self.add_item(kind, tokens_of(&item), site)?;
        self.define(node, site.scope, name_of(name?));
        Some(())
    }

    fn index_module(&mut self, mut module: syn::ItemMod, site: Site) -> Option<()> {
        let items = module
            .content
            .as_mut()
            .map(|(_, items)| take(items))
            .unwrap_or_default();
        let scope = self.add_scope(self[site.scope].krate, Some(self.module_of(site.scope)));
        let node = self.add_item(Kind::Module(scope), tokens_of(&module), site)?;
        self[scope].module = Some(node);
        self[scope].closing_brace = module.content.map(|(brace, _)| brace.span.close());
        self.define(node, site.scope, name_of(&module.ident));
        self.index_items(items, scope, node, site.written);
        Some(())
    }

    fn index_trait(&mut self, mut item: syn::ItemTrait, site: Site) -> Option<()> {
        let members = take(&mut item.items);
        let name = |member: &TraitItem| match member {
            TraitItem::Fn(method) => Some(name_of(&method.sig.ident)),
            TraitItem::Const(constant) => Some(name_of(&constant.ident)),
            TraitItem::Type(alias) => Some(name_of(&alias.ident)),
            _ => None,
        };
        let parent = self.add_item(
            Kind::Trait(members.iter().map(name).collect()),
            tokens_of(&item),
            site,
        )?;
        self.define(parent, site.scope, name_of(&item.ident));
        for member in &members {
            let removable = matches!(member, TraitItem::Fn(_) | TraitItem::Const(_));
            if let Some(node) = self.add_item(
                Kind::Member { removable },
                tokens_of(member),
                Site { parent, ..site },
            ) {
                self[node].name = name(member);
            }
        }
        Some(())
    }

    fn index_impl(&mut self, mut item: syn::ItemImpl, site: Site) -> Option<()> {
        let members = take(&mut item.items);
        let parent = self.add_item(
            Kind::Impl(Rc::new(Header::of(&item))),
            tokens_of(&item),
            site,
        )?;
        for member in &members {
            let name = match member {
                ImplItem::Fn(method) => Some(name_of(&method.sig.ident)),
                ImplItem::Const(constant) => Some(name_of(&constant.ident)),
                _ => None,
            };
            let kind = Kind::Member {
                removable: name.is_some(),
            };
            if let Some(node) = self.add_item(kind, tokens_of(member), Site { parent, ..site }) {
                self[node].name = name;
            }
        }
        Some(())
    }

    fn index_block(&mut self, tokens: Tokens, site: Site) -> Option<()> {
        let node = self.add_item(Kind::Block, tokens.clone(), site)?;
        self[node].visibility = Visibility::Public;
        walk(&tokens, &mut |tokens, index| {
            if let Some(name) = tokens[index].segment()
                && ["static", "mut", "fn", "type"].contains(&word_before(tokens, index, 1))
            {
                self.define(node, site.scope, name.clone());
            }
        });
        Some(())
    }

    fn index_macro(&mut self, item: &syn::ItemMacro, site: Site) -> Option<()> {
        let Some(name) = item.ident.as_ref().map(name_of) else {
            if item.mac.path.segments.last()?.ident == "thread_local" {
                return self.index_block(tokens_of(item), site);
            }
            let call = self.add_item(Kind::Opaque, tokens_of(item), site)?;
            self.pending_calls.push(call);
            return Some(());
        };
        let krate = self[site.scope].krate;
        let node = self.add_item(
            Kind::Macro(MacroId(self.macros.len())),
            tokens_of(item),
            site,
        )?;
        let arms = parse_arms(&from_stream(item.mac.tokens.clone()), &dollar_crate(krate)).into();
        let exported = item
            .attrs
            .iter()
            .any(|attribute| attribute.path().is_ident("macro_export"));
        self.macros.push(Macro {
            node,
            arms,
            exported,
        });
        self[node].name = Some(name.clone());
        if exported {
            self[node].visibility = Visibility::Public;
            self.define(node, self.crates[&krate].root, name.clone());
        }
        if self[site.scope].module.is_some() {
            self.loaded(krate)
                .textual_macros
                .entry(name)
                .or_default()
                .push(node);
        } else {
            self.define(node, site.scope, name);
        }
        Some(())
    }

    fn index_use(&mut self, item: &syn::ItemUse, site: Site) -> Option<()> {
        let parent = self.add_item(Kind::Use, tokens_of(item), site)?;
        let start = Path {
            global: item.leading_colon.is_some(),
            segments: Vec::new(),
        };
        self.index_use_tree(&item.tree, start, parent);
        Some(())
    }

    fn index_use_tree(&mut self, tree: &UseTree, mut path: Path, parent: NodeId) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.segments.push(name_of(&step.ident));
                return self.index_use_tree(&step.tree, path, parent);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.index_use_tree(tree, path.clone(), parent));
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(name_of(&leaf.rename))),
            UseTree::Glob(_) => (None, None),
        };
        let is_glob = last.is_none();
        path.segments.extend(
            last.filter(|&last| last != "self" || path.segments.is_empty())
                .map(name_of),
        );
        let name = alias.or(path.segments.last().cloned()).filter(|_| !is_glob);
        let scope = self[parent].scope;
        let node = self.add_node(Kind::Import(path), scope, Some(parent));
        self[node].visibility = self[parent].visibility;
        self[node].conditions = self[parent].conditions.clone();
        match name {
            Some(name) => self.define(node, scope, name),
            None => self[scope].globs.push(node),
        }
    }

    fn index_extern_crate(&mut self, item: &syn::ItemExternCrate, site: Site) -> Option<()> {
        let (krate, real_name) = (self[site.scope].krate, name_of(&item.ident));
        let target = match (&*real_name, self.graph[krate].dependencies.get(&*real_name)) {
            (_, Some(&dependency)) => Extern::Crate(dependency),
            ("self", _) => Extern::Crate(krate),
            ("alloc", _) => Extern::Sysroot("alloc"),
            ("core", _) => Extern::Sysroot("core"),
            _ => Extern::Sysroot("std"),
        };
        let node = self.add_item(Kind::ExternCrate(target), tokens_of(item), site)?;
        let name = item
            .rename
            .as_ref()
            .map_or(real_name, |(_, alias)| name_of(alias));
        self.define(node, site.scope, name.clone());
        let loaded = self.loaded(krate);
        if site.scope == loaded.root {
            loaded.externs.entry(name).or_insert(target);
            let imports_macros = item
                .attrs
                .iter()
                .any(|attribute| attribute.path().is_ident("macro_use"));
            if let (true, Extern::Crate(dependency)) = (imports_macros, target) {
                loaded.macro_use.push(dependency);
            }
        }
        Some(())
    }
}

fn leading_visibility(input: syn::parse::ParseStream) -> syn::Result<syn::Visibility> {
    let visibility = input.parse()?;
    input.parse::<proc_macro2::TokenStream>()?;
    Ok(visibility)
}
