//! What the bundler returns.

use crate::compiler::Compiler;
use crate::emit::{Draft, Part};
use crate::graph::{Graph, Role, SOLUTION};
use crate::request::Request;
use crate::syntax::tokens::{lex, walk};
use anyhow::Result;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

pub struct Bundle {
    pub source: String,
    pub remarks: Vec<Remark>,
    pub compiler: Compiler,
    /// Every file that went into it.
    pub files: Vec<PathBuf>,
    /// The third-party crates in it, with their licences.
    pub credits: Vec<String>,
    /// Those of its code, as opposed to its comments and strings.
    pub identifiers: HashSet<String>,
    /// The largest first.
    pub shares: Vec<Share>,
    pub has_unminified_library: bool,
    /// Whether the author has written one.
    pub has_destructors: bool,
}

/// What the author should know about it.
pub enum Remark {
    Note(String),
    /// It may not compile there.
    Warning(String),
}

/// How much of it is one crate's.
pub struct Share {
    pub label: String,
    pub bytes: usize,
}

impl Bundle {
    pub(crate) fn new(
        draft: &Draft,
        request: &Request,
        notes: Vec<String>,
        compiler: Compiler,
        files: Vec<PathBuf>,
    ) -> Result<Self> {
        let (source, mut identifiers) = (draft.source(request.graph), HashSet::new());
        walk(&lex(&source)?, &mut |tokens, at| {
            identifiers.extend(tokens[at].ident().map(|name| name.to_string()))
        });
        let mut libraries = draft.parts.iter().filter(|part| part.krate != SOLUTION);
        let notes = notes.into_iter().map(Remark::Note);
        let has_destructor = |part: &Part| {
            request.graph[part.krate].is_written_by_author() && part.contains(&["Drop", "for"])
        };
        Ok(Self {
            remarks: notes.chain(remarks(draft, request)).collect(),
            credits: credits(draft, request.graph),
            shares: shares(draft, request.graph, source.len()),
            has_unminified_library: libraries.any(|part| !part.is_minified),
            has_destructors: draft.parts.iter().any(has_destructor),
            identifiers,
            source,
            compiler,
            files,
        })
    }
}

fn remarks(draft: &Draft, Request { graph, target, .. }: &Request) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for krate in draft.crates().map(|id| &graph[id]) {
        let (label, place) = (krate.label(), target.name);
        if krate.is_entropy_source() {
            let seeds = "random seeds come from std's RandomState, which is not for cryptography";
            remarks.push(Remark::Note(seeds.into()));
            continue;
        }
        if let Some(mismatch) = target.provided.mismatch(&krate.package, &krate.features) {
            remarks.push(Remark::Note(format!(
                "{label} is inlined, as {place} {mismatch}"
            )));
        }
        // A check with a newer compiler cannot see this risk.
        if let (Some(needed), Some(available)) = (&krate.package.rust_version, &target.rustc)
            && krate.role == Role::ThirdParty
            && needed > available
        {
            let risk = format!("{label} asks for rustc {needed}, but {place} has {available}");
            remarks.push(Remark::Warning(risk));
        }
    }
    remarks
}

fn credits(draft: &Draft, graph: &Graph) -> Vec<String> {
    let crates = draft.crates().map(|id| &graph[id]);
    let foreign = crates.filter(|krate| !krate.is_authors() && !krate.is_entropy_source());
    foreign
        .map(|krate| format!("{} ({})", krate.package.name, krate.licence()))
        .collect()
}

fn shares(draft: &Draft, graph: &Graph, total: usize) -> Vec<Share> {
    let headings = total.saturating_sub(draft.code().len());
    let mut sizes = BTreeMap::from([("headings and licence notices".into(), headings)]);
    for part in &draft.parts {
        let label = match part.krate {
            SOLUTION => "the solution".into(),
            id => graph[id].label(),
        };
        *sizes.entry(label).or_default() += part.text.len();
    }
    let mut shares: Vec<_> = sizes
        .into_iter()
        .map(|(label, bytes)| Share { label, bytes })
        .collect();
    shares.sort_by_key(|share| std::cmp::Reverse(share.bytes));
    shares
}
