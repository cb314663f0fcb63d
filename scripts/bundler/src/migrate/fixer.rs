//! Turns the lints' findings into edits, or else into doubts.

use super::drops::{self, Value, Witness};
use super::operands::Operands;
use super::risks::has_other_calls;
use crate::compiler::{code_of, is_in_source};
use crate::emit::choice_around;
use crate::syntax::blocks::ending;
use crate::syntax::doubt::{Doubt, Item, RESPELT, Trigger};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Token, contains_word, lex, macro_arguments, range_of, walk};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;

/// The lints of code that compiles in both editions, and acts differently.
#[rustfmt::skip]
const CHANGES_OF_MEANING: &[&str] = &[
    "array_into_iter", "boxed_slice_into_iter", "if_let_rescope", "rust_2021_incompatible_closure_captures",
    "rust_2021_prelude_collisions", "rust_2024_prelude_collisions",
    "never_type_fallback_flowing_into_unsafe",
];

/// Acts on the findings in one part.
pub struct Fixer<'a> {
    /// All of the draft.
    pub code: &'a str,
    /// Those of `code`, on the step between 2021 and 2024, and none otherwise.
    pub tokens: &'a [Token],
    /// Where the part stands in `code`.
    pub range: Range<usize>,
    pub operands: &'a Operands,
    pub witness: &'a Witness,
    pub is_forward: bool,
    pub edits: Edits<'a>,
    pub doubts: &'a mut BTreeSet<Doubt>,
}

impl Fixer<'_> {
    pub fn fix_all(&mut self, diagnostics: &[Diagnostic]) {
        let text = self.edits.text();
        let tokens = LazyCell::new(|| lex(text).unwrap_or_default());
        let (mut carried, mut holding) = (BTreeSet::new(), BTreeSet::new());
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
            if lint == "tail_expr_drop_order" {
                let mut values = Value::all_of(diagnostic);
                values.retain(|it| !it.is_probe() || self.operands.goes_on(it.span));
                if !self.is_forward && values.iter().any(Value::is_probe) {
                    let probes = values.iter().filter(|it| it.is_probe());
                    holding.extend(probes.map(|it| it.span.byte_start as usize));
                    values.retain(|it| !it.is_of_the_statement());
                }
                self.doubts
                    .extend(self.doubt_of_order(diagnostic, span, &values));
                continue;
            }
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
                (None, "rust_2021_incompatible_closure_captures") => {
                    Some(doubt(&diagnostic.message).only_with(Trigger::Destructor))
                }
                (None, _) => Some(doubt(&diagnostic.message)),
            });
        }
        self.carry_blocks(&holding);
    }

    /// `holding` has the offsets of those in which the lint has found a temporary to drop.
    fn carry_blocks(&mut self, holding: &BTreeSet<usize>) {
        let blocks = self.operands.blocks.iter();
        for block in blocks.filter(|it| self.range.contains(&it.start)) {
            let is_counted = self.witness.counts_owners_at(block.start);
            if !self.is_forward && (is_counted || holding.contains(&block.start)) {
                // A match arm drops its temporaries in every edition. No syntax makes them live longer.
                let own = block.start - self.range.start..block.end - self.range.start;
                self.edits.wrap(own, "match () { () => { ", " } }");
            } else if is_counted
                && let Ok(code) = lex(&self.code[block.clone()])
                && ["clone", "Rc", "Arc"]
                    .iter()
                    .any(|it| contains_word(ending(&code), it))
            {
                self.doubts.insert(Doubt::at(
                    self.code,
                    self.tokens,
                    block.clone(),
                    drops::ADVICE,
                ));
            }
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

    /// The temporary and the block may stand in different crates, since either can be in a macro.
    fn doubt_of_order(
        &self,
        finding: &Diagnostic,
        temporary: &DiagnosticSpan,
        values: &[Value],
    ) -> Option<Doubt> {
        values.iter().find_map(|it| self.place_of(it.span))?;
        let trigger = self.witness.trigger_of(finding, values)?;
        let item = drops::item_of(self.tokens, temporary);
        let quote = self
            .code
            .get(temporary.byte_start as usize..temporary.byte_end as usize);
        (item != Item::None || trigger != Trigger::GenericDestructor)
            .then(|| Doubt::new(item, quote.unwrap_or_default(), drops::ADVICE).only_with(trigger))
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
