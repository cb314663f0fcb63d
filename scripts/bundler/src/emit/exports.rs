//! `#[macro_export]` would put a macro at the root of the bundle, among the solution's names.
//! Instead the definition stays where it is, and its crate's module re-exports it.

use crate::graph::{CrateId, SOLUTION};
use crate::index::{Index, Kind, NodeId};
use crate::reach::Reach;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Token, attribute_at, escaped, range_of, word_at};

pub fn keep_macros_in_their_crate(index: &Index, reach: &Reach, krate: CrateId, edits: &mut Edits) {
    for id in index.nodes_in(krate) {
        let node = &index[id];
        let (Kind::Macro(definition), Some(name)) = (&node.kind, node.name.as_ref().map(escaped))
        else {
            continue;
        };
        if krate == SOLUTION || !reach.is_live(id) || !index[*definition].exported {
            continue;
        }
        // If another macro writes this one, the text to change is in that macro's body.
        let bang = node.tokens.iter().find(|token| token.word() == "!");
        let body = node.tokens.iter().rfind(|token| token.inside().is_some());
        let is_here = |token: &&Token| {
            token
                .span
                .join(index[krate].source.tokens[0].span)
                .is_some()
        };
        let (Some(bang), Some(body)) = (bang.filter(is_here), body.filter(is_here)) else {
            continue;
        };
        for at in 0..node.tokens.len() {
            if let Some((attribute, length)) = attribute_at(&node.tokens, at)
                && word_at(attribute, 0) == "macro_export"
            {
                edits.replace(range_of(&node.tokens[at..at + length]), "");
            }
        }
        let (mut path, mut conditions) = (name.to_string(), conditions_of(index, id));
        if let Some(place) = &node.place {
            // In a module of its own, the import cannot also pick up a function of the same name.
            let wrapper = format!("__{}", name.trim_start_matches("r#"));
            edits.wrap(
                place.clone(),
                format!("{conditions}#[macro_use] pub mod {wrapper} {{\n"),
                format!("\npub(crate) use {name}; }}"),
            );
            path = format!("{wrapper}::{name}");
        } else {
            let written_name = &edits.text()[bang.range().end..body.range().start];
            edits.insert(
                range_of(&node.tokens[node.tokens.len() - 1..]).end,
                format!(" {conditions}pub(crate) use {written_name};"),
            );
            if node.scope == index[krate].root {
                continue;
            }
        }
        let modules = std::iter::successors(node.parent, |&module| index[module].parent);
        for module in modules.filter(|&module| {
            module != index.root_node(krate) && matches!(index[module].kind, Kind::Module(_))
        }) {
            path = format!(
                "{}::{path}",
                escaped(index[module].name.as_deref().unwrap_or_default())
            );
            conditions += &conditions_of(index, module);
            if index[module].parent != Some(index.root_node(krate)) && index[module].place.is_some()
            {
                open_up(index, module, edits);
            }
        }
        edits.insert(
            edits.text().len(),
            format!("\n{conditions}pub(crate) use self::{path};\n"),
        );
    }
}

fn conditions_of(index: &Index, node: NodeId) -> String {
    let conditions = index[node].conditions.iter();
    conditions
        .map(|predicate| format!("#[cfg({predicate})] "))
        .collect()
}

fn open_up(index: &Index, module: NodeId, edits: &mut Edits) {
    let tokens = &index[module].tokens;
    let position = |word| tokens.iter().position(|token| token.word() == word);
    if let Some(keyword) = position("mod") {
        edits.replace(
            range_of(&tokens[position("pub").unwrap_or(keyword)..=keyword]),
            "pub mod",
        );
    }
}
