//! The functions that rustc generates code for, read from the debug information in its LLVM IR.

use crate::bundle::compiler::Compiler;
use crate::bundle::load::Source;
use crate::bundle::syntax::edits::Edits;
use crate::bundle::syntax::tokens::walk;
use crate::scratch;
use anyhow::{Result, ensure};
use std::collections::{BTreeSet, HashMap};

/// A function with its generic arguments filled in.
pub struct Function {
    symbol: String,
    /// Such as `push<u8>`.
    name: String,
    /// `None` if it is not in the bundle, but in std or a provided crate.
    line: Option<usize>,
}

pub struct Located {
    pub function: Function,
    /// The offset of a word at its start, which may lie in a macro's definition.
    pub written_at: Option<usize>,
    /// The same, or else the offset of the outermost call of that macro.
    pub expanded_at: Option<usize>,
}

impl Function {
    pub fn plain_name(&self) -> &str {
        self.name.split('<').next().unwrap_or_default()
    }

    /// What stays the same when other code is removed: no hash, and no number of an impl.
    fn identity(&self) -> String {
        let full = format!("{:#} {}", rustc_demangle::demangle(&self.symbol), self.name);
        let pieces = full
            .split("{impl#")
            .map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit()));
        pieces.collect()
    }
}

pub fn listed(compiler: &Compiler, code: &str) -> Result<Vec<Function>> {
    list(compiler, code, "no")
}

/// Debug information has lines but no columns, so rustc is shown one word on each line.
pub fn located(compiler: &Compiler, bundle: &Source) -> Result<Vec<Located>> {
    let (mut starts, mut edits) = (BTreeSet::new(), Edits::new(&bundle.text));
    walk(&bundle.tokens, &mut |tokens, at| {
        starts.extend(tokens[at].ident().map(|_| tokens[at].range().start));
    });
    starts.iter().for_each(|&start| edits.insert(start, "\n"));
    let code = edits.apply();
    let own_lines = bundle.text.match_indices('\n').map(|(end, _)| end + 1);
    let mut line_starts: Vec<_> = starts.into_iter().chain(own_lines).chain([0]).collect();
    line_starts.sort();

    let (written, expanded) = std::thread::scope(|scope| {
        let expanded = scope.spawn(|| list(compiler, &code, "yes"));
        (
            list(compiler, &code, "no"),
            expanded.join().expect("running rustc does not panic"),
        )
    });
    let expanded: HashMap<_, _> = expanded?
        .into_iter()
        .map(|function| (function.symbol, function.line))
        .collect();
    let offset = |line: Option<usize>| line_starts.get(line?.checked_sub(1)?).copied();
    let locate = |function: Function| Located {
        written_at: offset(function.line),
        expanded_at: offset(expanded.get(&function.symbol).copied().flatten()),
        function,
    };
    Ok(written?.into_iter().map(locate).collect())
}

/// The functions that are in only one of the two lists.
pub fn changed(before: &[Located], after: &[Function]) -> Vec<String> {
    let before: BTreeSet<_> = before
        .iter()
        .map(|located| located.function.identity())
        .collect();
    let after = after.iter().map(Function::identity).collect();
    before.symmetric_difference(&after).cloned().collect()
}

fn list(compiler: &Compiler, code: &str, collapses_macros: &str) -> Result<Vec<Function>> {
    let folder = scratch::folder()?;
    let file = folder.path().join("main.ll");
    let output = compiler.run(code, compiler.edition, |command| {
        command.args([
            "--emit=llvm-ir",
            "-Copt-level=0",
            "-Cdebug-assertions=no",
            "-Cdebuginfo=1",
        ]);
        command.args([
            "-Cno-prepopulate-passes",
            "-Ccodegen-units=1",
            "-Awarnings",
            "--error-format=short",
        ]);
        command.arg(format!("-Ccollapse-macro-debuginfo={collapses_macros}"));
        command.arg("-o").arg(&file);
    })?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "rustc says {}",
        errors.lines().next().unwrap_or("nothing")
    );
    Ok(parse(&std::fs::read_to_string(file)?))
}

fn parse(ir: &str) -> Vec<Function> {
    let entries = || {
        ir.lines()
            .filter_map(|line| line.strip_prefix('!')?.split_once(" = "))
    };
    let is_bundle = |entry: &str| {
        entry.starts_with("!DIFile(")
            && quoted(entry, "filename").is_some_and(|name| name.starts_with("bundle"))
    };
    let own_files: Vec<_> = entries()
        .filter(|(_, entry)| is_bundle(entry))
        .map(|(id, _)| format!(" file: !{id},"))
        .collect();
    let function = |(_, entry): (&str, &str)| {
        let entry = entry.strip_prefix("distinct !DISubprogram(")?;
        let name = quoted(entry, "name")?;
        let is_own = own_files.iter().any(|file| entry.contains(file));
        let line = entry
            .split_once(" line: ")
            .and_then(|(_, rest)| rest.split(',').next()?.parse().ok());
        Some(Function {
            symbol: quoted(entry, "linkageName").unwrap_or(name).into(),
            name: name.into(),
            line: if is_own { line } else { None },
        })
    };
    entries().filter_map(function).collect()
}

fn quoted<'a>(entry: &'a str, field: &str) -> Option<&'a str> {
    entry
        .split_once(&format!("{field}: \""))?
        .1
        .split('"')
        .next()
}
