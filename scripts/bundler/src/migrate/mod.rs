//! Carries code into the bundle's edition with rustc's own lints, as `cargo fix --edition` does.
//! Some differences need types to be seen: what `array.into_iter()` yields, what a closure
//! captures, when `if let` drops its temporaries. What has no fix becomes a doubt.

mod drops;
mod fixer;
mod operands;
mod risks;
mod specimen;

use crate::compiler::{Compiler, code_of, is_error};
use crate::emit::{Draft, Part};
use crate::graph::{CrateId, Graph};
use crate::syntax::doubt::{Doubt, Item, Trigger};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::lex;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use drops::Witness;
use fixer::Fixer;
use operands::Operands;
use risks::unchecked_places;
use specimen::Specimen;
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

/// The borrow checker runs after the lints of drops, so its errors hide none of their findings.
#[rustfmt::skip]
const BORROW_ERRORS: &[&str] = &[
    "E0499", "E0502", "E0503", "E0505", "E0506", "E0515", "E0597", "E0700", "E0713", "E0716",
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
        // Only this step moves the drops at a block's end.
        let (tokens, witness) = match step.newer {
            Edition::E2024 => (lex(&code)?, Witness::of(draft, graph)),
            _ => Default::default(),
        };
        let operands = Operands::of(&tokens);
        let (diagnostics, failure) =
            diagnose(draft, graph, compiler, step, &crosses, &operands.blocks)?;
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
                tokens: &tokens,
                range,
                operands: &operands,
                witness: &witness,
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

/// An error that has kept the lints from some code.
struct Failure {
    message: String,
    hides_drops: bool,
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
        // Any closure or block may then drop its values at another time.
        if self.hides_drops && krate.is_written_by_author() {
            let doubt = Doubt::new(Item::None, &format!("edition {}", krate.edition()), reason);
            let mut blocks = Operands::of(&tokens).blocks.into_iter();
            part.doubts
                .insert(match blocks.any(|it| part.text[it].contains("BufWriter")) {
                    true => doubt,
                    false => doubt.only_with(Trigger::Destructor),
                });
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
    blocks: &[Range<usize>],
) -> Result<(Vec<Diagnostic>, Option<Failure>)> {
    let crossing = || draft.placed_parts().filter(|(_, part)| crosses(part));
    let own: BTreeSet<_> = crossing().map(|(_, part)| part.krate).collect();
    // A macro is seen only where it expands.
    let callers = crossing().flat_map(|(_, part)| &part.callers);
    let is_probed = |block: &&Range<usize>| crossing().any(|(it, _)| it.contains(&block.start));
    let probed = Vec::from_iter(blocks.iter().filter(is_probed));
    let mut choices = vec![
        (callers.chain(&own).copied().collect(), probed),
        (own, Vec::new()),
    ];
    choices.dedup();
    let lint = format!("--force-warn=rust-{}-compatibility", step.newer);
    let (mut diagnostics, mut failure) = (Vec::new(), None::<Failure>);
    for (users, probed) in choices {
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
        let specimen = Specimen::new(&lex(&code)?, &probed);
        let flags = ["--crate-type=lib", &lint];
        let mut found = compiler.diagnose(&specimen.of(&code), step.older, &flags)?;
        found.iter_mut().for_each(|it| specimen.trace_back(it));
        let (errors, findings): (Vec<_>, _) = found.into_iter().partition(is_error);
        diagnostics.extend(findings);
        let hides_drops = |error: &Diagnostic| {
            !BORROW_ERRORS.contains(&code_of(error)) && !error.message.starts_with("aborting")
        };
        let Some(error) = errors.iter().min_by_key(|it| !hides_drops(it)) else {
            failure
                .iter_mut()
                .for_each(|it| it.hides_only_macros = true);
            break;
        };
        failure.get_or_insert(Failure {
            message: error.message.clone(),
            hides_drops: hides_drops(error),
            hides_only_macros: false,
        });
    }
    Ok((diagnostics, failure))
}
