//! One Rust file from a binary and all it uses: load, index, resolve, reach, emit, then check.

mod compiler;
mod emit;
mod explore;
mod index;
mod load;
mod macro_rules;
mod migrate;
mod reach;
mod resolve;
mod syntax;

pub use compiler::Compiler;

use crate::judges::Judge;
use crate::project::{Binary, Project};
use crate::report::{Refusal, grouped, note, warn};
use anyhow::{Result, anyhow, bail};
use cargo_metadata::Edition;
use emit::Part;
use load::graph::{Crate, Graph, Role, SOLUTION};
use load::{CargoLoader, Loader};
use reach::Pruning;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use syntax::tokens::{from_stream, walk};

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
}

impl Bundle {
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
        let hint = "`--minify` shrinks your own library too.";
        bail!(Refusal(format!(
            "{excess}. What weighs most:{}\n{hint}",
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
            .spawn_scoped(scope, || run_passes(request, &graph))?;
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

fn run_passes(request: &Request, graph: &Graph) -> Result<Bundle> {
    let loader = CargoLoader::new(
        request.project,
        request.binary,
        graph,
        !request.minify_library,
    );
    let artifacts = || loader.artifacts();
    let edition = request.judge.edition_for(graph[SOLUTION].edition());
    let compiler = Compiler::new(request, graph, edition, &artifacts);

    let mut first_failure = None;
    let mut tried = String::new();
    for pruning in [Pruning::Full, Pruning::WholeItems, Pruning::WholeCrates] {
        let mut parts = match prune_and_emit(&loader, pruning, edition, request.minify_library) {
            Ok(parts) => parts,
            Err(error) if first_failure.is_none() => return Err(error),
            Err(_) => break,
        };
        migrate::migrate(&mut parts, graph, &compiler, |krate| krate.is_authors())?;
        if joined(&parts) == std::mem::replace(&mut tried, joined(&parts)) {
            continue;
        }
        if let Some(executable) = request.executable
            && let Some(errors) = compile(&mut parts, graph, &compiler, executable)?
        {
            if first_failure.is_none() && artifacts().executable(request.binary).is_none() {
                bail!(
                    "it does not compile, with cargo either:\n{}",
                    artifacts().errors
                );
            }
            first_failure.get_or_insert(errors);
            continue;
        }
        if first_failure.is_some() {
            note("the fully pruned bundle did not compile, so this one has less pruning");
        }
        warn_of_newer_code(&parts, graph, request.judge, edition);
        return Ok(Bundle {
            source: joined(&parts),
            weights: weights(&parts, graph),
            credits: credits(&parts, graph),
            identifiers: identifiers(&tried),
            files: loader.files(),
            compiler,
        });
    }
    bail!(
        "the bundle does not compile as {}:\n{}",
        compiler.describe(),
        first_failure.unwrap_or_default()
    )
}

fn prune_and_emit(
    loader: &dyn Loader,
    pruning: Pruning,
    edition: Edition,
    minify_library: bool,
) -> Result<Vec<Part>> {
    let (index, reach) = reach::reach(loader, pruning);
    let obstacles: Vec<_> = reach.obstacles.iter().cloned().collect();
    if !obstacles.is_empty() {
        bail!(
            "not everything that it uses can be inlined:\n  {}",
            obstacles.join("\n  ")
        );
    }
    emit::emit(&index, &reach, edition, minify_library)
}

/// Returns the compiler's errors, if there are any.
fn compile(
    parts: &mut [Part],
    graph: &Graph,
    compiler: &Compiler,
    executable: &Path,
) -> Result<Option<String>> {
    let errors = compiler.compile(&joined(parts), executable)?;
    if errors.is_some() && migrate::migrate(parts, graph, compiler, |krate| !krate.is_authors())? {
        return compiler.compile(&joined(parts), executable);
    }
    Ok(errors)
}

fn joined(parts: &[Part]) -> String {
    parts.iter().map(|part| part.text.as_str()).collect()
}

fn credits(parts: &[Part], graph: &Graph) -> Vec<String> {
    let crates = parts
        .iter()
        .filter_map(|part| part.krate)
        .map(|id| &graph[id]);
    let credit = |krate: &Crate| {
        format!(
            "{} ({})",
            krate.package.name,
            krate
                .package
                .license
                .as_deref()
                .unwrap_or("no licence stated")
        )
    };
    crates
        .filter(|krate| !krate.is_authors())
        .map(credit)
        .collect()
}

fn identifiers(source: &str) -> HashSet<String> {
    let mut words = HashSet::new();
    walk(
        &from_stream(source.parse().unwrap_or_default()),
        &mut |tokens, index| {
            words.extend(tokens[index].ident().map(|name| name.to_string()));
        },
    );
    words
}

fn weights(parts: &[Part], graph: &Graph) -> Vec<(String, usize)> {
    let mut weights = BTreeMap::new();
    for part in parts {
        let label = match part.krate {
            Some(SOLUTION) => "the solution".into(),
            Some(id) => graph[id].label(),
            None => "licence notices".into(),
        };
        *weights.entry(label).or_default() += part.text.len();
    }
    let mut weights: Vec<_> = weights.into_iter().collect();
    weights.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
    weights
}

/// A check with a newer compiler, or in an older edition, cannot see these risks.
fn warn_of_newer_code(parts: &[Part], graph: &Graph, judge: &Judge, edition: Edition) {
    for krate in graph
        .ids()
        .filter(|&id| parts.iter().any(|part| part.krate == Some(id)))
        .map(|id| &graph[id])
    {
        if krate.is_authors() && krate.edition() > edition {
            warn(format!(
                "{} is written in edition {}, but is compiled as {edition}, where some temporaries are dropped later",
                krate.label(),
                krate.edition()
            ));
        }
        if let (Some(needed), Some(available)) =
            (&krate.package.rust_version, judge.rustc_version())
            && krate.role == Role::ThirdParty
            && *needed > available
        {
            warn(format!(
                "{} asks for rustc {needed}, but {} has {available}",
                krate.label(),
                judge.name
            ));
        }
    }
}
