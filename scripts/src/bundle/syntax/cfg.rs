//! Decides the parts of a `cfg` predicate that do not depend on the judge's machine.

use super::tokens::{Token, TokenKind, contains_word, to_stream};
use proc_macro2::Delimiter;
use std::collections::BTreeSet;

/// What is known to be set while one crate compiles.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub features: BTreeSet<String>,
    /// As build scripts print them: `name` or `name="value"`.
    pub from_build_script: BTreeSet<String>,
    /// The author may count on flags that the judge passes; a published crate does not.
    pub unknown_names_are_unset: bool,
}

#[derive(Debug, PartialEq)]
pub enum Decision {
    Known(bool),
    /// The predicate that is left for the judge's compiler.
    Open(String),
}

impl Decision {
    pub fn predicate(&self) -> &str {
        match self {
            Self::Known(true) => "all()",
            Self::Known(false) => "any()",
            Self::Open(rest) => rest,
        }
    }
}

const NEVER_SET: &[&str] = &[
    "test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt",
];
const SET_BY_THE_COMPILER: &[&str] = &["unix", "windows", "debug_assertions", "panic"];

impl Config {
    pub fn decide(&self, predicate: &[Token]) -> Decision {
        let open = || Decision::Open(to_stream(predicate).to_string());
        match predicate {
            [rest @ .., comma] if comma.word() == "," => self.decide(rest),
            [
                Token {
                    kind: TokenKind::Group(Delimiter::None, inside),
                    ..
                },
            ] => self.decide(inside),
            [name] => self
                .is_set(name.word(), None)
                .map_or_else(open, Decision::Known),
            [name, equals, value] if equals.word() == "=" => (value.string())
                .and_then(|value| self.is_set(name.word(), Some(&value)))
                .map_or_else(open, Decision::Known),
            [name, operands] => match operands.inside() {
                // Which operands a macro's repetition makes is not known here.
                Some(operands) if !operands.iter().any(|token| token.word() == "$") => {
                    self.combine(name.word(), operands).unwrap_or_else(open)
                }
                _ => open(),
            },
            _ => open(),
        }
    }

    /// The new predicate, if deciding changes it.
    pub fn simplify(&self, predicate: &[Token]) -> Option<Decision> {
        let decision = self.decide(predicate);
        let squeeze = |text: &str| text.replace(' ', "");
        let same = squeeze(decision.predicate()) == squeeze(&to_stream(predicate).to_string());
        (!same).then_some(decision)
    }

    /// Whether `attribute`, the part within `#[...]`, removes what it stands on.
    pub fn disables(&self, attribute: &[Token]) -> bool {
        match attribute {
            [name] => ["test", "bench"].contains(&name.word()),
            [name, predicate] if name.word() == "cfg" && !contains_word(attribute, "$") => {
                predicate
                    .inside()
                    .is_some_and(|inside| self.decide(inside) == Decision::Known(false))
            }
            _ => false,
        }
    }

    fn combine(&self, operator: &str, operands: &[Token]) -> Option<Decision> {
        if operator == "not" {
            return Some(match self.decide(operands) {
                Decision::Known(value) => Decision::Known(!value),
                Decision::Open(rest) => Decision::Open(format!("not({rest})")),
            });
        }
        let decisive = match operator {
            "all" => false,
            "any" => true,
            _ => return None,
        };
        let mut open = Vec::new();
        for operand in split_at_commas(operands) {
            match self.decide(operand) {
                Decision::Known(value) if value == decisive => return Some(Decision::Known(value)),
                Decision::Known(_) => {}
                Decision::Open(rest) => open.push(rest),
            }
        }
        Some(match open.len() {
            0 => Decision::Known(!decisive),
            1 => Decision::Open(open.remove(0)),
            _ => Decision::Open(format!("{operator}({})", open.join(", "))),
        })
    }

    fn is_set(&self, name: &str, value: Option<&str>) -> Option<bool> {
        let printed = value.map_or(name.into(), |value| format!("{name}={value:?}"));
        match (name, value) {
            _ if self.from_build_script.contains(&printed) => Some(true),
            ("feature", Some(feature)) => Some(self.features.contains(feature)),
            ("ONLINE_JUDGE" | "true", None) => Some(true),
            ("false", None) => Some(false),
            _ if NEVER_SET.contains(&name) => Some(false),
            _ if name.starts_with("target_") || SET_BY_THE_COMPILER.contains(&name) => None,
            _ => self.unknown_names_are_unset.then_some(false),
        }
    }
}

pub fn split_at_commas(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens
        .split(|token| token.word() == ",")
        .filter(|part| !part.is_empty())
}
