//! Carries code into the bundle's edition with rustc's own lints, as `cargo fix --edition` does.
//! Some differences need types to be seen: what `array.into_iter()` yields, what a closure
//! captures, when `if let` drops its temporaries. What has no fix becomes a doubt.

mod risks;

use crate::compiler::{Compiler, is_error};
use crate::emit::{Draft, Part, choice_around};
use crate::graph::{CrateId, Graph};
use crate::syntax::doubt::{Doubt, Item, Trigger};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::lex;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use risks::{has_other_calls, trigger_of, unchecked_places};
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::{Deref, Range};

/// Two editions that follow each other. The lints run in the older, whichever way the code goes.
#[derive(Clone, Copy)]
struct Step {
    older: Edition,
    newer: Edition,
}

#[rustfmt::skip]
const STEPS: [Step; 2] = [
    Step { older: Edition::E2018, newer: Edition::E2021 },
    Step { older: Edition::E2021, newer: Edition::E2024 },
];

/// The lints of code that compiles in both editions, and acts differently.
#[rustfmt::skip]
const CHANGES_OF_MEANING: &[&str] = &[
    "array_into_iter", "boxed_slice_into_iter", "if_let_rescope", "tail_expr_drop_order",
    "rust_2021_incompatible_closure_captures",
    "rust_2021_prelude_collisions", "rust_2024_prelude_collisions",
    "never_type_fallback_flowing_into_unsafe",
];

/// Migrates the parts of the `wanted` crates. The compiler is not touched unless one needs it.
pub fn migrate(
    draft: &mut Draft,
    graph: &Graph,
    compiler: &impl Deref<Target = Compiler>,
    wanted: impl Fn(CrateId) -> bool,
) -> Result<()> {
    for step in STEPS {
        let is_forward = graph.edition >= step.newer;
        let crosses = |part: &Part| {
            wanted(part.krate) && (graph[part.krate].edition() < step.newer) == is_forward
        };
        if !draft.parts.iter().any(crosses) {
            continue;
        }
        let (diagnostics, failure) = diagnose(draft, graph, compiler, step, &crosses)?;
        let authors = draft
            .placed_parts()
            .filter(|(_, part)| graph[part.krate].is_written_by_author());
        let authors = Vec::from_iter(authors.map(|(range, _)| range));
        let (code, mut start) = (draft.code(), 0);
        for part in &mut draft.parts {
            let range = start..start + part.text.len();
            start = range.end;
            if !crosses(part) {
                continue;
            }
            if let Some(failure) = failure.as_ref().filter(|_| graph[part.krate].is_authors()) {
                let reason = format!(
                    "rustc could not check this for edition {} ({}); move its crate to that edition",
                    graph.edition, failure.message
                );
                let tokens = lex(&part.text)?;
                let risks =
                    unchecked_places(&tokens, step.newer, failure.hides_only_macros).into_iter();
                let doubts = risks.map(|place| Doubt::at(&part.text, &tokens, place, &reason));
                part.doubts.extend(doubts);
                // Any closure or block may then drop its values at another time.
                if !failure.hides_only_macros || step.newer < Edition::E2024 {
                    let edition = format!("edition {}", graph[part.krate].edition());
                    let doubt = Doubt::new(Item::None, &edition, reason);
                    part.doubts.insert(doubt.only_with(Trigger::Destructor));
                }
            }
            let mut fixer = Fixer {
                code: &code,
                range,
                authors: &authors,
                is_forward,
                edits: Edits::new(&part.text),
                doubts: &mut part.doubts,
            };
            fixer.fix_all(&diagnostics);
            part.text = fixer.edits.apply();
        }
    }
    Ok(())
}

/// An error that has kept the lints from some code.
struct Failure {
    message: String,
    hides_only_macros: bool,
}

/// The lints' findings, and the error that has hidden some of them, if one has.
fn diagnose(
    draft: &Draft,
    graph: &Graph,
    compiler: &Compiler,
    step: Step,
    crosses: &dyn Fn(&Part) -> bool,
) -> Result<(Vec<Diagnostic>, Option<Failure>)> {
    let crossing = || draft.parts.iter().filter(|part| crosses(part));
    let own: BTreeSet<_> = crossing().map(|part| part.krate).collect();
    // A macro is seen only where it expands.
    let callers = crossing().flat_map(|part| &part.callers);
    let mut choices = vec![callers.chain(&own).copied().collect(), own];
    choices.dedup();
    let lint = format!("--force-warn=rust-{}-compatibility", step.newer);
    let (mut diagnostics, mut failure) = (Vec::new(), None);
    for users in choices {
        // Newer code may not compile in the older edition, and then no lint runs. So whatever is
        // not needed is blanked out, which keeps the offsets.
        let shown = |part: &Part| {
            if users.iter().any(|&user| graph.sees(user, part.krate)) {
                part.text.clone()
            } else {
                " ".repeat(part.text.len())
            }
        };
        let code: String = draft.parts.iter().map(shown).collect();
        diagnostics = compiler.diagnose(&code, step.older, &["--crate-type=lib", &lint])?;
        match diagnostics.iter().find(|diagnostic| is_error(diagnostic)) {
            Some(error) => {
                let message = error.message.clone();
                failure = Some(Failure {
                    message,
                    hides_only_macros: false,
                });
            }
            None => {
                failure
                    .iter_mut()
                    .for_each(|it| it.hides_only_macros = true);
                break;
            }
        }
    }
    Ok((diagnostics, failure))
}

/// Acts on the findings in one part.
struct Fixer<'a> {
    code: &'a str,
    /// Where the part stands in `code`.
    range: Range<usize>,
    /// And where the author's own parts do.
    authors: &'a [Range<usize>],
    is_forward: bool,
    edits: Edits<'a>,
    doubts: &'a mut BTreeSet<Doubt>,
}

impl Fixer<'_> {
    fn fix_all(&mut self, diagnostics: &[Diagnostic]) {
        let text = self.edits.text();
        let tokens = LazyCell::new(|| lex(text).unwrap_or_default());
        let mut carried = BTreeSet::new();
        for diagnostic in diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.level == DiagnosticLevel::Warning)
        {
            let lint = diagnostic.code.as_ref().map_or("", |code| &code.code);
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
                (None, "tail_expr_drop_order") => {
                    Some(doubt(&diagnostic.message).only_with(trigger_of(diagnostic, self.authors)))
                }
                (None, "rust_2021_incompatible_closure_captures") => {
                    Some(doubt(&diagnostic.message).only_with(Trigger::Destructor))
                }
                (None, _) => Some(doubt(&diagnostic.message)),
            });
        }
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
        (span.file_name.ends_with("main.rs") && self.range.contains(&start))
            .then(|| start - self.range.start..end - self.range.start)
    }
}
