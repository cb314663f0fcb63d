//! Reads a call of one of std's macros. Some take their value from where they are called.

use super::Scanner;
use crate::explore::claims::{Claim, Conditions, Kind};
use crate::graph::SOLUTION;
use crate::index::{self, NodeId, Written};
use crate::load::Builtin;
use crate::resolve::Namespace;
use crate::syntax::doubt::{Doubt, RESPELT};
use crate::syntax::path::Path;
use crate::syntax::quiet;
use crate::syntax::tokens::{Name, Token, contains_word, to_stream, walk};
use cargo_metadata::Edition;

const DIFFERS: &str =
    "it differs between the calls of its macro, whose text stands once in a bundle";

impl Scanner<'_, '_> {
    /// `call` is all of `path!(arguments)`.
    pub(super) fn scan_standard_call(&mut self, name: &str, call: &[Token], depth: usize) {
        let arguments = call[call.len() - 1].inside().map_or(&[][..], |it| it);
        match name {
            "env" | "option_env" | "include" | "include_str" | "include_bytes" => {
                return self.scan_import(name, call, arguments);
            }
            "line" | "column" | "file" | "module_path" if !self.is_quiet => {
                self.scan_place(name, call, depth)
            }
            "stringify" if !self.is_quiet => self.scan_stringify(call, arguments),
            "cfg" => {
                self.references.usage.varies_by_target |= self.is_open(arguments);
                // It may be called by another name.
                let mut conditions = self.conditions();
                let written = self.explorer.index.written(call);
                let is_plain =
                    written.is_some_and(|it| !self.explorer.index.text_at(&it).contains('$'));
                conditions.read(arguments, is_plain);
                let claims = conditions.claims;
                self.references.claims.extend(claims);
            }
            _ => {}
        }
        if name.starts_with("write") {
            self.references.members.insert("write_fmt".into());
        }
        let strings = arguments.iter().filter_map(Token::string);
        for name in strings.flat_map(|text| captured_names(&text)) {
            self.paths.push((Path::single(name), Namespace::Value));
        }
        let (condition, message) = arguments.split_at(quiet::start_of_message(name, arguments));
        self.scan(condition, depth);
        self.quietly_if(true, |this| this.scan(message, depth));
    }

    /// A variable or a file of the author's machine.
    fn scan_import(&mut self, name: &str, call: &[Token], arguments: &[Token]) {
        let index = &self.explorer.index;
        // An unknown `option_env!` is left to the judge's compiler.
        let unchanged = || Some(index.text_at(&index.written(call)?).to_owned());
        let is_optional = name == "option_env";
        let value = self.value_of(name, arguments);
        let obstacle = match value.or_else(|| unchanged().filter(|_| is_optional)) {
            Some(value) => return self.give_value(call, value),
            None if is_optional => return,
            None if name == "env" => format!(
                "reads `{}` from the environment while it compiles",
                arguments
                    .first()
                    .and_then(Token::string)
                    .unwrap_or_default()
            ),
            None => format!(
                "includes a file that cannot be inlined: {name}!({})",
                to_stream(arguments)
            ),
        };
        self.references.obstacles.insert(obstacle);
    }

    fn scan_place(&mut self, name: &str, call: &[Token], depth: usize) {
        let value = match name {
            // The body of a macro that is not expanded stands for all of its calls.
            _ if !self.expands_macros && depth > 0 => None,
            "module_path" => Some(format!("{:?}", self.module_path())),
            _ => self.value_of(name, &[]),
        };
        if name == "line"
            && value.is_some()
            && let Some(line) = self.line_in_solution()
        {
            let doubt = self.doubt_at(call, DIFFERS);
            return self.claim(self.explorer.index.written(call), line, doubt);
        }
        match value {
            Some(value) => self.give_value(call, value),
            None => self.doubt(self.doubt_at(call, "it would give a place in the bundle")),
        }
    }

