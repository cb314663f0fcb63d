//! Edition 2024 drops the temporaries of an `if let` before its `else`, and earlier ones after it.

use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Token, range_of, walk, word_at, word_before};
use proc_macro2::Delimiter;
use std::ops::Range;

/// `if let PATTERN = VALUE THEN else OTHERWISE`
pub struct Choice {
    /// From `if` to `=`.
    head: Range<usize>,
    pattern: Range<usize>,
    then: Range<usize>,
    /// From `else` on.
    otherwise: Range<usize>,
    follows_else: bool,
}

/// The choices in the definition at `index`. rustc's lint for them passes over macros.
pub fn choices_in_macro(tokens: &[Token], index: usize) -> Vec<Choice> {
    let mut choices = Vec::new();
    let definition = tokens.get(index + 3).and_then(Token::inside);
    for arm in definition
        .into_iter()
        .flat_map(|arms| arms.split(|token| token.word() == ";"))
    {
        walk(arm.get(2..).unwrap_or_default(), &mut |tokens, index| {
            choices.extend(Choice::at(tokens, index))
        });
    }
    choices
}

impl Choice {
    pub fn at(tokens: &[Token], start: usize) -> Option<Self> {
        if [word_at(tokens, start), word_at(tokens, start + 1)] != ["if", "let"] {
            return None;
        }
        let equals = (start..tokens.len()).find(|&at| tokens[at].word() == "=")?;
        let then = block_after(tokens, equals + 1)?;
        let mut last = then.end;
        while word_at(tokens, last) == "else" {
            last = block_after(tokens, last + 1)?.end;
        }
        (last > then.end).then(|| Self {
            head: range_of(&tokens[start..=equals]),
            pattern: range_of(&tokens[start + 2..equals]),
            otherwise: range_of(&tokens[then.end..last]),
            then: range_of(&tokens[then]),
            follows_else: word_before(tokens, start, 1) == "else",
        })
    }

    pub fn condition(&self) -> Range<usize> {
        self.head.start..self.then.start
    }

    /// A `let` statement drops its temporaries at its end in every edition.
    pub fn drop_before_else(&self, edits: &mut Edits) {
        edits.insert(self.head.start, "if let Some(__value) = { let __taken = ");
        edits.wrap(
            self.then.clone(),
            "{ Some(",
            ") } else { None }; __taken } { __value }",
        );
    }

    /// A `match` drops its temporaries last in every edition.
    pub fn rewrite_as_match(&self, edits: &mut Edits) {
        let (open, close) = if self.follows_else {
            ("{", "}")
        } else {
            ("", "")
        };
        let pattern = &edits.text()[self.pattern.clone()];
        edits.replace(self.head.clone(), format!("{open}match"));
        edits.insert(self.then.start, format!("{{ {pattern} => "));
        edits.replace(
            self.otherwise.start..self.otherwise.start + "else".len(),
            ", _ =>",
        );
        edits.wrap(self.otherwise.clone(), "", format!("}}{close}"));
    }
}

/// The tokens of the block that ends a condition: `{..}`, or a captured `$block` before an `else`
/// or after one. A `match` or an `unsafe` in the condition takes a block for itself.
fn block_after(tokens: &[Token], start: usize) -> Option<Range<usize>> {
    let mut taken = 0;
    for at in start..tokens.len() {
        let ends_branch = word_at(tokens, at + 2) == "else" || word_before(tokens, at, 1) == "else";
        match tokens[at].word() {
            ";" => return None,
            "match" | "unsafe" => taken += 1,
            "$" if ends_branch && tokens.get(at + 1)?.is_ident() => return Some(at..at + 2),
            _ if tokens[at].delimited(Delimiter::Brace).is_none() => {}
            _ if taken == 0 => return Some(at..at + 1),
            _ => taken -= 1,
        }
    }
    None
}
