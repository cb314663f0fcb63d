//! When an impl can apply. No path names an impl, so it is kept whenever its trait and its type
//! are both in use.

use super::index::split_attributes;
use super::program::{Kind, NodeId, Program, ScopeId};
use super::resolve::{Namespace, Path};
use crate::bundle::syntax::tokens::{
    Name, Token, contains_word, macro_arguments, name_of, to_stream, walk, word_before,
};
use std::collections::HashSet;
use syn::visit::Visit;

/// Stops at aliases that refer to each other.
const MAX_ALIASES: usize = 16;

/// The paths in `impl Trait<Arguments> for Type`.
pub struct Header {
    trait_path: Option<Path>,
    /// Its arguments do not count: inference can pick `Type<Unnamed>` from an impl alone.
    self_type: Option<Path>,
    /// For `impl From<Ours> for u64`, which has nothing else of ours.
    trait_arguments: Vec<Path>,
}

/// What must be in use for an impl to apply: of each list, at least one node.
#[derive(Default)]
pub struct Needs {
    pub lists: Vec<Vec<NodeId>>,
    pub is_inherent: bool,
    /// The trait, if it is inlined. Only then can unused members go, from trait and impl alike.
    pub own_trait: Vec<NodeId>,
    /// The trait may be inlined, or may be another of that name.
    pub is_doubtful: bool,
}

impl Header {
    pub fn of(item: &syn::ItemImpl) -> Self {
        let named = |syntax: &syn::Type| outermost(syntax, &item.generics);
        let trait_path = item.trait_.as_ref().map(|(_, path, _)| path);
        let mut trait_arguments = Vec::new();
        if let Some(syn::PathArguments::AngleBracketed(list)) =
            trait_path.and_then(|path| Some(&path.segments.last()?.arguments))
        {
            for argument in &list.args {
                if let syn::GenericArgument::Type(argument) = argument {
                    trait_arguments.extend(named(argument));
                }
            }
        }
        Self {
            trait_path: trait_path.map(Path::of),
            self_type: named(&item.self_ty),
            trait_arguments,
        }
    }
}

/// The path of a type, behind any references, unless it is one of `generics`.
pub fn outermost(syntax: &syn::Type, generics: &syn::Generics) -> Option<Path> {
    let is_parameter = |path: &Path| {
        generics
            .type_params()
            .any(|parameter| name_of(&parameter.ident) == path.segments[0])
    };
    match syntax {
        syn::Type::Path(named) if named.qself.is_none() => {
            Some(Path::of(&named.path)).filter(|path| !is_parameter(path))
        }
        syn::Type::Reference(reference) => outermost(&reference.elem, generics),
        syn::Type::Group(group) => outermost(&group.elem, generics),
        syn::Type::Paren(group) => outermost(&group.elem, generics),
        _ => None,
    }
}

