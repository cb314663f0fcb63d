//! The fifth stage: writes the reachable code out, each inlined crate as a module of the solution.

mod attributes;
mod editions;
mod exports;
mod imports;
mod layout;
mod minify;
mod notices;
mod prune;
mod respell;

use super::index::Index;
use super::load::graph::{CrateId, Role, SOLUTION};
use super::reach::Reach;
use super::resolve::{Memo, Resolver};
use super::syntax::edits::Edits;
use super::syntax::tokens::{lex, walk, word_at};
use anyhow::{Result, ensure};
use cargo_metadata::Edition;
use layout::Layout;

/// One stretch of a bundle.
pub struct Part {
    /// `None` for the licence notices.
    pub krate: Option<CrateId>,
    pub text: String,
}

const BANNER: &str =
    "\n// Below: the library code that this solution uses, inlined by ojkit's `judge bundle`.\n";

pub fn emit(
    index: &Index,
    reach: &Reach,
    edition: Edition,
    minify_library: bool,
) -> Result<Vec<Part>> {
    let mut memo = Memo::default();
    let resolver = &mut Resolver::new(index, &mut memo);
    let layout = Layout::new(resolver, reach);
    let (mut own, mut foreign) = (Vec::new(), Vec::new());
    for (&id, name) in &layout.modules {
        let code = rewrite(resolver, reach, &layout, id, edition)?;
        let is_own = index.graph[id].role == Role::Library;
        let text = if is_own && !minify_library {
            format!(
                "\n#[allow(warnings)]\npub mod {name} {{\n{}\n}}\n",
                code.trim()
            )
        } else {
            format!(
                "#[allow(warnings)]pub mod {name}{{{}}}\n",
                minify::minify(&code)?
            )
        };
        if is_own { &mut own } else { &mut foreign }.push(Part {
            krate: Some(id),
            text,
        });
    }
    if let Some(first) = own.first_mut() {
        first.text.insert_str(0, BANNER);
    }
    let third_party: Vec<_> = foreign
        .iter()
        .filter_map(|part| part.krate)
        .map(|id| &index.graph[id].package)
        .collect();
    let notices = (!third_party.is_empty()).then(|| Part {
        krate: None,
        text: notices::notices(&third_party),
    });
    let crates = own.into_iter().chain(notices).chain(foreign);

    let solution = rewrite(resolver, reach, &layout, SOLUTION, edition)?;
    let solution = attributes::for_root(index, &layout, edition) + solution.trim_end() + "\n";
    // The solution's macros are in scope in all that follows them. If one would capture a call
    // in a crate, the crates must come first.
    let own_macros = &index[SOLUTION].textual_macros;
    let captures = reach
        .macros_called_by_crates
        .iter()
        .any(|name| own_macros.contains_key(name));
    let (before, after) = solution.split_at(if captures {
        attributes::end_of_inner(&solution)?
    } else {
        solution.len()
    });
    let part = |text: &str| Part {
        krate: Some(SOLUTION),
        text: text.into(),
    };
    Ok([part(before)]
        .into_iter()
        .chain(crates)
        .chain([part(after)])
        .collect())
}

fn rewrite(
    resolver: &mut Resolver,
    reach: &Reach,
    layout: &Layout,
    id: CrateId,
    edition: Edition,
) -> Result<String> {
    let index = resolver.index;
    let tokens = &index[id].source.tokens;
    let mut edits = Edits::new(&index[id].source.text);
    prune::remove_unreachable(index, reach, id, &mut edits);
    imports::rewrite_uses(resolver, reach, layout, id, &mut edits);
    imports::add_implicit_imports(index, reach, layout, id, &mut edits);
    exports::keep_macros_in_their_crate(index, reach, id, &mut edits);
    respell::respell(index, reach, layout, id, &mut edits)?;
    attributes::adapt(tokens, index.graph[id].role, &mut edits);
    editions::upgrade(tokens, index.graph[id].edition(), edition, &mut edits);
    let code = edits.apply();
    let krate = &index.graph[id];
    ensure!(
        krate.features.is_empty() || !tests_a_captured_feature(&code)?,
        "{} tests a cargo feature whose name is a macro's argument, which cannot be inlined",
        krate.label()
    );
    Ok(code)
}

fn tests_a_captured_feature(code: &str) -> Result<bool> {
    let mut found = false;
    // Most crates need no second lexing.
    if code.contains("feature") {
        walk(&lex(code)?, &mut |tokens, at| {
            found |= [0, 1, 2].map(|step| word_at(tokens, at + step)) == ["feature", "=", "$"];
        });
    }
    Ok(found)
}
