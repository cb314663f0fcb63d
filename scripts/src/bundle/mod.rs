//! One Rust file from a binary and all it uses. The stages are `load`, `index`, `resolve`, `reach`,
//! `emit` and `trim`, and none imports a later one.

mod compiler;
mod emit;
mod explore;
#[cfg(test)]
mod fixture;
mod index;
mod load;
mod macro_rules;
mod migrate;
mod pipeline;
mod reach;
mod remarks;
mod resolve;
mod shrink;
mod syntax;
mod trim;

pub use compiler::Compiler;

use crate::judges::Judge;
use crate::project::{Binary, Project};
use crate::report::{Refusal, grouped};
use anyhow::{Result, anyhow, bail};
use emit::Draft;
use load::graph::{Graph, SOLUTION};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use syntax::tokens::{lex, walk};

pub struct Request<'a> {
    pub project: &'a Project,
    pub binary: &'a Binary,
    pub judge: &'a Judge,
    pub minify_library: bool,
    /// Where to put the compiled bundle. `None` skips the check.
    pub executable: Option<&'a Path>,
}

pub struct Bundle {
    pub source: String,
    pub compiler: Compiler,
    /// Every file that went into it.
    pub files: Vec<PathBuf>,
    /// The third-party crates in it, with their licences.
    pub credits: Vec<String>,
    identifiers: HashSet<String>,
    /// The size of each crate's share, the largest first.
    weights: Vec<(String, usize)>,
    has_unminified_library: bool,
}

impl Bundle {
    fn new(draft: &Draft, graph: &Graph, compiler: Compiler, files: Vec<PathBuf>) -> Result<Self> {
        let source = draft.source(graph);
        let mut identifiers = HashSet::new();
        walk(&lex(&source)?, &mut |tokens, at| {
            identifiers.extend(tokens[at].ident().map(|name| name.to_string()))
        });
        Ok(Self {
            credits: credits(draft, graph),
            weights: weights(draft, graph, source.len()),
            has_unminified_library: draft
                .parts
                .iter()
                .any(|part| part.krate != SOLUTION && !part.is_minified),
            identifiers,
            source,
            compiler,
            files,
        })
    }

    /// Whether its code, as opposed to its comments and strings, has this identifier.
    pub fn mentions(&self, word: &str) -> bool {
        self.identifiers.contains(word)
    }

    /// Refuses a bundle that the judge would turn away for its size.
    pub fn check_size(&self, judge: &Judge) -> Result<()> {
        let Some(excess) = judge.excess(&self.source) else {
            return Ok(());
        };
        let weights = self
            .weights
            .iter()
            .map(|(part, bytes)| format!("\n  {:>9} bytes  {part}", grouped(*bytes)));
        let hint = if self.has_unminified_library {
            "\n`--minify` shrinks your own library too."
        } else {
            ""
        };
        bail!(Refusal(format!(
            "{excess}. What weighs most:{}{hint}",
            weights.take(6).collect::<String>()
        )))
    }
}

pub fn bundle(request: &Request) -> Result<Bundle> {
    let graph = Graph::new(request.project, request.binary, request.judge)?;
    // Its own thread gives deep syntax trees a deep stack, and frees the parser's thread-local
    // copy of all sources at the end.
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new()
            .stack_size(1 << 28)
            .spawn_scoped(scope, || pipeline::run(request, &graph))?;
        let result = worker.join().map_err(|_| anyhow!("the bundler crashed"))?;
        result.map_err(|error| {
            Refusal(format!(
                "cannot bundle {}: {error:#}",
                request.binary.name()
            ))
            .into()
        })
    })
}

fn credits(draft: &Draft, graph: &Graph) -> Vec<String> {
    let crates = draft.crates().map(|id| &graph[id]);
    let foreign = crates.filter(|krate| !krate.is_authors() && !krate.is_entropy_source());
    foreign
        .map(|krate| format!("{} ({})", krate.package.name, krate.licence()))
        .collect()
}

fn weights(draft: &Draft, graph: &Graph, total: usize) -> Vec<(String, usize)> {
    let mut weights = BTreeMap::from([(
        "headings and licence notices".into(),
        total - draft.code().len(),
    )]);
    for part in &draft.parts {
        let label = match part.krate {
            SOLUTION => "the solution".into(),
            id => graph[id].label(),
        };
        *weights.entry(label).or_default() += part.text.len();
    }
    let mut weights: Vec<_> = weights.into_iter().collect();
    weights.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
    weights
}