    /// For `line!()`, if the call that it takes its line from stands in the solution's crate.
    fn line_in_solution(&self) -> Option<Kind> {
        let index = &self.explorer.index;
        let own = |token| index.written_token(token).filter(|it| it.krate == SOLUTION);
        self.calls.iter().rev().find_map(|call| {
            let line = self.explorer.loader.evaluate(&Builtin {
                name: "line",
                arguments: &[],
                krate: SOLUTION,
                calls: &[own(&call.arguments)?.range.start],
            });
            Some(Kind::Line {
                number: line?.trim_end_matches("u32").parse().ok()?,
                call: own(&call.start)?.range.start,
            })
        })
    }

    fn module_path(&self) -> String {
        let index = &self.explorer.index;
        let is_module = |&node: &NodeId| matches!(index[node].kind, index::Kind::Module(_));
        let modules = index.outward(self.owner).filter(is_module);
        let mut names = Vec::from_iter(modules.filter_map(|node| index[node].name.as_deref()));
        let krate = index.graph[index[self.scope].krate].name();
        names.push(&krate);
        names.reverse();
        names.join("::")
    }

    fn value_of(&self, name: &str, arguments: &[Token]) -> Option<String> {
        let index = &self.explorer.index;
        let krate = index[self.scope].krate;
        let written = self
            .calls
            .iter()
            .filter_map(|it| index.written_token(&it.arguments));
        let own = written.filter(|place| place.krate == krate);
        self.explorer.loader.evaluate(&Builtin {
            name,
            arguments,
            krate,
            calls: &Vec::from_iter(own.map(|place| place.range.start)),
        })
    }

    fn give_value(&mut self, call: &[Token], value: String) {
        let place = self.explorer.index.written(call);
        let reason = match place {
            Some(_) => DIFFERS,
            None => "a macro puts this call together",
        };
        let kind = match self.is_quiet {
            true => Kind::MayBecome(value),
            false => Kind::Becomes(value),
        };
        self.claim(place, kind, self.doubt_at(call, reason));
    }

    fn scan_stringify(&mut self, call: &[Token], arguments: &[Token]) {
        let index = &self.explorer.index;
        // Our own library only names things in its error messages.
        let own = index.written_token(&call[call.len() - 1]);
        if own.is_some_and(|it| index.graph[it.krate].is_ours()) {
            return;
        }
        let mut words = Vec::new();
        walk(arguments, &mut |tokens, at| {
            let is_word = tokens[at].inside().is_none();
            words.extend(is_word.then(|| index.written_token(&tokens[at])).flatten());
        });
        let edition = index.graph[index[self.scope].krate].edition();
        let keywords = ["r#async", "r#await", "r#dyn", "r#try"];
        let is_escaped =
            edition == Edition::E2015 && keywords.iter().any(|it| contains_word(arguments, it));
        let doubt = self.doubt_at(call, RESPELT);
        if is_escaped {
            self.doubt(doubt.clone());
        }
        if words.len() > 1 || arguments.iter().any(|it| it.delimiter().is_some()) {
            let carriers = self.calls.iter().filter_map(|call| call.defined.clone());
            self.references.spaced_macros.extend(carriers);
        }
        for word in words {
            self.claim(Some(word), Kind::Stays, doubt.clone());
        }
    }

    fn doubt_at(&self, call: &[Token], reason: &str) -> Doubt {
        let code = to_stream(call).to_string().replacen(" ! ", "!", 1);
        Doubt::new(self.explorer.item_of(self.owner), &code, reason)
    }

    fn claim(&mut self, place: Option<Written>, kind: Kind, doubt: Doubt) {
        self.references.claims.push(Claim {
            place,
            kind,
            krate: self.explorer.index[self.scope].krate,
            doubt,
        });
    }

    pub(super) fn conditions(&self) -> Conditions<'_> {
        self.explorer.conditions_in(self.owner)
    }
}

/// The names that a format string may capture, as in `{LIMIT}` and `{:WIDTH$.DIGITS$}`.
pub fn captured_names(text: &str) -> Vec<Name> {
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
