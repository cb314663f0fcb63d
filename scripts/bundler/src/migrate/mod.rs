//! Carries code into the bundle's edition with rustc's own lints, as `cargo fix --edition` does.
//! Some differences need types to be seen: what `array.into_iter()` yields, what a closure
//! captures, when `if let` drops its temporaries. What has no fix becomes a doubt.

mod drops;
mod fixer;
mod risks;

pub use drops::Observers;

use crate::compiler::{Compiler, is_error};
use crate::emit::{Draft, Part};
use crate::graph::{CrateId, Graph};
use crate::syntax::doubt::{Doubt, Item, Trigger};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::lex;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use fixer::Fixer;
use risks::unchecked_places;
use std::collections::BTreeSet;
use std::ops::Deref;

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
        let code = draft.code();
        let (diagnostics, failure) = diagnose(draft, graph, compiler, step, &crosses)?;
        let mut own = draft.parts.iter().filter(|part| crosses(part));
        if step.newer == Edition::E2024
            && let Some(part) = own.find(|part| graph[part.krate].is_written_by_author())
        {
            doubt_observers(part.krate, draft, graph);
        }
        let mut start = 0;
        for part in &mut draft.parts {
            let range = start..start + part.text.len();
            start = range.end;
            if !crosses(part) {
                continue;
            }
            if let Some(failure) = failure.as_ref().filter(|_| graph[part.krate].is_authors()) {
                failure.cast_doubts(part, graph, step)?;
            }
            let mut fixer = Fixer {
                code: &code,
                range,
                is_ours: graph[part.krate].is_ours(),
                is_forward,
                edits: Edits::new(&part.text),
                doubts: &mut part.doubts,
            };
            fixer.fix_all(&diagnostics);
            fixer.doubt_respelling(&draft.spaced_macros);
            part.text = fixer.edits.apply();
        }
    }
    Ok(())
}

/// `crossing` is a crate of the author's that goes between 2021 and 2024.
fn doubt_observers(crossing: CrateId, draft: &mut Draft, graph: &Graph) {
    let reason = format!(
        "this can tell when a temporary is dropped, which differs in edition {}; move {} to that edition",
        graph.edition, graph[crossing].package.name
    );
    let observers = Observers::of(draft, graph);
    for part in &mut draft.parts {
        if graph[part.krate].is_written_by_author() {
            part.doubts.extend(observers.doubts(&part.text, &reason));
        }
    }
}

/// An error that has kept the lints from some code.
struct Failure {
    message: String,
    /// Whether the crates compile without the callers of their macros.
    hides_only_macros: bool,
}

impl Failure {
    fn cast_doubts(&self, part: &mut Part, graph: &Graph, step: Step) -> Result<()> {
        let reason = format!(
            "rustc could not check this for edition {} ({}); move its crate to that edition",
            graph.edition, self.message
        );
        let (krate, tokens) = (&graph[part.krate], lex(&part.text)?);
        let risks = unchecked_places(&tokens, step.newer, self.hides_only_macros).into_iter();
        let doubts = risks.map(|place| Doubt::at(&part.text, &tokens, place, &reason));
        part.doubts.extend(doubts);
        // Any closure may then drop its values at another time.
        if krate.is_written_by_author() {
            let doubt = Doubt::new(Item::None, &format!("edition {}", krate.edition()), reason);
            part.doubts.insert(doubt.only_with(Trigger::Destructor));
        }
        Ok(())
    }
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
    let (mut diagnostics, mut failure) = (Vec::new(), None::<Failure>);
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
        let found = compiler.diagnose(&code, step.older, &["--crate-type=lib", &lint])?;
        let (errors, findings): (Vec<_>, _) = found.into_iter().partition(is_error);
        diagnostics.extend(findings);
        let Some(error) = errors.first() else {
            failure
                .iter_mut()
                .for_each(|it| it.hides_only_macros = true);
            break;
        };
        failure.get_or_insert(Failure {
            message: error.message.clone(),
            hides_only_macros: false,
        });
    }
    Ok((diagnostics, failure))
}
