//! Runs the stages and the check, and again with less pruning if the result does not compile.

use super::compiler::{Compiler, denied_lint, rendered};
use super::emit::{self, Draft};
use super::load::graph::{Crate, Graph};
use super::load::{CargoLoader, Loader};
use super::migrate::migrate;
use super::reach::{Pruning, reach};
use super::shrink::{is_too_large, shrink};
use super::{Bundle, Request, remarks};
use crate::report::note;
use anyhow::{Result, bail, ensure};
use cargo_metadata::Edition;
use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::Path;

pub fn run(request: &Request, graph: &Graph) -> Result<Bundle> {
    let loader = CargoLoader::new(
        request.project,
        request.binary,
        graph,
        request.judge,
        !request.minify_library,
    );
    let bare = Compiler::new(request, graph.edition);
    let compiler = LazyCell::new(|| bare.with_crates_of(request.judge, &loader));

    let (mut first_failure, mut tried) = (None, String::new());
    for pruning in [Pruning::Full, Pruning::WholeItems, Pruning::WholeCrates] {
        let mut draft = match write(&loader, pruning, request.minify_library) {
            Ok(draft) => draft,
            Err(error) if first_failure.is_none() => return Err(error),
            Err(_) => break,
        };
        if draft.code() == std::mem::replace(&mut tried, draft.code()) {
            continue;
        }
        let shrinks = request.minify_library || is_too_large(&draft, graph, request);
        // Other people's crates rarely need a fix, so they are looked at while the check runs.
        // The usual exception is a `ref` pattern, which edition 2024 may reject.
        let with_ref = draft.parts.iter().filter(|part| {
            ["ref ", "ref\n"]
                .iter()
                .any(|word| part.text.contains(word))
        });
        let with_ref: HashSet<_> = with_ref.map(|part| &graph[part.krate].package.id).collect();
        let is_urgent = |krate: &Crate| {
            shrinks
                || krate.is_authors()
                || krate.edition() == Edition::E2015
                || graph.edition >= Edition::E2024 && with_ref.contains(&krate.package.id)
        };
        migrate(&mut draft, graph, &compiler, is_urgent)?;
        let mut notes = Vec::new();
        if shrinks {
            notes = shrink(&mut draft, &loader, &compiler, request)?;
        }
        if let Some(executable) = request.executable
            && let Some(errors) = check(&mut draft, graph, &compiler, executable, |krate| {
                !is_urgent(krate)
            })?
        {
            ensure!(
                first_failure.is_some() || loader.artifacts().executable(request.binary).is_some(),
                "it does not compile, with cargo either:\n{}",
                loader.artifacts().errors
            );
            first_failure.get_or_insert(errors);
            continue;
        }
        if first_failure.is_some() {
            note("the fully pruned bundle did not compile, so this one has less pruning");
        }
        notes.into_iter().for_each(note);
        remarks::tell(&draft, graph, request.judge);
        let compiler = request
            .executable
            .map_or_else(|| bare.clone(), |_| compiler.clone());
        return Bundle::new(&draft, graph, compiler, loader.files());
    }
    bail!(
        "the bundle does not compile as {}:\n{}",
        compiler.describe(),
        first_failure.unwrap_or_default()
    )
}

fn write(loader: &dyn Loader, pruning: Pruning, minify_library: bool) -> Result<Draft> {
    let (index, reach) = reach(loader, pruning);
    let obstacles: String = reach
        .obstacles
        .iter()
        .map(|obstacle| format!("\n  {obstacle}"))
        .collect();
    ensure!(
        obstacles.is_empty(),
        "not everything that it uses can be inlined:{obstacles}"
    );
    emit::emit(&index, &reach, minify_library)
}

/// Compiles the draft and, meanwhile, migrates the `remaining` crates. Returns the errors, if any.
fn check(
    draft: &mut Draft,
    graph: &Graph,
    compiler: &Compiler,
    executable: &Path,
    remaining: impl Fn(&Crate) -> bool,
) -> Result<Option<String>> {
    let (mut source, mut allowed) = (draft.source(graph), HashSet::new());
    let mut errors = std::thread::scope(|scope| {
        let compiling = scope.spawn(|| compiler.compile(&source, executable));
        migrate(draft, graph, &compiler, remaining)?;
        compiling.join().expect("running rustc does not panic")
    })?;
    loop {
        errors
            .iter()
            .filter_map(denied_lint)
            .filter(|&lint| allowed.insert(lint.to_owned()))
            .for_each(|lint| draft.allow(lint, graph));
        if draft.source(graph) == std::mem::replace(&mut source, draft.source(graph)) {
            return Ok((!errors.is_empty()).then(|| rendered(&errors)));
        }
        errors = compiler.compile(&source, executable)?;
    }
}
