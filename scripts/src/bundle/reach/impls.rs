//! When an impl can apply. No path names an impl, so it is kept whenever its trait and its type
//! are both in use.

use crate::bundle::index::{Header, Index, Kind, NodeId, ScopeId};
use crate::bundle::resolve::{Namespace, Resolver};
use crate::bundle::syntax::path::Path;
use crate::bundle::syntax::tokens::{
    Name, Token, contains_word, macro_arguments, name_of, split_attributes, to_stream, walk,
    word_before,
};
use std::collections::HashSet;
use syn::visit::Visit;

/// Stops at aliases that refer to each other.
const MAX_ALIASES: usize = 16;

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

pub fn needs_of(resolver: &mut Resolver, node: NodeId) -> Needs {
    let (Kind::Impl(header), scope) = (&resolver.index[node].kind, resolver.index[node].scope)
    else {
        return Needs::default();
    };
    let mut own = |path: &Path| own_definitions(resolver, path, scope, 0);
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
        .flat_map(|path| resolver.resolve(scope, path, Namespace::Type));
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
    resolver: &mut Resolver,
    path: &Path,
    scope: ScopeId,
    depth: usize,
) -> Option<Vec<NodeId>> {
    let mut nodes = Vec::new();
    for found in resolver.resolve(scope, path, Namespace::Type) {
        let node = found
            .node()
            .filter(|&node| !resolver.index.is_provided(node))?;
        match &resolver.index[node].kind {
            Kind::Type(_) | Kind::Trait(_) => nodes.push(node),
            // A type can be in use while its alias is not.
            Kind::Alias(Some(meant)) if depth < MAX_ALIASES => {
                nodes.extend(own_definitions(
                    resolver,
                    meant,
                    resolver.index[node].scope,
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
pub fn may_hide_an_impl(index: &Index, node: NodeId) -> bool {
    let tokens = &index[node].tokens;
    if !matches!(
        index[node].kind,
        Kind::Value | Kind::Member { .. } | Kind::Type(_) | Kind::Alias(_)
    ) {
        return false;
    }
    calls_a_macro_with_impl(index, tokens, &mut HashSet::new())
        || has_outward_impl(split_attributes(tokens).1)
}

fn calls_a_macro_with_impl(index: &Index, tokens: &[Token], seen: &mut HashSet<Name>) -> bool {
    let mut answer = false;
    walk(tokens, &mut |tokens, at| {
        let (Some(arguments), Some(name)) = (macro_arguments(tokens, at), tokens[at].ident())
        else {
            return;
        };
        answer |= starts_an_impl(arguments);
        if seen.insert(name.clone()) {
            for definition in index.macros_named(name) {
                let body = &index[definition].tokens;
                answer |= starts_an_impl(body) || calls_a_macro_with_impl(index, body, seen);
            }
        }
    });
    answer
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
