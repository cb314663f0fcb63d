//! Edition 2024 drops the temporaries of an `if let` before its `else`, and those of a block's last
//! expression at the block's end. Earlier ones drop both later. rustc's lints miss the usual case, which
//! is a method that is called through a `RefCell`'s guard.

use crate::syntax::blocks::{block_after, ending, expansions, tail};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Token, contains_word, range_of, walk, word_at, word_before};
use proc_macro2::Delimiter;
use std::ops::Range;

/// Whether this code may have a temporary whose drop matters.
pub fn may_have_guards(code: &[Token]) -> bool {
    let names = ["RefCell", "Mutex", "RwLock", "borrow_mut", "Drop", "Weak"];
    names.iter().any(|name| contains_word(code, name))
}

pub struct Carrier<'a, 'e> {
    pub is_forward: bool,
    pub is_authors: bool,
    pub has_guards: bool,
    pub edits: &'a mut Edits<'e>,
}

impl Carrier<'_, '_> {
    /// A macro may be handed a guard from anywhere.
    pub fn carry(&mut self, tokens: &[Token], in_macro: bool) {
        for (at, token) in tokens.iter().enumerate() {
            if let Some(choice) = Choice::at(tokens, at)
                && (in_macro || self.has_guards && choice.has_call)
            {
                choice.carry(self.is_forward, self.edits);
            }
            let Some(inside) = token.inside() else {
                continue;
            };
            let arms = expansions(tokens, at);
            if !arms.is_empty() {
                arms.iter().for_each(|it| self.carry(it, true));
                continue;
            }
            // An earlier drop only frees what the later one would have held.
            if !self.is_forward
                && token.delimiter() == Some(Delimiter::Brace)
                && word_before(tokens, at, 1) != "!"
                && (in_macro || self.has_guards)
                && let Some(tail) = self.tail_to_carry(tokens, at, in_macro)
            {
                // A match arm drops its temporaries in every edition.
                self.edits
                    .wrap(range_of(tail), "match () { () => { ", " } }");
            }
            self.carry(inside, in_macro);
        }
    }

    /// The last expression of the block at `at`, if it may take a guard. In a bare block of the
    /// author's, whose statement may go on, any call or argument may be one.
    fn tail_to_carry<'t>(
        &self,
        tokens: &'t [Token],
        at: usize,
        in_macro: bool,
    ) -> Option<&'t [Token]> {
        let (block, before) = (tokens[at].inside()?, word_before(tokens, at, 1));
        let last = ending(block);
        let may_hide_one = self.is_authors
            && self.has_guards
            && (at == 0 || [",", "=", "+", "-", "*", "match", "unsafe"].contains(&before))
            && last
                .iter()
                .any(|it| it.word() == "$" || it.delimiter() == Some(Delimiter::Parenthesis));
        let tail = match may_hide_one && in_macro && tokens.len() == 1 {
            true => last,
            false => (may_hide_one || takes_a_guard(last)).then(|| tail(block))??,
        };
        (word_at(tail, 0) != "#" && (may_hide_one || takes_a_guard(tail))).then_some(tail)
    }
}

/// Outside any block of its own.
fn takes_a_guard(tokens: &[Token]) -> bool {
    let methods = ["borrow", "borrow_mut", "lock", "read", "write"];
    (0..tokens.len()).any(|at| match (tokens[at].delimiter(), tokens[at].inside()) {
        (Some(Delimiter::Brace), _) => false,
        (_, Some(inside)) if inside.is_empty() => methods.contains(&word_before(tokens, at, 1)),
        (_, inside) => inside.is_some_and(|it| takes_a_guard(it)),
    })
}

/// `if let PATTERN = VALUE THEN else OTHERWISE`
pub struct Choice {
    /// From `if` to `=`.
    head: Range<usize>,
    pattern: Range<usize>,
    then: Range<usize>,
    /// From `else` on.
    otherwise: Range<usize>,
    follows_else: bool,
    has_call: bool,
    /// Whether it is our own rewriting of one.
    pub is_carried: bool,
}

/// The `if let` whose condition starts at `offset`.
pub fn choice_around(code: &[Token], offset: usize) -> Option<Choice> {
    let mut found = None;
    walk(code, &mut |tokens, at| {
        if tokens
            .get(at + 1)
            .is_some_and(|it| it.range().start == offset)
        {
            found = found.take().or_else(|| Choice::at(tokens, at));
        }
    });
    found
}

impl Choice {
    fn at(tokens: &[Token], start: usize) -> Option<Self> {
        if [word_at(tokens, start), word_at(tokens, start + 1)] != ["if", "let"] {
            return None;
        }
        let equals = (start..tokens.len()).find(|&at| tokens[at].word() == "=")?;
        let then = block_after(tokens, equals + 1)?;
        let mut last = then.end;
        while word_at(tokens, last) == "else" {
            let start = last + 1 + usize::from(word_at(tokens, last + 1) == "if");
            last = block_after(tokens, start)?.end;
        }
        (last > then.end).then(|| Self {
            has_call: tokens[equals..then.start]
                .iter()
                .any(|it| it.inside().is_some()),
            head: range_of(&tokens[start..=equals]),
            pattern: range_of(&tokens[start + 2..equals]),
            otherwise: range_of(&tokens[then.end..last]),
            then: range_of(&tokens[then]),
            is_carried: word_before(tokens, start, 2) == "__taken",
            follows_else: word_before(tokens, start, 1) == "else",
        })
    }

    pub fn carry(&self, is_forward: bool, edits: &mut Edits) {
        match is_forward {
            true => self.rewrite_as_match(edits),
            false => self.drop_before_else(edits),
        }
    }

    /// A `let` statement drops its temporaries at its end in every edition.
    fn drop_before_else(&self, edits: &mut Edits) {
        edits.replace(
            self.head.start..self.head.start + "if".len(),
            "if let Some(__value) = { let __taken = if",
        );
        edits.wrap(
            self.then.clone(),
            "{ Some(",
            ") } else { None }; __taken } { __value }",
        );
    }

    /// A `match` drops its temporaries last in every edition.
    fn rewrite_as_match(&self, edits: &mut Edits) {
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
