//! Weighs what the lints report and cannot fix, and what they could not look at.

use crate::compiler::calls_behind;
use crate::syntax::tokens::{Token, contains_word, lex, macro_arguments, walk, word_before};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use std::collections::BTreeSet;
use std::ops::Range;

/// The calls of `into_iter` that may mean another thing from the `newer` edition on.
pub fn unchecked_places(code: &[Token], newer: Edition, only_in_macros: bool) -> Vec<Range<usize>> {
    let has_boxes = contains_word(code, "Box") || contains_word(code, "into_boxed_slice");
    let (mut places, mut macros) = (Vec::new(), Vec::new());
    walk(code, &mut |tokens, at| match tokens[at].word() {
        "macro_rules" => macros.extend(tokens.get(at + 3).map(Token::range)),
        "into_iter"
            if word_before(tokens, at, 1) == "." && (newer < Edition::E2024 || has_boxes) =>
        {
            places.push(tokens[at].range())
        }
        _ => {}
    });
    places.retain(|place| !only_in_macros || macros.iter().any(|it| it.contains(&place.start)));
    places
}

/// Whether `span` is in a macro that is also called where the lint found nothing.
pub fn has_other_calls(code: &str, span: &DiagnosticSpan, diagnostics: &[Diagnostic]) -> bool {
    let alike = diagnostics
        .iter()
        .flat_map(|diagnostic| &diagnostic.spans)
        .filter(|other| other.is_primary && other.byte_start == span.byte_start);
    let seen: Vec<_> = alike.flat_map(named_calls).collect();
    named_calls(span).any(|(name, _)| {
        let seen: BTreeSet<_> = seen.iter().filter(|(other, _)| *other == name).collect();
        let mut calls = 0;
        walk(&lex(code).unwrap_or_default(), &mut |tokens, at| {
            calls +=
                usize::from(tokens[at].word() == name && macro_arguments(tokens, at).is_some());
        });
        calls > seen.len()
    })
}

/// The calls whose expansion holds `span`: each macro's name, and the call's offset.
fn named_calls(span: &DiagnosticSpan) -> impl Iterator<Item = (&str, u32)> {
    calls_behind(span).map(|call| {
        let name = call.macro_decl_name.rsplit("::").next().unwrap_or_default();
        (name.trim_end_matches('!'), call.span.byte_start)
    })
}
