//! The ways in which an item takes effect without being named or called.

use super::impls::may_hide_an_impl;
use crate::bundle::index::{Index, Kind, NodeId};
use crate::bundle::load::graph::SOLUTION;
use crate::bundle::syntax::tokens::{attribute_at, contains_word, walk};

/// What keeps a node.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    /// Naming its crate anywhere, even in unused code.
    Linker,
    /// Any use of its crate.
    Crate,
    /// The node that holds it.
    Parent,
    Nothing,
}

const LINKER_ATTRIBUTES: &[&str] = &[
    "no_mangle",
    "export_name",
    "used",
    "link_section",
    "global_allocator",
];

pub fn anchor_of(index: &Index, id: NodeId) -> Anchor {
    let node = &index[id];
    let mut is_linked = false;
    walk(&node.tokens, &mut |tokens, at| {
        if let Some((attribute, _)) = attribute_at(tokens, at) {
            is_linked |= LINKER_ATTRIBUTES
                .iter()
                .any(|name| contains_word(attribute, name));
        }
    });
    // An import has no text of its own: that belongs to its `use` item.
    let item = node
        .parent
        .filter(|_| matches!(node.kind, Kind::Import(_)))
        .unwrap_or(id);
    let is_written = index[item].place.is_some();
    let is_authors_own = node.scope == index[SOLUTION].root && is_written;
    match node.kind {
        Kind::Module(_) | Kind::Macro(_) | Kind::Call(_) if is_written && !is_authors_own => {
            Anchor::Nothing
        }
        // The solution's own file is never cut.
        _ if is_authors_own => Anchor::Crate,
        _ if is_linked => Anchor::Linker,
        // `const _`, `global_asm!`, or a macro call that may make impls.
        Kind::Opaque => Anchor::Crate,
        _ if may_hide_an_impl(index, id) => Anchor::Crate,
        _ if is_written => Anchor::Nothing,
        _ => Anchor::Parent,
    }
}
