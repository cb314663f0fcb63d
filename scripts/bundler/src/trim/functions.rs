//! The functions that rustc generates code for, read from the debug information in its LLVM IR.

use crate::compiler::Compiler;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{lex, walk};
use anyhow::{Result, ensure};
use ojkit_base::scratch;
use std::collections::BTreeSet;

/// A function with its generic arguments filled in.
pub struct Function {
    /// Its symbol, a tab, and its name, such as `<Stack<T> as Push>::push` and `push<u8>`.
    identity: String,
    /// Its line in std or a provided crate. Only this tells a specialised impl from the general one.
    foreign_line: Option<usize>,
    /// The offset of a word at its start, which may lie in a macro's definition. `None` if it is
    /// not in the bundle, but in std or a provided crate.
    pub offset: Option<usize>,
}

impl Function {
    pub fn name(&self) -> &str {
        let name = self.identity.split_once('\t').map_or("", |(_, name)| name);
        name.split('<').next().unwrap_or_default()
    }

    /// Whether its symbol, which names its type and its trait, has this word.
    pub fn is_of(&self, word: &str) -> bool {
        let symbol = self.identity.split('\t').next().unwrap_or_default();
        has_word(symbol, word)
    }

    /// Whether its generic arguments have this word.
    pub fn takes(&self, word: &str) -> bool {
        let name = self.identity.rsplit('\t').next().unwrap_or_default();
        name.split_once('<')
            .is_some_and(|(_, arguments)| has_word(arguments, word))
    }

    fn key(&self) -> (&str, Option<usize>) {
        (&self.identity, self.foreign_line)
    }
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|own| own == word)
}

/// Debug information has lines but no columns, so rustc is shown one word on each line.
pub fn list(compiler: &Compiler, code: &str) -> Result<Vec<Function>> {
    let (mut starts, mut edits) = (BTreeSet::new(), Edits::new(code));
    walk(&lex(code)?, &mut |tokens, at| {
        starts.extend(tokens[at].ident().map(|_| tokens[at].range().start));
    });
    starts.iter().for_each(|&start| edits.insert(start, "\n"));
    let own_lines = code.match_indices('\n').map(|(end, _)| end + 1);
    let mut line_starts: Vec<_> = starts.into_iter().chain(own_lines).chain([0]).collect();
    line_starts.sort();
    Ok(parse(
        &intermediate_code(compiler, &edits.apply())?,
        &line_starts,
    ))
}

/// The functions that are new, and those of the bundle that are gone. One of std may go with an
/// unused `static`, which rustc compiles all the same.
pub fn changed<'a>(before: &'a [Function], after: &'a [Function]) -> Vec<String> {
    let identities =
        |list: &'a [Function]| -> BTreeSet<_> { list.iter().map(Function::key).collect() };
    let (old, new) = (identities(before), identities(after));
    let gone = before
        .iter()
        .filter(|function| function.offset.is_some() && !new.contains(&function.key()));
    let changed = gone.map(Function::key).chain(new.difference(&old).copied());
    changed
        .map(|(identity, _)| identity.replace('\t', " "))
        .collect()
}

fn intermediate_code(compiler: &Compiler, code: &str) -> Result<String> {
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
            "--cap-lints=allow",
            "--error-format=short",
        ]);

        command.arg("-o").arg(&file);
    })?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "rustc says {}",
        errors.lines().next().unwrap_or("nothing")
    );
    Ok(std::fs::read_to_string(file)?)
}

fn parse(ir: &str, line_starts: &[usize]) -> Vec<Function> {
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
            .and_then(|(_, rest)| rest.split(',').next()?.parse::<usize>().ok());
        let offset = line.and_then(|line| line_starts.get(line.checked_sub(1)?).copied());
        Some(Function {
            identity: identity(quoted(entry, "linkageName").unwrap_or(name), name),
            foreign_line: line.filter(|_| !is_own),
            offset: if is_own { offset } else { None },
        })
    };
    entries().filter_map(function).collect()
}

/// What stays the same when other code is removed: no hash, and no number of an impl.
fn identity(symbol: &str, name: &str) -> String {
    let full = format!("{:#}\t{name}", rustc_demangle::demangle(symbol));
    let pieces = full.split("{impl#");
    pieces
        .map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit()))
        .collect()
}

fn quoted<'a>(entry: &'a str, field: &str) -> Option<&'a str> {
    entry
        .split_once(&format!("{field}: \""))?
        .1
        .split('"')
        .next()
}

#[cfg(test)]
mod tests {
    use super::*;

    const IR: &str = r#"
!1 = !DIFile(filename: "bundle/main.rs", directory: "")
!2 = !DIFile(filename: "/rustc/library/core/src/cmp.rs", directory: "")
!3 = distinct !DISubprogram(name: "push<u8>", linkageName: "_ZN4main5Stack4push17h0123456789abcdefE", file: !1, line: 2, unit: !0)
!4 = distinct !DISubprogram(name: "max<u8>", linkageName: "_ZN4core3cmp3max17h0123456789abcdefE", file: !2, line: 2, unit: !0)
!5 = !DISubprogram(name: "declared", file: !1, line: 1, unit: !0)
"#;

    #[test]
    fn only_the_bundles_functions_have_an_offset() {
        let functions = parse(IR, &[0, 40]);
        let seen: Vec<_> = functions.iter().map(|it| (it.name(), it.offset)).collect();
        assert_eq!(seen, [("push", Some(40)), ("max", None)]);
        assert!(functions[0].is_of("Stack") && !functions[0].is_of("Sta"));
    }

    #[test]
    fn another_type_is_a_change_but_another_hash_or_line_is_none() {
        let changes =
            |from, to| changed(&parse(IR, &[0, 40]), &parse(&IR.replace(from, to), &[0, 9]));
        assert!(changes("0123", "4444").is_empty());
        assert_eq!(changes("file: !2, line: 2", "file: !2, line: 3").len(), 1);
        assert_eq!(changes("max<u8>", "max<i8>"), ["core::cmp::max max<i8>"]);
        assert_eq!(changes("Stack", "Queue").len(), 2);
    }
}
