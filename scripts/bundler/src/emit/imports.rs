//! Imports: drops the unused ones, and points the rest at the crates' new modules.

use super::layout::Layout;
use crate::graph::{CrateId, SOLUTION};
use crate::index::{Extern, Index, Kind, NodeId, ScopeId};
use crate::reach::Reach;
use crate::resolve::{Found, ImplicitImport, Namespace, Origin, Resolver, Target};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{escaped, to_stream};
use cargo_metadata::Edition;
use std::collections::VecDeque;
use syn::UseTree;

/// One name or glob of a `use` item.
struct Leaf {
    kept: bool,
    /// What its path now starts with, if that changes.
    new_start: Option<String>,
}

pub fn rewrite_uses(
    resolver: &mut Resolver,
    reach: &Reach,
    layout: &Layout,
    krate: CrateId,
    edits: &mut Edits,
) {
    let index = resolver.index;
    let nodes = index.nodes_in(krate);
    for (position, &item) in nodes.iter().enumerate() {
        let Some(place) = index[item].place.clone().filter(|_| reach.is_live(item)) else {
            continue;
        };
        match index[item].kind {
            Kind::ExternCrate(external) if layout.path_to(external).is_none() => {
                edits.remove(place)
            }
            Kind::Use => {
                let mut leaves: VecDeque<_> = nodes[position + 1..]
                    .iter()
                    .take_while(|&&node| index[node].parent == Some(item))
                    .map(|&node| leaf(resolver, reach, layout, node))
                    .collect();
                let syntax: syn::ItemUse =
                    syn::parse2(to_stream(&index[item].tokens)).expect("it parsed before");
                if leaves
                    .iter()
                    .any(|leaf| !leaf.kept || leaf.new_start.is_some())
                {
                    match render(&syntax.tree, &mut leaves, true) {
                        Some(tree) => edits.replace(
                            syntax.use_token.span.byte_range().start..place.end,
                            format!("use {tree};"),
                        ),
                        None => edits.remove(place),
                    }
                }
            }
            _ => {}
        }
    }
}

fn leaf(resolver: &mut Resolver, reach: &Reach, layout: &Layout, node: NodeId) -> Leaf {
    let index = resolver.index;
    let kept = reach.is_live(node) && !is_of_a_proc_macro(resolver, layout, node);
    let Kind::Import(path) = &index[node].kind else {
        unreachable!("a `use` item holds imports")
    };
    let first = path.segments.first().cloned().unwrap_or_default();
    let (scope, krate) = (index[node].scope, index.crate_of(node));
    let new_start = match &*first {
        _ if !kept => None,
        "crate" if krate != SOLUTION => layout.path_to(Extern::Crate(krate)),
        _ => (resolver
            .crate_named_by(node)
            .and_then(|external| layout.path_to(external)))
        .filter(|new| path.is_global() || !is_in_scope(index, scope, &first, new)),
    };
    Leaf { kept, new_start }
}

/// Such an import has nothing left to name. Using the macro is refused elsewhere.
fn is_of_a_proc_macro(resolver: &mut Resolver, layout: &Layout, import: NodeId) -> bool {
    let found = Namespace::ALL
        .iter()
        .flat_map(|&namespace| resolver.resolve_import(import, namespace));
    let node = |found: Found| match found.target {
        Target::Node(node) | Target::ProcMacro(node) => Some(node),
        _ => None,
    };
    let targets: Vec<_> = found.filter_map(node).collect();
    let is_left_out = |&node| {
        layout
            .path_to(Extern::Crate(resolver.index.crate_of(node)))
            .is_none()
    };
    !targets.is_empty() && targets.iter().all(is_left_out)
}

/// Whether `name` means `path` in this module of the bundle without any import.
fn is_in_scope(index: &Index, module: ScopeId, name: &str, path: &str) -> bool {
    path.strip_prefix("::") == Some(name)
        || module == index[SOLUTION].root && path.strip_prefix("crate::") == Some(name)
}

