//! Removes what the compiler shows to be unused.
//!
//! rustc lists the functions that it generates code for. With that evidence, `reach` runs over the
//! bundle itself. Some of what then goes is needed all the same, to satisfy a bound or to check code
//! that never runs; rustc's errors say which, and it is put back. The result counts only if rustc
//! generates the very same functions from it.

mod complaints;
mod elsewhere;
mod evidence;
mod functions;
mod hints;
mod locals;
mod shared_places;

pub use functions::{Function, list as list_functions};
pub use hints::remove_hints;

use crate::compiler::{Compiler, is_error};
use crate::emit::{self, Draft};
use crate::explore::Explorer;
use crate::graph::{CrateId, Graph, SOLUTION};
use crate::index::Index;
use crate::load::{Loader, Source};
use crate::reach::{Evidence, Reach, reach_with};
use crate::syntax::cfg::Config;
use crate::syntax::edits::Edits;
use crate::syntax::minify::minify;
use anyhow::{Result, bail, ensure};
use complaints::Complaint;
use std::rc::Rc;

/// Each round puts back one more layer of what is needed.
const MAX_ROUNDS: usize = 40;

/// A bundle as the one crate that it is.
struct AsOneCrate<'a> {
    graph: Graph,
    bundle: Rc<Source>,
    /// For the crates that the judge provides.
    others: &'a dyn Loader,
}

impl Loader for AsOneCrate<'_> {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn load(&self, krate: CrateId) -> Rc<Source> {
        match krate {
            SOLUTION => self.bundle.clone(),
            _ => self.others.load(krate),
        }
    }
}

/// Gives up, with `None`, once `is_hopeless` holds for what is left, as later rounds only add to that.
pub fn trim(
    draft: &Draft,
    loader: &dyn Loader,
    compiler: &Compiler,
    is_hopeless: &dyn Fn(&Draft) -> bool,
) -> Result<Option<Draft>> {
    if draft.crates().next().is_none() {
        return Ok(None);
    }
    let loader = AsOneCrate {
        graph: loader.graph().of_bundle(),
        bundle: Source::new(draft.code(), Config::default())?.into(),
        others: loader,
    };
    let functions = functions::list(compiler, &loader.bundle.text)?;
    let cfgs = compiler
        .ask(&["--print=cfg", "-O"])?
        .lines()
        .map(String::from)
        .collect();
    let mut explorer = Explorer::new(&loader);
    explorer.enter(SOLUTION);
    let mut evidence = evidence::gather(explorer.index(), &functions, &cfgs, draft);

    let (mut last_code, mut complaints) = (String::new(), Vec::new());
    for _ in 0..MAX_ROUNDS {
        let (index, reach) = loop {
            let (index, reach) = reach_with(&loader, &evidence);
            if !elsewhere::release(&index, &reach, &mut evidence) {
                break (index, reach);
            }
        };
        let trimmed = cut(draft, &index, &reach, &evidence)?;
        let code = trimmed.code();
        if is_hopeless(&trimmed) {
            return Ok(None);
        }
        if code != last_code {
            complaints = complaints_about(&code, &functions, compiler)?;
            last_code = code.clone();
        }
        let Some(first) = complaints.first() else {
            return Ok(Some(trimmed));
        };
        ensure!(
            complaints::answer(&complaints, &index, &reach, &mut evidence),
            "without it, {}",
            first.message
        );
    }
    bail!("rustc still missed some of it after {MAX_ROUNDS} rounds")
}

fn complaints_about(
    code: &str,
    functions: &[Function],
    compiler: &Compiler,
) -> Result<Vec<Complaint>> {
    let diagnostics = compiler.diagnose(code, compiler.edition, &["-O"])?;
    let errors = diagnostics
        .iter()
        .filter(|diagnostic| is_error(diagnostic) && !diagnostic.spans.is_empty());
    let complaints: Vec<_> = errors
        .map(|error| Complaint::of_error(error, code))
        .collect();
    if !complaints.is_empty() {
        return Ok(complaints);
    }

    let changed = functions::changed(functions, &functions::list(compiler, code)?);
    Ok(changed
        .iter()
        .map(|name| Complaint::of_function(name))
        .collect())
}

/// `None` if other people's crates have no hints to lose, or if the program would change.
pub fn without_hints(draft: &Draft, graph: &Graph, compiler: &Compiler) -> Result<Option<Draft>> {
    let mut plain = draft.clone();
    remove_hints(&mut plain, graph)?;
    let list = |draft: &Draft| functions::list(compiler, &draft.code()).ok();
    let is_sound = plain.code() != draft.code()
        && list(draft)
            .zip(list(&plain))
            .is_some_and(|(before, after)| functions::changed(&before, &after).is_empty());
    Ok(is_sound.then_some(plain))
}

fn cut(draft: &Draft, index: &Index, reach: &Reach, evidence: &Evidence) -> Result<Draft> {
    let mut edits = Edits::new(&index[SOLUTION].source.text);
    emit::prune(index, reach, &mut edits);
    shared_places::remove_unkept(index, reach, evidence, &mut edits);
    let mut parts = Vec::new();
    for (range, part) in draft.placed_parts() {
        if evidence
            .crate_modules
            .iter()
            .any(|(&module, &krate)| krate == part.krate && !reach.is_live(module))
        {
            continue;
        }
        let mut text = edits.apply_within(range);
        if part.is_minified {
            text = minify(&text, &draft.spaced_macros)? + "\n";
        }
        parts.push(emit::Part {
            text,
            ..part.clone()
        });
    }
    Ok(Draft {
        parts,
        is_tight: true,
        features: draft.features.clone(),
        spaced_macros: draft.spaced_macros.clone(),
    })
}
