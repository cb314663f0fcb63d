//! Writes the reachable code out, each inlined crate as a module of the solution.

mod attributes;
mod editions;
mod exports;
mod imports;
mod layout;
mod minify;
mod notices;
mod prune;
mod respell;

use super::analyze::{Program, Reach};
use super::load::graph::{CrateId, Role, SOLUTION};
use super::syntax::edits::Edits;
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
    program: &mut Program,
    reach: &Reach,
    edition: Edition,
    minify_library: bool,
) -> Result<Vec<Part>> {
    let layout = Layout::new(program, reach);
    let (mut own, mut foreign) = (Vec::new(), Vec::new());
    for (&id, name) in &layout.modules {
        let code = rewrite(program, reach, &layout, id, edition)?;
        let is_own = program.graph[id].role == Role::Library;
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
        .map(|id| &program.graph[id].package)
        .collect();
    let notices = (!third_party.is_empty()).then(|| Part {
        krate: None,
        text: notices::notices(&third_party),
    });
    let crates = own.into_iter().chain(notices).chain(foreign);

    let solution = rewrite(program, reach, &layout, SOLUTION, edition)?;
    let solution = attributes::for_root(program, &layout, edition) + solution.trim_end() + "\n";
    // The solution's macros are in scope in all that follows them. If one would capture a call
    // in a crate, the crates must come first.
    let own_macros = &program.crates[&SOLUTION].textual_macros;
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
    program: &mut Program,
    reach: &Reach,
    layout: &Layout,
    id: CrateId,
    edition: Edition,
) -> Result<String> {
    let (text, tokens) = (
        program.crates[&id].text.clone(),
        program.crates[&id].tokens.clone(),
    );
    let mut edits = Edits::new(&text);
    prune::remove_unreachable(program, reach, id, &mut edits);
    imports::rewrite_uses(program, reach, layout, id, &mut edits);
    imports::add_prelude_imports(program, reach, layout, id, &mut edits);
    exports::keep_macros_in_their_crate(program, reach, id, &mut edits);
    respell::respell(program, reach, layout, id, &mut edits)?;
    attributes::adapt(&tokens, program.graph[id].role, &mut edits);
    editions::upgrade(&tokens, program.graph[id].edition(), edition, &mut edits);
    let code = edits.apply();
    let krate = &program.graph[id];
    ensure!(
        krate.features.is_empty()
            || !["feature = $", "feature=$"]
                .iter()
                .any(|test| code.contains(test)),
        "{} tests a cargo feature whose name is a macro's argument, which cannot be inlined",
        krate.label()
    );
    Ok(code)
}
