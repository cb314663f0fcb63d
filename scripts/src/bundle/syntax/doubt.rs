//! A place where the bundle may act differently from cargo's build.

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
    pub fn at(text: &str, range: Range<usize>, reason: impl Into<String>) -> Self {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        let before: Vec<_> = text[..range.start]
            .split(|c| !is_in_name(c))
            .filter(|word| !word.is_empty())
            .collect();
        let heading = before
            .windows(2)
            .rfind(|pair| ["fn", "macro_rules"].contains(&pair[0]));
        let code: Vec<_> = text[range].split_whitespace().collect();
        Self {
            item: heading.map(|pair| pair[1].into()),
            code: code.join(" ").chars().take(LONGEST_QUOTE).collect(),
            reason: reason.into(),
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(item) = &self.item {
            write!(f, "in `{item}`, ")?;
        }
        write!(f, "at `{}`: {}", self.code, self.reason)
    }
}