/// The kept part of a tree. `at_start` says that no path segment comes before it.
fn render(tree: &UseTree, leaves: &mut VecDeque<Leaf>, at_start: bool) -> Option<String> {
    let count = leaf_count(tree);
    let new_start = leaves
        .iter()
        .take(count)
        .find_map(|leaf| leaf.new_start.clone())
        .filter(|_| at_start);
    let (name, alias) = match tree {
        UseTree::Path(step) => {
            let mut rest = step.tree.clone();
            if new_start.is_some() {
                name_self(&mut rest, &step.ident);
            }
            let rest = render(&rest, leaves, false)?;
            return Some(format!(
                "{}::{rest}",
                new_start.unwrap_or_else(|| escaped(&step.ident))
            ));
        }
        UseTree::Group(group) => {
            let mut parts: Vec<_> = group
                .items
                .iter()
                .filter_map(|tree| render(tree, leaves, at_start))
                .collect();
            return match &parts[..] {
                [] => None,
                [only] if only.split(' ').next() != Some("self") => parts.pop(),
                _ => Some(format!("{{{}}}", parts.join(", "))),
            };
        }
        UseTree::Glob(_) => ("*".into(), None),
        UseTree::Name(leaf) => (
            escaped(&leaf.ident),
            new_start.is_some().then_some(&leaf.ident),
        ),
        UseTree::Rename(leaf) => (escaped(&leaf.ident), Some(&leaf.rename)),
    };
    let path = new_start.unwrap_or(name);
    leaves.pop_front()?.kept.then(|| {
        alias.map_or(path.clone(), |alias| {
            format!("{path} as {}", escaped(alias))
        })
    })
}

/// In `name::{self}`, `self` would take the name of the crate's new module.
fn name_self(tree: &mut UseTree, name: &syn::Ident) {
    match tree {
        UseTree::Group(group) => group
            .items
            .iter_mut()
            .for_each(|tree| name_self(tree, name)),
        UseTree::Name(leaf) if leaf.ident == "self" => *tree = syn::parse_quote!(self as #name),
        _ => {}
    }
}

fn leaf_count(tree: &UseTree) -> usize {
    match tree {
        UseTree::Path(step) => leaf_count(&step.tree),
        UseTree::Group(group) => group.items.iter().map(leaf_count).sum(),
        _ => 1,
    }
}

/// Imports the crates and macros that a module used without an import. Unlike respelling each
/// use, this also serves code inside macros, and cannot touch a variable of the same name.
pub fn add_implicit_imports(
    index: &Index,
    reach: &Reach,
    layout: &Layout,
    krate: CrateId,
    edits: &mut Edits,
) {
    for implicit in &reach.implicit_imports {
        let (module, import) = (implicit.module, spelled_out(implicit, index, reach, layout));
        // A module that a macro makes may be written in the text of the macro's crate.
        let start_of_text = index[krate].source.tokens.first().map(|token| token.span);
        let end = match index[module].closing_brace {
            Some(brace) => start_of_text
                .and_then(|start| start.join(brace))
                .map(|_| brace.byte_range().start),
            None => (index[module].krate == krate).then_some(edits.text().len()),
        };
        if let (Some(import), Some(end)) = (import, end) {
            edits.insert(end, format!("\n{import}\n"));
        }
    }
}

/// `None` if the bundle needs no import for it.
fn spelled_out(
    implicit: &ImplicitImport,
    index: &Index,
    reach: &Reach,
    layout: &Layout,
) -> Option<String> {
    let ImplicitImport {
        module,
        name,
        origin,
    } = implicit;
    let krate = |external| {
        let path = layout
            .path_to(external)
            .filter(|path| !is_in_scope(index, *module, name, path))?;
        Some(if path.ends_with(&format!("::{name}")) {
            path
        } else {
            format!("{path} as {name}")
        })
    };
    match *origin {
        Origin::Crate(external) => {
            let bound = ImplicitImport {
                origin: Origin::BoundCrate(external),
                ..implicit.clone()
            };
            let path = krate(external)?;
            (!reach.implicit_imports.contains(&bound)).then(|| format!("use {path};"))
        }
        // A glob gives way to the macro's own import, and is public enough to be re-exported.
        Origin::BoundCrate(external) => Some(format!(
            "mod __{name} {{ pub use {}; }} pub use self::__{name}::*;",
            krate(external)?
        )),
        Origin::MacroOf(owner) => Some(format!(
            "use {}::{};",
            layout.path_to(Extern::Crate(owner))?,
            escaped(name)
        )),
        Origin::Prelude2021(home) => {
            let had_it = index.graph[index[*module].krate].edition() >= Edition::E2021;
            // The lints that carry the author's older code forward run in its edition.
            let is_older =
                |id| index.graph[id].is_authors() && index.graph[id].edition() < Edition::E2021;
            let lacks_it = index.graph.edition < Edition::E2021 || index.graph.ids().any(is_older);
            (had_it && lacks_it).then(|| format!("use ::std::{home}::{name};"))
        }
    }
}