impl Program<'_> {
    pub(super) fn needs_of(&mut self, header: &Header, scope: ScopeId) -> Needs {
        let mut own = |path: &Path| self.own_definitions(path, scope, 0);
        let own_trait = header.trait_path.as_ref().and_then(&mut own);
        let mut lists: Vec<_> = own_trait
            .iter()
            .cloned()
            .chain(header.self_type.as_ref().and_then(&mut own))
            .collect();
        // Inference cannot pick an impl of `From`, as there is always `From<T> for T` too.
        let is_from = own_trait.is_none()
            && header
                .trait_path
                .as_ref()
                .and_then(|path| path.segments.last())
                .is_some_and(|name| &**name == "From");
        if lists.is_empty() || is_from {
            lists.extend(header.trait_arguments.iter().filter_map(own));
        }
        let candidates = header
            .trait_path
            .iter()
            .flat_map(|path| self.resolve(scope, path, Namespace::Type));
        let names_a_node = candidates.filter_map(|found| found.node()).count() > 0;
        Needs {
            is_doubtful: own_trait.is_none() && names_a_node,
            lists,
            is_inherent: header.trait_path.is_none(),
            own_trait: own_trait.unwrap_or_default(),
        }
    }

    /// The inlined types or traits that `path` names. `None` if it may name anything else.
    fn own_definitions(
        &mut self,
        path: &Path,
        scope: ScopeId,
        depth: usize,
    ) -> Option<Vec<NodeId>> {
        let mut nodes = Vec::new();
        for found in self.resolve(scope, path, Namespace::Type) {
            let node = found.node().filter(|&node| !self.is_provided(node))?;
            match &self[node].kind {
                Kind::Type(_) | Kind::Trait(_) => nodes.push(node),
                // A type can be in use while its alias is not.
                Kind::Alias(Some(meant)) if depth < MAX_ALIASES => {
                    nodes.extend(self.own_definitions(
                        &meant.clone(),
                        self[node].scope,
                        depth + 1,
                    )?);
                }
                _ => return None,
            }
        }
        Some(nodes).filter(|nodes| !nodes.is_empty())
    }

    /// Whether an item's code may hold an impl for something outside it. Such an impl applies
    /// everywhere, even if the item itself is never used.
    pub(super) fn may_hide_an_impl(&self, node: NodeId) -> bool {
        let tokens = &self[node].tokens;
        if !matches!(
            self[node].kind,
            Kind::Value | Kind::Member { .. } | Kind::Type(_) | Kind::Alias(_)
        ) {
            return false;
        }
        self.calls_a_macro_with_impl(tokens, &mut HashSet::new())
            || has_outward_impl(split_attributes(tokens).1)
    }

    fn calls_a_macro_with_impl(&self, tokens: &[Token], seen: &mut HashSet<Name>) -> bool {
        let mut answer = false;
        walk(tokens, &mut |tokens, index| {
            let (Some(arguments), Some(name)) =
                (macro_arguments(tokens, index), tokens[index].ident())
            else {
                return;
            };
            answer |= starts_an_impl(arguments);
            if seen.insert(name.clone()) {
                for &definition in self
                    .crates
                    .values()
                    .filter_map(|krate| krate.textual_macros.get(name))
                    .flatten()
                {
                    let body = &self[definition].tokens;
                    answer |= starts_an_impl(body) || self.calls_a_macro_with_impl(body, seen);
                }
            }
        });
        answer
    }
}

/// Whether `impl` stands where an item can start, unlike in `-> impl Trait`.
fn starts_an_impl(tokens: &[Token]) -> bool {
    let mut answer = false;
    walk(tokens, &mut |tokens, index| {
        answer |= tokens[index].word() == "impl"
            && !["->", ":", "&", "mut", "<", "="].contains(&word_before(tokens, index, 1));
    });
    answer
}

fn has_outward_impl(item: &[Token]) -> bool {
    #[derive(Default)]
    struct Finder {
        declared: Vec<Name>,
        headers: Vec<Header>,
        has_macro: bool,
    }
    impl Visit<'_> for Finder {
        fn visit_item(&mut self, item: &syn::Item) {
            match item {
                syn::Item::Impl(item) => self.headers.push(Header::of(item)),
                syn::Item::Macro(item) => {
                    self.has_macro |= item.mac.tokens.to_string().contains("impl")
                }
                syn::Item::Struct(syn::ItemStruct { ident, .. })
                | syn::Item::Enum(syn::ItemEnum { ident, .. })
                | syn::Item::Trait(syn::ItemTrait { ident, .. }) => {
                    self.declared.push(name_of(ident))
                }
                _ => {}
            }
            syn::visit::visit_item(self, item);
        }
    }
    if !contains_word(item, "impl") || !starts_an_impl(item) {
        return false;
    }
    let Ok(item) = syn::parse2(to_stream(item)) else {
        return true;
    };
    let mut finder = Finder::default();
    syn::visit::visit_item(&mut finder, &item);
    let is_local =
        |path: &Path| matches!(&path.segments[..], [name] if finder.declared.contains(name));
    let stays_inside = |header: &Header| {
        header
            .self_type
            .iter()
            .chain(&header.trait_path)
            .any(is_local)
    };
    finder.has_macro || !finder.headers.iter().all(stays_inside)
}
