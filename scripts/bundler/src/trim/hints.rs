//! A last resort for other people's crates: what only serves an optimiser, a debug build or a reader.

use super::locals;
use crate::emit::Draft;
use crate::graph::{Graph, Role};
use crate::syntax::edits::Edits;
use crate::syntax::minify::minify;
use crate::syntax::tokens::{
    attribute_at, contains_word, lex, macro_arguments, range_of, starts_a_statement, walk, word_at,
    word_before,
};
use anyhow::Result;
use std::collections::BTreeSet;

/// Removes `#[inline]`, debug assertions, long visibilities and long names of variables. Within one
/// crate, rustc inlines without being asked.
pub fn remove_hints(draft: &mut Draft, graph: &Graph) -> Result<()> {
    let spaced = draft.spaced_macros.clone();
    for part in draft.parts_mut(graph, Role::ThirdParty) {
        part.text = locals::shortened(&without_hints(&part.text, &spaced)?)?;
    }
    Ok(())
}

fn without_hints(code: &str, spaced: &BTreeSet<String>) -> Result<String> {
    let mut edits = Edits::new(code);
    walk(&lex(code)?, &mut |tokens, at| {
        if let Some((attribute, length)) = attribute_at(tokens, at)
            && word_at(attribute, 0) == "inline"
            && !contains_word(attribute, "never")
        {
            edits.remove(range_of(&tokens[at..at + length]));
        } else if word_at(tokens, at).starts_with("debug_assert")
            && macro_arguments(tokens, at).is_some()
            && starts_a_statement(tokens, at)
            && word_at(tokens, at + 3) == ";"
        {
            edits.remove(range_of(&tokens[at..at + 4]));
        } else if let Some(restriction) = tokens[at].inside()
            && word_before(tokens, at, 1) == "pub"
            && word_at(restriction, 0) == "in"
            && ["fn", "unsafe", "const", "struct", "type"].contains(&word_at(tokens, at + 1))
        {
            // Should such a method come to shadow another, the list of functions shows it.
            edits.replace(range_of(restriction), "crate");
        }
    });
    Ok(minify(&edits.apply(), spaced)? + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_release_build_can_do_without_goes() {
        let code = "#[inline] pub(in crate::a) fn f() { debug_assert!(b); assert!(c); }
            #[inline(never)] fn g() { match d { _ => debug_assert!(e) } }";
        assert_eq!(
            without_hints(code, &[].into()).unwrap(),
            "pub(crate)fn f(){assert!(c);}#[inline(never)]fn g(){match d{_=>debug_assert!(e)}}\n"
        );
    }
}
