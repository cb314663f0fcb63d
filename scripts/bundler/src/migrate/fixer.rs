//! Turns the lints' findings into edits, or else into doubts.

use super::risks::has_other_calls;
use crate::compiler::{code_of, is_in_source};
use crate::emit::choice_around;
use crate::syntax::doubt::{Doubt, RESPELT, Trigger};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{lex, macro_arguments, range_of, walk};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;

/// The lints of code that compiles in both editions, and acts differently.
#[rustfmt::skip]
const CHANGES_OF_MEANING: &[&str] = &[
    "array_into_iter", "boxed_slice_into_iter", "if_let_rescope", "rust_2021_incompatible_closure_captures",
    "rust_2021_prelude_collisions", "rust_2024_prelude_collisions",
    "never_type_fallback_flowing_into_unsafe", "tail_expr_drop_order",
];

/// Acts on the findings in one part.
pub struct Fixer<'a> {
    /// All of the draft.
    pub code: &'a str,
    /// Where the part stands in `code`.
    pub range: Range<usize>,
    /// Our own library has no temporary with a destructor of the author's.
    pub is_ours: bool,
    pub is_forward: bool,
    pub edits: Edits<'a>,
    pub doubts: &'a mut BTreeSet<Doubt>,
}

impl Fixer<'_> {
    pub fn fix_all(&mut self, diagnostics: &[Diagnostic]) {
        let text = self.edits.text();
        let tokens = LazyCell::new(|| lex(text).unwrap_or_default());
        let mut carried = BTreeSet::new();
        for diagnostic in diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.level == DiagnosticLevel::Warning)
        {
            let lint = code_of(diagnostic);
            // An unsafe call in an `unsafe fn` stays legal, and a `static mut` is allowed at the root.
            if ["E0133", "static_mut_refs", ""].contains(&lint) {
                continue;
            }
            let Some(span) = diagnostic.spans.iter().find(|span| span.is_primary) else {
                continue;
            };
            let fix = self.fix_for(diagnostic, lint);
            for span in fix.into_iter().flatten() {
                let replacement = span.suggested_replacement.clone().unwrap_or_default();
                self.edits
                    .replace(self.place_of(span).unwrap_or_default(), replacement);
            }
            let Some(place) = self
                .place_of(span)
                .filter(|_| CHANGES_OF_MEANING.contains(&lint))
            else {
                continue;
            };
            let doubt = |reason: &str| Doubt::at(text, &tokens, place.clone(), reason);
            self.doubts.extend(match (fix, lint) {
                (Some(_), "array_into_iter" | "boxed_slice_into_iter") => {
                    let reason =
                        "it would have to change for one call of its macro, and not for the others";
                    has_other_calls(self.code, span, diagnostics).then(|| doubt(reason))
                }
                (Some(_), _) => None,
                (None, "if_let_rescope") => match choice_around(&tokens, place.start) {
                    // A macro may expand it twice.
                    Some(choice) if choice.is_carried || !carried.insert(place.start) => None,
                    Some(choice) => {
                        choice.carry(self.is_forward, &mut self.edits);
                        None
                    }
                    None => Some(doubt(&diagnostic.message)),
                },
                (None, "tail_expr_drop_order") if self.is_ours => None,
                (None, "rust_2021_incompatible_closure_captures" | "tail_expr_drop_order") => {
                    Some(doubt(&diagnostic.message).only_with(Trigger::Destructor))
                }
                (None, _) => Some(doubt(&diagnostic.message)),
            });
        }
    }

    /// `spellers` are the macros that hand their arguments to `stringify!`.
    pub fn doubt_respelling(&mut self, spellers: &BTreeSet<String>) {
        if self.edits.is_empty() || spellers.is_empty() {
            return;
        }
        let text = self.edits.text();
        let code = lex(text).unwrap_or_default();
        walk(&code, &mut |tokens, at| {
            if spellers.contains(tokens[at].word())
                && macro_arguments(tokens, at).is_some()
                && self.edits.touch(&tokens[at + 2].range())
            {
                let call = range_of(&tokens[at..at + 3]);
                self.doubts.insert(Doubt::at(text, &code, call, RESPELT));
            }
        });
    }

    fn fix_for<'d>(
        &self,
        diagnostic: &'d Diagnostic,
        lint: &str,
    ) -> Option<&'d Vec<DiagnosticSpan>> {
        let suits = |span: &DiagnosticSpan| {
            let is_sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
            match lint {
                _ if span.suggested_replacement.is_none() || self.place_of(span).is_none() => false,
                "if_let_rescope" | "rust_2024_incompatible_pat" => self.is_forward,
                // The sure suggestion keeps the old meaning, and the other gives the new one.
                "array_into_iter" | "boxed_slice_into_iter" => is_sure == self.is_forward,
                _ => is_sure && self.is_forward,
            }
        };
        let mut suggestions = diagnostic.children.iter().map(|child| &child.spans);
        suggestions.find(|spans| !spans.is_empty() && spans.iter().all(suits))
    }

    fn place_of(&self, span: &DiagnosticSpan) -> Option<Range<usize>> {
        let (start, end) = (span.byte_start as usize, span.byte_end as usize);
        (is_in_source(span) && self.range.contains(&start))
            .then(|| start - self.range.start..end - self.range.start)
    }
}
