//! Reads a macro call: by its expansion if there is one, and else by all that it might use.

use super::Scanner;
use super::builtins::captured_names;
use crate::index::{Index, Kind, MacroId, NodeId};
use crate::resolve::Target;
use crate::syntax::doubt::Doubt;
use crate::syntax::path::Path;
use crate::syntax::tokens::{Name, Token, Tokens, contains_phrase, walk};
use std::rc::Rc;

/// A definition of one of these names may be out of scope, which leaves the standard macro.
#[rustfmt::skip]
const STANDARD_MACROS: &[&str] = &[
    "assert", "assert_eq", "assert_ne", "dbg", "debug_assert", "debug_assert_eq", "debug_assert_ne",
    "eprint", "eprintln", "format", "format_args", "matches", "panic", "print", "println",
    "thread_local", "todo", "unimplemented", "unreachable", "vec", "write", "writeln",
];

/// Stops expansions that multiply without end.
const MAX_EXPANSIONS: usize = 100_000;

pub struct ReadCall {
    path: Path,
    was_quiet: bool,
    /// Keeps the address from being used again.
    _arguments: Tokens,
}

/// The macros whose calls in item position have made `node`.
pub fn macros_around(index: &Index, node: NodeId) -> Vec<Name> {
    let calls = index
        .outward(node)
        .filter(|&it| matches!(index[it].kind, Kind::Call(_)));
    let name = |call: NodeId| {
        let tokens = &index[call].tokens;
        let bang = tokens.iter().rposition(|token| token.word() == "!")?;
        tokens.get(bang.checked_sub(1)?)?.ident().cloned()
    };
    calls.filter_map(name).collect()
}

impl Scanner<'_, '_> {
    /// `tokens` are all of `path!(arguments)`.
    pub(super) fn scan_call(
        &mut self,
        path: &Path,
        tokens: &[Token],
        arguments: &Tokens,
        depth: usize,
    ) {
        if depth > self.depth_limit {
            let obstacle = format!("nests macro calls more than {} deep", self.depth_limit);
            self.references.obstacles.insert(obstacle);
            return;
        }
        let read = ReadCall {
            path: path.clone(),
            was_quiet: self.is_quiet,
            _arguments: arguments.clone(),
        };
        let earlier = self.read_calls.insert(Rc::as_ptr(arguments).cast(), read);
        let covers = |it: ReadCall| it.path == *path && (self.is_quiet || !it.was_quiet);
        if self.expands_macros && earlier.is_some_and(covers) {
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
            let item = self.explorer.item_of(self.owner);
            self.doubt(Doubt::new(item, &format!("{name}!"), reason));
        }
        let outer_macros = self.open_macros.len();
        (self.open_macros).extend(call.expansions.first().map(|_| name.clone()));
        for (id, expansion) in &call.expansions {
            self.expansions += 1;
            let index = &self.explorer.index;
            self.quietly_if(
                index.is_for_debugging(index[*id].node),
                |this| match expansion {
                    Ok(expansion) if this.expands_macros && this.expansions < MAX_EXPANSIONS => {
                        let claims = this.conditions().read_code(&expansion.tokens);
                        this.references.claims.extend(claims);
                        this.scan(&expansion.tokens, depth + 1);
                    }
                    _ => this.scan_unexpanded(*id, arguments, depth),
                },
            );
        }
        if call.expansions.is_empty() || STANDARD_MACROS.contains(&&**name) {
            // An import may have renamed it.
            let original = call.found.iter().find_map(|found| match &found.target {
                Target::Sysroot(name) => Some(name),
                _ => None,
            });
            self.scan_standard_call(original.unwrap_or(name), tokens, depth);
        }
        self.open_macros.truncate(outer_macros);
    }

    /// Without the expansion, any name in the call or the definition may be used in any way.
    fn scan_unexpanded(&mut self, id: MacroId, arguments: &[Token], depth: usize) {
        let mut parts = vec![arguments];
        let arms = self.explorer.index[id].arms.clone();
        if self.references.unexpanded.insert(id) {
            parts.extend(arms.iter().map(|arm| &*arm.body));
        }
        let claims = self.conditions().read_arguments(arguments);
        self.references.claims.extend(claims);
        for part in parts {
            let claims = self.conditions().read_code(part);
            self.references.claims.extend(claims);
            let has_features = !self.krate().source.config.features.is_empty();
            if has_features && contains_phrase(part, &["feature", "=", "$"]) {
                let item = self.explorer.item_of(self.explorer.index[id].node);
                self.doubt(Doubt::new(
                    item,
                    "feature = $",
                    "a macro puts this test together",
                ));
            }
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
}
