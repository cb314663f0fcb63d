//! Decides the parts of a `cfg` predicate that do not depend on the judge's machine.

use super::tokens::{Token, Tokens, contains_word, to_stream};
use std::collections::BTreeSet;
use std::fmt;

/// What is known to be set while one crate compiles.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub features: BTreeSet<String>,
    /// By the judge or a build script, as `name` or `name="value"`.
    pub set: BTreeSet<String>,
    /// Taken as false, whatever the target.
    pub unset: BTreeSet<String>,
    /// A published crate counts on no flag of the judge's, and needs no tuning for rare machines.
    pub is_published: bool,
}

/// What is left of a predicate for the judge's compiler.
#[derive(Clone, Debug)]
pub enum Predicate {
    Known(bool),
    /// Such as `unix` or `target_os = "linux"`.
    Test(Tokens),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Predicate {
    /// Its value where exactly these are set, as `rustc --print cfg` lists them.
    pub fn holds(&self, set: &BTreeSet<String>) -> bool {
        match self {
            Self::Known(value) => *value,
            Self::Test(_) => set.contains(&self.to_string().replace(' ', "")),
            Self::Not(operand) => !operand.holds(set),
            Self::All(operands) => operands.iter().all(|operand| operand.holds(set)),
            Self::Any(operands) => operands.iter().any(|operand| operand.holds(set)),
        }
    }

    /// Its value in a release build without flags of the author's, unless that depends on the machine.
    pub fn in_release(&self) -> Option<bool> {
        let combined = |operands: &[Self], decisive| {
            let values = Vec::from_iter(operands.iter().map(Self::in_release));
            match values.contains(&Some(decisive)) {
                true => Some(decisive),
                false => (!values.contains(&None)).then_some(!decisive),
            }
        };
        match self {
            Self::Known(value) => Some(*value),
            Self::Test(test) => {
                let name = test.first()?.ident()?;
                (&**name == "debug_assertions" || !is_the_compilers(name)).then_some(false)
            }
            Self::Not(operand) => operand.in_release().map(|value| !value),
            Self::All(operands) => combined(operands, false),
            Self::Any(operands) => combined(operands, true),
        }
    }

    pub fn known(&self) -> Option<bool> {
        match self {
            Self::Known(value) => Some(*value),
            _ => None,
        }
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |operands: &[Self]| {
            let operands: Vec<_> = operands.iter().map(Self::to_string).collect();
            operands.join(", ")
        };
        match self {
            Self::Known(true) => write!(f, "all()"),
            Self::Known(false) => write!(f, "any()"),
            Self::Test(tokens) => write!(f, "{}", to_stream(tokens)),
            Self::Not(operand) => write!(f, "not({operand})"),
            Self::All(operands) => write!(f, "all({})", list(operands)),
            Self::Any(operands) => write!(f, "any({})", list(operands)),
        }
    }
}

const NEVER_SET: &[&str] = &[
    "test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt",
];

fn is_the_compilers(name: &str) -> bool {
    name.starts_with("target_") || ["unix", "windows", "debug_assertions", "panic"].contains(&name)
}

impl Config {
    pub fn decide(&self, predicate: &[Token]) -> Predicate {
        let open = || Predicate::Test(predicate.into());
        match predicate {
            [rest @ .., comma] if comma.word() == "," => self.decide(rest),
            [only] if only.specifier().is_some() => self.decide(only.inside().map_or(&[], |it| it)),
            [name] => self
                .is_set(name.word(), None)
                .map_or_else(open, Predicate::Known),
            [name, equals, value] if equals.word() == "=" => (value.string())
                .and_then(|value| self.is_set(name.word(), Some(&value)))
                .map_or_else(open, Predicate::Known),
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

    /// Whether `test` is a feature or a flag that this crate has, and a bundle would lack.
    pub fn sets(&self, test: &[Token]) -> bool {
        let is_flag = |name: &Token| !is_the_compilers(name.word()) && name.word() != "true";
        test.first().is_some_and(is_flag) && self.decide(test).known() == Some(true)
    }

    /// The new predicate, if deciding changes it.
    pub fn simplify(&self, predicate: &[Token]) -> Option<Predicate> {
        let decision = self.decide(predicate);
        let squeeze = |text: &str| text.replace(' ', "");
        let same = squeeze(&decision.to_string()) == squeeze(&to_stream(predicate).to_string());
        (!same).then_some(decision)
    }

    /// Whether `attribute`, the part within `#[...]`, removes what it stands on.
    pub fn disables(&self, attribute: &[Token]) -> bool {
        match attribute {
            [name] => ["test", "bench"].contains(&name.word()),
            [name, predicate] if name.word() == "cfg" && !contains_word(attribute, "$") => {
                predicate
                    .inside()
                    .is_some_and(|inside| self.decide(inside).known() == Some(false))
            }
            _ => false,
        }
    }

    fn combine(&self, operator: &str, operands: &[Token]) -> Option<Predicate> {
        if operator == "not" {
            return Some(match self.decide(operands) {
                Predicate::Known(value) => Predicate::Known(!value),
                open => Predicate::Not(open.into()),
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
                Predicate::Known(value) if value == decisive => {
                    return Some(Predicate::Known(value));
                }
                Predicate::Known(_) => {}
                undecided => open.push(undecided),
            }
        }
        Some(match open.len() {
            0 => Predicate::Known(!decisive),
            1 => open.remove(0),
            _ if decisive => Predicate::Any(open),
            _ => Predicate::All(open),
        })
    }

    fn is_set(&self, name: &str, value: Option<&str>) -> Option<bool> {
        let printed = value.map_or(name.into(), |value| format!("{name}={value:?}"));
        match (name, value) {
            _ if self.set.contains(&printed) => Some(true),
            _ if self.unset.contains(&printed) => Some(false),
            ("feature", Some(feature)) => Some(self.features.contains(feature)),
            ("true", None) => Some(true),
            ("false", None) => Some(false),
            ("target_has_atomic", Some("8" | "16" | "32" | "ptr")) if self.is_published => {
                Some(true)
            }
            (_, Some(value)) if self.is_published && is_rare(name, value) => Some(false),
            _ if NEVER_SET.contains(&name) => Some(false),
            _ if is_the_compilers(name) => None,
            _ => self.is_published.then_some(false),
        }
    }
}

/// Whether no judge is known to be like this. If one were, it would get the crate's general code.
fn is_rare(name: &str, value: &str) -> bool {
    let usual: &[&str] = match name {
        "target_arch" => &["x86", "x86_64", "aarch64"],
        "target_family" => &["unix", "windows"],
        "target_feature" => &["fxsr", "sse", "sse2"],
        "target_os" => &["linux", "windows", "macos"],
        _ => return false,
    };
    !usual.contains(&value)
}

pub fn split_at_commas(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens
        .split(|token| token.word() == ",")
        .filter(|part| !part.is_empty())
}
