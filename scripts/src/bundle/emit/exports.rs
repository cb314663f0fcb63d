//! `#[macro_export]` would put a macro at the root of the bundle, among the solution's names.
//! Instead the definition stays where it is, and its crate's module re-exports it.

use crate::bundle::analyze::{Kind, NodeId, Program, Reach};
use crate::bundle::load::graph::{CrateId, SOLUTION};
use crate::bundle::syntax::edits::Edits;
use crate::bundle::syntax::tokens::{attribute_at, range_of, word_at};

pub fn keep_macros_in_their_crate(
    program: &Program,
    reach: &Reach,
    krate: CrateId,
    edits: &mut Edits,
) {
    for id in program
        .nodes_in(krate)
        .into_iter()
        .filter(|&id| krate != SOLUTION && reach.is_live(id))
    {
        let node = &program[id];
        let (Kind::Macro(definition), Some(name)) = (&node.kind, &node.name) else {
            continue;
        };
        if !program[*definition].exported {
            continue;
        }
        let Some(place) = &node.place else {
            // Another macro writes this one, so it does land at the root.
            let lint = "macro_expanded_macro_exports_accessed_by_absolute_paths";
            edits.insert(
                edits.text().len(),
                format!("\n#[allow({lint})] pub(crate) use crate::{name};\n"),
            );
            continue;
        };
        for index in 0..node.tokens.len() {
            if let Some((attribute, length)) = attribute_at(&node.tokens, index)
                && word_at(attribute, 0) == "macro_export"
            {
                edits.replace(range_of(&node.tokens[index..index + length]), "");
            }
        }
        // In a module of its own, the import cannot also pick up a function of the same name.
        let wrapper = format!("__{}", name.trim_start_matches("r#"));
        let (mut path, mut conditions) = (format!("{wrapper}::{name}"), node.conditions.clone());
        edits.insert(
            place.start,
            format!("{conditions}#[macro_use] pub mod {wrapper} {{\n"),
        );
        edits.insert(place.end, format!("\npub(crate) use {name}; }}"));
        let modules = std::iter::successors(node.parent, |&module| program[module].parent);
        for module in modules.filter(|&module| module != program.root_node(krate)) {
            path = format!(
                "{}::{path}",
                program[module].name.as_deref().unwrap_or_default()
            );
            conditions += &program[module].conditions;
            if program[module].parent != Some(program.root_node(krate)) {
                open_up(program, module, edits);
            }
        }
        edits.insert(
            edits.text().len(),
            format!("\n{conditions}pub(crate) use self::{path};\n"),
        );
    }
}

fn open_up(program: &Program, module: NodeId, edits: &mut Edits) {
    let tokens = &program[module].tokens;
    let position = |word| tokens.iter().position(|token| token.word() == word);
    if let Some(keyword) = position("mod") {
        edits.replace(
            range_of(&tokens[position("pub").unwrap_or(keyword)..=keyword]),
            "pub mod",
        );
    }
}
