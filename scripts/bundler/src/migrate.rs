//! Carries code into the bundle's edition with rustc's own lints, as `cargo fix --edition` does.
//! Some differences need types to be seen: what `array.into_iter()` yields, what a closure
//! captures, when `if let` drops its temporaries. What has no fix becomes a doubt.

use crate::compiler::{Compiler, is_error};
use crate::emit::{Draft, Part};
use crate::graph::{CrateId, Graph};
use crate::syntax::doubt::Doubt;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{lex, macro_arguments, walk};
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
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
    "rust_2021_incompatible_closure_captures", "rust_2021_incompatible_or_patterns",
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
        let mut own = draft
            .parts
            .iter()
            .filter(|part| graph[part.krate].is_authors());
        let has_destructors = own.any(|part| part.contains(&["Drop", "for"]));
        let (code, mut start) = (draft.code(), 0);
        for part in &mut draft.parts {
            let range = start..start + part.text.len();
            start = range.end;
            if !crosses(part) {
                continue;
            }
            if let Some(failure) = failure.as_ref().filter(|_| graph[part.krate].is_authors()) {
                part.doubts.insert(Doubt {
                    item: None,
                    code: format!("edition {}", graph[part.krate].edition()),
                    reason: format!(
                        "rustc could not check all of it for edition {} ({failure})",
                        graph.edition
                    ),
                });
            }
            let mut fixer = Fixer {
                code: &code,
                range,
                is_forward,
                has_destructors: has_destructors || graph[part.krate].is_authors(),
                edits: Edits::new(&part.text),
                doubts: &mut part.doubts,
            };
            fixer.fix_all(&diagnostics);
            part.text = fixer.edits.apply();
        }
    }
    Ok(())
}

/// The lints' findings, and the error that has hidden some of them, if one has.
fn diagnose(
    draft: &Draft,
    graph: &Graph,
    compiler: &Compiler,
    step: Step,
    crosses: &dyn Fn(&Part) -> bool,
) -> Result<(Vec<Diagnostic>, Option<String>)> {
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
            Some(error) => failure.get_or_insert(error.message.clone()),
            None => break,
        };
    }
    Ok((diagnostics, failure))
}

/// Acts on the findings in one part.
struct Fixer<'a> {
    code: &'a str,
    /// Where the part stands in `code`.
    range: Range<usize>,
    is_forward: bool,
    /// Whether the part is the author's, or may be handed a value whose drop they can observe.
    has_destructors: bool,
    edits: Edits<'a>,
    doubts: &'a mut BTreeSet<Doubt>,
}

impl Fixer<'_> {
    fn fix_all(&mut self, diagnostics: &[Diagnostic]) {
        let text = self.edits.text();
        let tokens = LazyCell::new(|| lex(text).unwrap_or_default());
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
            let reason = match fix {
                // It fires on most generic code, yet only a destructor can tell.
                _ if lint == "tail_expr_drop_order" && !self.has_destructors => continue,
                _ if !CHANGES_OF_MEANING.contains(&lint) => continue,
                None => diagnostic.message.clone(),
                Some(_) if self.has_other_calls(span, diagnostics) => {
                    "it was adapted to one call of its macro, and may not suit the others".into()
                }
                Some(_) => continue,
            };
            if let Some(place) = self.place_of(span) {
                self.doubts.insert(Doubt::at(text, &tokens, place, reason));
            }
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

    /// Whether `span` is in a macro that is also called where the lint found nothing.
    fn has_other_calls(&self, span: &DiagnosticSpan, diagnostics: &[Diagnostic]) -> bool {
        let alike = diagnostics
            .iter()
            .flat_map(|diagnostic| &diagnostic.spans)
            .filter(|other| other.is_primary && other.byte_start == span.byte_start);
        let seen: Vec<_> = alike.flat_map(calls_behind).collect();
        calls_behind(span).any(|(name, _)| {
            let seen: BTreeSet<_> = seen.iter().filter(|(other, _)| *other == name).collect();
            let mut calls = 0;
            walk(&lex(self.code).unwrap_or_default(), &mut |tokens, at| {
                calls +=
                    usize::from(tokens[at].word() == name && macro_arguments(tokens, at).is_some());
            });
            calls > seen.len()
        })
    }

    fn place_of(&self, span: &DiagnosticSpan) -> Option<Range<usize>> {
        let (start, end) = (span.byte_start as usize, span.byte_end as usize);
        (span.file_name.ends_with("main.rs") && self.range.contains(&start))
            .then(|| start - self.range.start..end - self.range.start)
    }
}

/// The calls whose expansion holds `span`: each macro's name, and the call's offset.
fn calls_behind(span: &DiagnosticSpan) -> impl Iterator<Item = (&str, u32)> {
    let calls = std::iter::successors(span.expansion.as_ref(), |call| call.span.expansion.as_ref());
    calls.map(|call| {
        let name = call.macro_decl_name.rsplit("::").next().unwrap_or_default();
        (name.trim_end_matches('!'), call.span.byte_start)
    })
}
