//! Reads a call of one of std's macros. Some take their value from where they are called.

use super::{PLACE, Scanner};
use crate::explore::claims::{Claim, Conditions, Kind};
use crate::index::Written;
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
                self.doubt(self.doubt_at(call, PLACE))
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
        let value = (self.explorer.loader).evaluate(index[self.scope].krate, name, arguments);
        let obstacle = match value.or_else(|| unchanged().filter(|_| is_optional)) {
            Some(value) => return self.give_value(call, value),
            None if is_optional => return,
            // As in `#[doc = include_str!(…)]`.
            None if self.is_quiet && name == "include_str" => {
                return self.give_value(call, "\"\"".into());
            }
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
            let carriers = self.open_macros.iter().cloned();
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
