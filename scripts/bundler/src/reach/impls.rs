//! When an impl can apply. No path names an impl, so it is kept whenever its trait and its type
//! are both in use.

use crate::index::{Header, Kind, NodeId, ScopeId};
use crate::resolve::{Namespace, Resolver};
use crate::syntax::path::Path;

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
    // Inference finds an argument that is never named only if there is no other impl to choose.
    let has_rival = has_rival(resolver, node, header);
    if lists.is_empty() || has_rival {
        let own = |path| own_definitions(resolver, path, scope, 0);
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

/// Whether the type has another impl of the trait. For `From` it always has: `From<T> for T`.
fn has_rival(resolver: &Resolver, node: NodeId, header: &Header) -> bool {
    let index = resolver.index;
    let is_rival = |&other: &NodeId| {
        other != node
            && matches!(&index[other].kind, Kind::Impl(rival)
                if rival.trait_path == header.trait_path && rival.self_type == header.self_type)
    };
    let is_from = header.trait_name().is_some_and(|name| &**name == "From");
    is_from
        || !header.trait_arguments.is_empty() && index[index[node].scope].impls.iter().any(is_rival)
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
                let scope = resolver.index[node].scope;
                nodes.extend(own_definitions(resolver, meant, scope, depth + 1)?);
            }
            _ => return None,
        }
    }
    Some(nodes).filter(|nodes| !nodes.is_empty())
}
