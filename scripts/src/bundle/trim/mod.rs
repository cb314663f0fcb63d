//! The last stage: removes what the compiler shows to be unused.
//!
//! rustc lists the functions that it generates code for. With that evidence, `reach` runs over the
//! bundle itself. Some of what then goes is needed all the same, to satisfy a bound or to check code
//! that never runs; rustc's errors say which, and it is put back. The result counts only if rustc
//! generates the very same functions from it.

mod complaints;
mod elsewhere;
mod evidence;
mod functions;
mod shared_places;

use super::compiler::{Compiler, is_error};
use super::emit::{self, Draft};
use super::explore::Explorer;
use super::index::Index;
use super::load::graph::{CrateId, Graph, SOLUTION};
use super::load::{Loader, Source};
use super::reach::{Evidence, Reach, reach_with};
use super::syntax::cfg::Config;
use super::syntax::edits::Edits;
use anyhow::{Result, bail, ensure};
use complaints::Complaint;
use std::ops::Range;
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

pub fn trim(draft: &Draft, loader: &dyn Loader, compiler: &Compiler) -> Result<Draft> {
    if draft.crates().next().is_none() {
        return Ok(draft.clone());
    }
    let loader = AsOneCrate {
        graph: loader.graph().of_bundle(compiler.edition),
        bundle: Source::new(draft.code(), Config::default())?.into(),
        others: loader,
    };
    let functions = functions::located(compiler, &loader.bundle)?;
    let cfgs = compiler
        .ask(&["--print=cfg", "-O"])?
        .lines()
        .map(String::from)
        .collect();
    let mut explorer = Explorer::new(&loader);
    explorer.enter(SOLUTION);
    let mut evidence = evidence::gather(explorer.index(), &functions, &cfgs, &crate_ranges(draft));

    for _ in 0..MAX_ROUNDS {
        let (index, reach) = loop {
            let (index, reach) = reach_with(&loader, &evidence);
            if !elsewhere::release_impls(&index, &reach, &mut evidence) {
                break (index, reach);
            }
        };
        let trimmed = cut(draft, &index, &reach, &evidence)?;
        let code = trimmed.code();
        let diagnostics = compiler.diagnose(&code, compiler.edition, &["-O"])?;
        let errors = diagnostics.iter().filter(|diagnostic| is_error(diagnostic) && !diagnostic.spans.is_empty());
        let mut complaints: Vec<_> = errors
            .map(|error| Complaint::of_error(error, &code))
            .collect();
        if complaints.is_empty() {
            let changed = functions::changed(&functions, &functions::listed(compiler, &code)?);
            complaints.extend(changed.iter().map(|name| Complaint::of_function(name)));
        }
        if std::env::var_os("TRIM_DEBUG").is_some() {
            eprintln!("round {} bytes", code.len());
            for c in &complaints {
                eprintln!("   {}", c.message);
            }
            std::fs::write("/tmp/x/trimmed.rs", &code)?;
        }
        let Some(first) = complaints.first() else {
            return Ok(trimmed);
        };
        ensure!(
            complaints::answer(&complaints, &index, &reach, &mut evidence),
            "without it, {}",
            first.message
        );
    }
    bail!("rustc still missed some of it after {MAX_ROUNDS} rounds")
}

fn ranges(draft: &Draft) -> impl Iterator<Item = Range<usize>> {
    draft.parts.iter().scan(0, |start, part| {
        let end = *start + part.text.len();
        Some(std::mem::replace(start, end)..end)
    })
}

fn crate_ranges(draft: &Draft) -> Vec<Range<usize>> {
    let crates = ranges(draft)
        .zip(&draft.parts)
        .filter(|(_, part)| part.krate != SOLUTION);
    crates.map(|(range, _)| range).collect()
}

fn cut(draft: &Draft, index: &Index, reach: &Reach, evidence: &Evidence) -> Result<Draft> {
    let mut edits = Edits::new(&index[SOLUTION].source.text);
    emit::prune(index, reach, &mut edits);
    shared_places::remove_unkept(index, reach, evidence, &mut edits);
    let mut parts = Vec::new();
    for (range, part) in ranges(draft).zip(&draft.parts) {
        let mut dead = evidence
            .crate_modules
            .iter()
            .filter(|&&module| !reach.is_live(module));
        if dead.any(|&module| {
            index[module]
                .place
                .as_ref()
                .is_some_and(|place| range.contains(&place.start))
        }) {
            continue;
        }
        let mut text = edits.apply_within(range);
        if part.is_minified {
            text = emit::minify(&text)? + "\n";
        }
        parts.push(emit::Part {
            text,
            ..part.clone()
        });
    }
    Ok(Draft { parts })
}
