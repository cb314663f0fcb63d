//! Carries code into a later edition with rustc's own suggestions, as `cargo fix --edition` does.
//! Some differences need types to be seen: what `array.into_iter()` yields, what a closure
//! captures, when `if let` drops its temporaries.

use super::compiler::Compiler;
use super::emit::Part;
use super::joined;
use super::load::graph::{Crate, Graph};
use super::syntax::edits::Edits;
use crate::report::warn;
use crate::scratch;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeSet;
use std::ops::Range;

/// Migrates the parts of the `wanted` crates, and says whether that changed any.
pub fn migrate(
    parts: &mut [Part],
    graph: &Graph,
    compiler: &Compiler,
    wanted: impl Fn(&Crate) -> bool,
) -> Result<bool> {
    let before = joined(parts);
    for (from, to) in [
        (Edition::E2018, Edition::E2021),
        (Edition::E2021, Edition::E2024),
    ] {
        let crate_of = |part: &Part| {
            part.krate
                .map(|id| &graph[id])
                .filter(|krate| krate.edition() <= from && wanted(krate))
        };
        if to > compiler.edition || !parts.iter().any(|part| crate_of(part).is_some()) {
            continue;
        }
        // Newer code may not compile in the old edition, and then no lint runs. So whatever
        // the old crates do not depend on is blanked out, which keeps the offsets.
        let old: Vec<_> = parts
            .iter()
            .filter(|part| crate_of(part).is_some())
            .filter_map(|part| part.krate)
            .collect();
        let is_needed = |part: &Part| {
            part.krate
                .is_some_and(|id| old.iter().any(|&user| graph.sees(user, id)))
        };
        let source: String = parts
            .iter()
            .map(|part| {
                if is_needed(part) {
                    part.text.clone()
                } else {
                    " ".repeat(part.text.len())
                }
            })
            .collect();
        let diagnostics = diagnose(compiler, &source, from, to)?;
        let error = diagnostics
            .iter()
            .find(|diagnostic| diagnostic.level == DiagnosticLevel::Error);
        let mut start = 0;
        for part in parts.iter_mut() {
            let range = start..start + part.text.len();
            start = range.end;
            if let Some(krate) = crate_of(part) {
                let mut doubts = BTreeSet::from_iter(
                    error.map(|error| format!("rustc could not check it ({})", error.message)),
                );
                part.text = apply(&part.text, range, &diagnostics, &mut doubts);
                for doubt in doubts.iter().filter(|_| krate.is_authors()) {
                    warn(format!(
                        "{} may act differently in edition {to}: {doubt}",
                        krate.label()
                    ));
                }
            }
        }
    }
    Ok(joined(parts) != before)
}

fn diagnose(
    compiler: &Compiler,
    source: &str,
    from: Edition,
    to: Edition,
) -> Result<Vec<Diagnostic>> {
    let folder = scratch::folder()?;
    let output = compiler.run(source, from, |command| {
        command
            .args([
                "--emit=metadata",
                "--crate-type=lib",
                "--error-format=json",
                "-Awarnings",
                "--out-dir",
            ])
            .arg(folder.path());
        command.arg(format!("--force-warn=rust-{to}-compatibility"));
    })?;
    let messages = String::from_utf8_lossy(&output.stderr);
    Ok(messages
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .collect())
}

/// Applies the fixes that lie within `range` of the bundle, which is where `text` stands.
fn apply(
    text: &str,
    range: Range<usize>,
    diagnostics: &[Diagnostic],
    doubts: &mut BTreeSet<String>,
) -> String {
    let within = |span: &DiagnosticSpan| {
        span.file_name.ends_with("main.rs") && range.contains(&(span.byte_start as usize))
    };
    let mut edits = Edits::new(text);
    for diagnostic in diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.level == DiagnosticLevel::Warning)
    {
        let lint = diagnostic.code.as_ref().map_or("", |code| &code.code);
        // These are about style in the new edition, or allowed at the root.
        if ["unsafe_op_in_unsafe_fn", "static_mut_refs", ""].contains(&lint) {
            continue;
        }
        let is_fix = |span: &DiagnosticSpan| {
            let sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
            within(span)
                && span.suggested_replacement.is_some()
                && (sure || lint == "if_let_rescope")
        };
        let mut suggestions = diagnostic.children.iter().map(|child| &child.spans);
        match suggestions.find(|spans| !spans.is_empty() && spans.iter().all(is_fix)) {
            Some(spans) => spans.iter().for_each(|span| {
                let place =
                    span.byte_start as usize - range.start..span.byte_end as usize - range.start;
                edits.replace(
                    place,
                    span.suggested_replacement.clone().unwrap_or_default(),
                );
            }),
            None => doubts.extend(
                diagnostic
                    .spans
                    .iter()
                    .any(|span| span.is_primary && within(span))
                    .then(|| diagnostic.message.clone()),
            ),
        }
    }
    edits.apply()
}
