//! A place where the bundle may act differently from cargo's build. If it can run, the bundle is refused.

use super::tokens::{Token, ends_an_item};
use std::fmt;
use std::ops::Range;

const LONGEST_QUOTE: usize = 60;

/// The reason for what `stringify!` is given.
pub const RESPELT: &str = "the bundle has to spell that differently";

/// Lines mean nothing in a bundle, so the place is told by its item and its code.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubt {
    pub item: Item,
    code: String,
    reason: String,
    pub trigger: Trigger,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    None,
    /// One that can have an effect only if the compiler generates code for it here.
    Function(String),
    Other(String),
}

/// What else it takes for the difference to show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trigger {
    Always,
    /// A destructor of the author's that prints, or changes shared state.
    Destructor,
    /// A call of `type_name` for a type of the bundle.
    OwnType,
}

impl Doubt {
    pub fn new(item: Item, code: &str, reason: impl Into<String>) -> Self {
        let code = Vec::from_iter(code.split_whitespace()).join(" ");
        Self {
            item,
            code: code.chars().take(LONGEST_QUOTE).collect(),
            reason: reason.into(),
            trigger: Trigger::Always,
        }
    }

    /// `tokens` are those of all of `text`.
    pub fn at(
        text: &str,
        tokens: &[Token],
        range: Range<usize>,
        reason: impl Into<String>,
    ) -> Self {
        let item = item_around(tokens, range.start).unwrap_or(Item::None);
        Self::new(item, &text[range], reason)
    }

    pub fn only_with(self, trigger: Trigger) -> Self {
        Self { trigger, ..self }
    }
}

impl Item {
    /// The function or the macro that these tokens start, if they start one.
    pub fn headed_by(heading: &[Token]) -> Option<Self> {
        let at = heading
            .iter()
            .position(|token| ["fn", "macro_rules"].contains(&token.word()))?;
        let is_function = heading[at].word() == "fn";
        let name = heading.get(at + 2 - usize::from(is_function))?.ident()?;
        let name = name.trim_start_matches("r#").into();
        // A `const fn` may run while the program is compiled.
        let is_const = heading[..at].iter().any(|token| token.word() == "const");
        Some(match is_function && !is_const {
            true => Self::Function(name),
            false => Self::Other(name),
        })
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::None => None,
            Self::Function(name) | Self::Other(name) => Some(name),
        }
    }
}

/// The innermost function or macro that holds `offset`.
fn item_around(tokens: &[Token], offset: usize) -> Option<Item> {
    let at = tokens.iter().position(|token| offset < token.range().end)?;
    let inner = tokens[at].inside().and_then(|it| item_around(it, offset));
    inner.or_else(|| Item::headed_by(tokens[..at].rsplit(ends_an_item).next()?))
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(item) = self.item.name() {
            write!(f, "in `{item}`, ")?;
        }
        write!(f, "at `{}`: {}", self.code, self.reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_item_is_the_one_around_the_place() {
        let code = "fn outer() { fn inner() {} /* fn comment */ HERE } static A: u8 = THERE;";
        let tokens = crate::syntax::tokens::lex(code).unwrap();
        let item = |word| item_around(&tokens, code.find(word).unwrap());
        assert_eq!(
            [item("HERE"), item("THERE")],
            [Some(Item::Function("outer".into())), None]
        );
    }
}
