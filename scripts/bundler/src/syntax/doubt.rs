//! A place where the bundle may act differently from cargo's build.

use super::tokens::{Name, Token, ends_an_item};
use std::fmt;
use std::ops::Range;

const LONGEST_QUOTE: usize = 60;

/// Lines mean nothing in a bundle, so the place is told by its item and its code.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubt {
    pub item: Option<String>,
    pub code: String,
    pub reason: String,
}

impl Doubt {
    /// `tokens` are those of all of `text`.
    pub fn at(
        text: &str,
        tokens: &[Token],
        range: Range<usize>,
        reason: impl Into<String>,
    ) -> Self {
        let item = item_around(tokens, range.start).map(|name| name.to_string());
        let code: Vec<_> = text[range].split_whitespace().collect();
        Self {
            item,
            code: code.join(" ").chars().take(LONGEST_QUOTE).collect(),
            reason: reason.into(),
        }
    }
}

/// The innermost function or macro that holds `offset`.
fn item_around(tokens: &[Token], offset: usize) -> Option<&Name> {
    let at = tokens.iter().position(|token| offset < token.range().end)?;
    let heading = tokens[..at].rsplit(ends_an_item).next()?;
    let own = (0..heading.len()).find_map(|at| match heading[at].word() {
        "fn" => heading.get(at + 1)?.ident(),
        "macro_rules" => heading.get(at + 2)?.ident(),
        _ => None,
    });
    let inner = tokens[at]
        .inside()
        .and_then(|inside| item_around(inside, offset));
    inner.or(own)
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(item) = &self.item {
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
        let item = |word| item_around(&tokens, code.find(word).unwrap()).map(|name| &**name);
        assert_eq!([item("HERE"), item("THERE")], [Some("outer"), None]);
    }
}
