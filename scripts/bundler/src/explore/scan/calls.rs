//! Reads a macro call: by its expansion if there is one, and else by all that it might use.

use super::Scanner;
use crate::graph::SOLUTION;
use crate::index::MacroId;
use crate::resolve::Namespace;
use crate::syntax::path::Path;
use crate::syntax::tokens::{Name, Token, Tokens, contains_word, to_stream, walk};
use cargo_metadata::Edition;
use std::rc::Rc;

/// A definition of one of these names may be out of scope, which leaves the standard macro.
#[rustfmt::skip]
const STANDARD_MACROS: &[&str] = &[
    "assert", "assert_eq", "assert_ne", "dbg", "debug_assert", "debug_assert_eq", "debug_assert_ne",
    "eprint", "eprintln", "format", "format_args", "matches", "panic", "print", "println",
    "thread_local", "todo", "unimplemented", "unreachable", "vec", "write", "writeln",
];

/// What these print goes to stderr, which no judge compares.
#[rustfmt::skip]
const DIAGNOSTIC_MACROS: &[&str] = &[
    "assert", "assert_eq", "assert_ne", "dbg", "debug_assert", "debug_assert_eq", "debug_assert_ne",
    "eprint", "eprintln", "panic", "todo", "unimplemented", "unreachable",
];

/// Stops expansions that multiply without end.
const MAX_EXPANSIONS: usize = 100_000;

pub struct ReadCall {
    path: Path,
    /// Keeps the address from being used again.
    _arguments: Tokens,
}

impl Scanner<'_, '_> {
    pub(super) fn scan_call(&mut self, path: &Path, arguments: &Tokens, depth: usize) {
        if depth > self.depth_limit {
            let obstacle = format!("nests macro calls more than {} deep", self.depth_limit);
            self.references.obstacles.insert(obstacle);
            return;
        }
        let read = ReadCall {
            path: path.clone(),
            _arguments: arguments.clone(),
        };
        let earlier = self.read_calls.insert(Rc::as_ptr(arguments).cast(), read);
        if self.expands_macros && earlier.is_some_and(|earlier| earlier.path == *path) {
            return;
        }
        let name = &path.segments[path.segments.len() - 1];
        self.references
            .macro_names
            .extend((path.segments.len() == 1).then(|| name.clone()));
        let call = self
            .explorer
            .expand(self.scope, self.owner, path, arguments);
        self.references.found.extend(call.found.iter().cloned());
        self.references.arms.extend(call.arms());
        if call.changes_arm {
            let reason = format!(
                "it matches another arm in edition {}",
                self.explorer.index.graph.edition
            );
            self.doubt(&format!("{name}!"), &reason);
        }
        for (id, expansion) in &call.expansions {
            self.expansions += 1;
            match expansion {
                Ok(expansion) if self.expands_macros && self.expansions < MAX_EXPANSIONS => {
                    self.scan(&expansion.tokens, depth + 1);
                }
                _ => self.scan_unexpanded(*id, arguments, depth),
            }
        }
        if call.expansions.is_empty() || STANDARD_MACROS.contains(&&**name) {
            self.scan_standard_call(name, arguments, depth);
        }
    }

    /// Without the expansion, any name in the call or the definition may be used in any way.
    fn scan_unexpanded(&mut self, id: MacroId, arguments: &[Token], depth: usize) {
        let mut parts = vec![arguments];
        let arms = self.explorer.index[id].arms.clone();
        if self.references.unexpanded.insert(id) {
            parts.extend(arms.iter().map(|arm| &*arm.body));
        }
        for part in parts {
            let mut names = Vec::new();
            walk(part, &mut |tokens, index| {
                names.extend(tokens[index].segment().cloned());
                names.extend(
                    tokens[index]
                        .string()
                        .iter()
                        .flat_map(|text| captured_names(text)),
                );
            });
            // What it calls is no better known, since `$name` stands for unknown tokens.
            let expands_macros = std::mem::replace(&mut self.expands_macros, false);
            self.scan(part, depth + 1);
            for name in names {
                if self.references.loose_names.insert(name.clone()) {
                    // It may be the name of a macro, as in `$name!(..)`.
                    let call =
                        self.explorer
                            .expand(self.scope, self.owner, &Path::single(name), &[]);
                    self.references.found.extend(
                        call.found
                            .into_iter()
                            .filter(|found| found.node().is_some()),
                    );
                    call.expansions
                        .iter()
                        .for_each(|(other, _)| self.scan_unexpanded(*other, &[], depth));
                }
            }
            self.expands_macros = expands_macros;
        }
    }

    fn scan_standard_call(&mut self, name: &str, arguments: &[Token], depth: usize) {
        let variable = arguments
            .first()
            .and_then(Token::string)
            .unwrap_or_default();
        let obstacle = match name {
            "env" => Some(format!(
                "reads `{variable}` from the environment while it compiles"
            )),
            "include" | "include_str" | "include_bytes" if !contains_word(arguments, "env") => {
                Some(format!(
                    "includes a file that cannot be inlined: {name}!({})",
                    to_stream(arguments)
                ))
            }
            _ => None,
        };
        self.references.obstacles.extend(obstacle);
        let is_reformatted = depth > 0 && self.explorer.index[self.scope].krate != SOLUTION;
        match name {
            "line" | "column" | "file" | "module_path" => {
                self.doubt(&format!("{name}!()"), "it gives a place in the bundle")
            }
            "cfg" => self.references.usage.varies_by_target |= self.is_open(arguments),
            "stringify" if self.gains_a_raw_name(arguments) => self.doubt(
                "stringify!",
                "a name that is now a keyword is printed with `r#`",
            ),
            "stringify" if is_reformatted && has_several_tokens(arguments) => self.doubt(
                "stringify!",
                "its text may lose blanks, or name the bundle's paths",
            ),
            _ => {}
        }
        if name.starts_with("write") {
            self.references.members.insert("write_fmt".into());
        }
        for name in arguments
            .iter()
            .filter_map(Token::string)
            .flat_map(|text| captured_names(&text))
        {
            self.paths.push((Path::single(name), Namespace::Value));
        }
        let was_in_diagnostic = self.is_in_diagnostic;
        self.is_in_diagnostic |= DIAGNOSTIC_MACROS.contains(&name);
        self.scan(arguments, depth);
        self.is_in_diagnostic = was_in_diagnostic;
    }

    /// Whether the bundle has to escape one of these names, which its crate could leave bare.
    fn gains_a_raw_name(&self, tokens: &[Token]) -> bool {
        let index = &self.explorer.index;
        let own = index.graph[index[self.scope].krate].edition();
        let has = |name| contains_word(tokens, name);
        own == Edition::E2015
            && ["r#async", "r#await", "r#dyn", "r#try"]
                .into_iter()
                .any(has)
            || own < Edition::E2024 && index.graph.edition >= Edition::E2024 && has("gen")
    }
}

fn has_several_tokens(tokens: &[Token]) -> bool {
    match tokens {
        [only] => only
            .inside()
            .is_some_and(|inside| has_several_tokens(inside)),
        _ => !tokens.is_empty(),
    }
}

/// The names that a format string may capture, as in `{LIMIT}` and `{:WIDTH$.DIGITS$}`.
fn captured_names(text: &str) -> Vec<Name> {
    let placeholders = text
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split('}').next());
    let words = placeholders
        .flat_map(|placeholder| placeholder.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words
        .map(|word| word.trim_start_matches('0'))
        .filter(|word| !word.is_empty())
        .map(Name::from)
        .collect()
}
