//! Finds the blocks that are operands, so that more of their statement may run after them.

use crate::compiler::{calls_behind, is_in_source};
use crate::syntax::blocks::arms;
use crate::syntax::tokens::{
    Name, Token, TokenKind, contains_word, ends_an_item, macro_arguments, range_of,
    starts_a_statement, walk, word_at, word_before,
};
use cargo_metadata::diagnostic::DiagnosticSpan;
use proc_macro2::Delimiter;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

#[derive(Default)]
pub struct Operands {
    /// The statements of each. Only those are listed whose last expression may have a temporary.
    pub blocks: Vec<Range<usize>>,
    /// The first offsets of those that are a macro's result.
    results: HashSet<usize>,
    /// By their first offsets.
    calls: HashMap<usize, Position>,
    /// How deep the braces of each macro's own syntax go. In its calls, they only look like blocks.
    syntax_depths: HashMap<Name, usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Operand,
    /// At the end of a macro, and so wherever that is called.
    Result,
    /// Its temporaries go right after it in every edition.
    Alone,
}

#[derive(Clone, Copy, PartialEq)]
enum Around {
    Block,
    Expansion,
    Expression,
}

impl Operands {
    pub fn of(code: &[Token]) -> Self {
        let mut operands = Self::default();
        walk(code, &mut |tokens, at| {
            for arm in arms(tokens, at) {
                let name = tokens[at - 1].word().into();
                let depth = operands.syntax_depths.entry(name).or_default();
                *depth = depth_of_braces(arm.matcher).max(*depth);
            }
        });
        operands.search(code, Around::Block, 0);
        operands
    }

    /// Whether the statement goes on, in the expansion of a block that `start` is the start of.
    pub fn goes_on(&self, start: &DiagnosticSpan) -> bool {
        let mut positions = calls_behind(start).map(|call| {
            let position = self.calls.get(&(call.span.byte_start as usize));
            position.filter(|_| is_in_source(&call.span))
        });
        !self.results.contains(&(start.byte_start as usize))
            || positions.find(|&it| it != Some(&Position::Result)) != Some(Some(&Position::Alone))
    }

    fn search(&mut self, tokens: &[Token], around: Around, syntax_depth: usize) {
        for (at, token) in tokens.iter().enumerate() {
            let Some(inside) = token.inside() else {
                continue;
            };
            let arms = arms(tokens, at);
            if !arms.is_empty() {
                for arm in arms {
                    self.search(arm.expansion, Around::Expansion, 0);
                }
            } else if at >= 2 && macro_arguments(tokens, at - 2).is_some() {
                let start = start_of_path(tokens, at - 2);
                let position = position_of(tokens, start..at + 1, around);
                self.calls.insert(tokens[start].range().start, position);
                let depth = self.syntax_depths.get(tokens[at - 2].word());
                self.search(inside, Around::Expression, depth.copied().unwrap_or(0));
            } else if token.delimiter() != Some(Delimiter::Brace) {
                self.search(inside, Around::Expression, syntax_depth);
            } else {
                self.search(inside, Around::Block, syntax_depth.saturating_sub(1));
                let statements = after_inner_attributes(inside);
                let position = position_of(tokens, start_of_block(tokens, at)..at + 1, around);
                if syntax_depth == 0
                    && position != Position::Alone
                    && may_have_temporaries(statements)
                {
                    self.blocks.push(range_of(statements));
                    self.results.extend(
                        (position == Position::Result).then(|| statements[0].range().start),
                    );
                }
            }
        }
    }
}

fn depth_of_braces(tokens: &[Token]) -> usize {
    let depth = |token: &Token| {
        let is_brace = token.delimiter() == Some(Delimiter::Brace);
        Some(usize::from(is_brace) + depth_of_braces(token.inside()?))
    };
    tokens.iter().filter_map(depth).max().unwrap_or(0)
}

fn start_of_path(tokens: &[Token], at: usize) -> usize {
    match word_before(tokens, at, 1) {
        "::" if at >= 2 && tokens[at - 2].starts_path() => start_of_path(tokens, at - 2),
        "::" | "$" => at - 1,
        _ => at,
    }
}

fn start_of_block(tokens: &[Token], brace: usize) -> usize {
    match &tokens[..brace] {
        [.., keyword] if keyword.word() == "unsafe" => brace - 1,
        [.., label, colon]
            if matches!(label.kind, TokenKind::Lifetime(_)) && colon.word() == ":" =>
        {
            brace - 2
        }
        _ => brace,
    }
}

fn after_inner_attributes(block: &[Token]) -> &[Token] {
    match block {
        [hash, bang, _, rest @ ..] if [hash.word(), bang.word()] == ["#", "!"] => {
            after_inner_attributes(rest)
        }
        _ => block,
    }
}

/// False as well for the fields of a struct and the arms of a `match`.
fn may_have_temporaries(block: &[Token]) -> bool {
    let last = block
        .rsplit(|token| token.word() == ";")
        .next()
        .unwrap_or_default();
    match last {
        [] => false,
        [only] => only.inside().is_some(),
        [.., dollar, repeated, _]
            if dollar.word() == "$"
                && repeated
                    .inside()
                    .is_some_and(|it| it.last().is_some_and(ends_an_item)) =>
        {
            false
        }
        [first, second, ..] => {
            !(first.is_ident() && [":", ","].contains(&second.word()))
                && last.iter().all(|token| token.word() != "=>")
        }
    }
}

/// Of the block or the macro call that these of the `tokens` make up.
fn position_of(tokens: &[Token], own: Range<usize>, around: Around) -> Position {
    let (before, after) = (word_before(tokens, own.start, 1), word_at(tokens, own.end));
    let is_braced = tokens[own.end - 1].delimiter() == Some(Delimiter::Brace);
    let heading = tokens[..own.start]
        .rsplit(ends_an_item)
        .next()
        .unwrap_or_default();
    let heads = |word: &str| heading.iter().any(|it| it.word() == word);
    let is_initial =
        before == "=" && after == ";" && ["let", "const", "static"].into_iter().any(heads);
    let is_item = ["fn", "impl", "struct", "enum", "trait", "->"]
        .into_iter()
        .any(heads)
        && !heads("let");
    let is_generic_argument = tokens[own.start].inside().is_some_and(|it| it.len() == 2)
        && (before == "<" && after == ","
            || ["<", ","].contains(&before) && after.starts_with('>'));
    let is_continued = after == "as"
        || tokens
            .get(own.end)
            .is_some_and(|it| is_operator(it) || !is_braced && it.inside().is_some())
            && ![",", ";"].contains(&after);
    let is_operand = match before {
        _ if starts_a_statement(tokens, own.start) => match around {
            Around::Expansion if own.end == tokens.len() => return Position::Result,
            Around::Expression => true,
            Around::Block if is_braced => [".", "?"].contains(&after),
            _ => is_continued,
        },
        _ if is_initial || is_item || is_generic_argument => false,
        "return" | "break" | "match" | "if" | "while" | "in" | "mut" => true,
        "|" if !contains_word(&heading[..heading.len() - 1], "|") => true,
        "=>" if around != Around::Block => true,
        // A closure's body, a match arm and a lazy operand drop their own temporaries.
        "=>" => is_continued && own.len() > 1,
        "|" | "||" | "&&" => is_continued,
        _ => {
            !is_braced
                || own.len() > 1
                || is_operator(&tokens[own.start - 1]) && !["?", "::", "$"].contains(&before)
        }
    };
    match is_operand {
        true => Position::Operand,
        false => Position::Alone,
    }
}

fn is_operator(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Punct(_))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tokens::lex;

    #[test]
    fn a_block_is_an_operand_if_its_statement_goes_on() {
        let count = |code: &str| Operands::of(&lex(code).unwrap()).blocks.len();
        for code in [
            "g({ f() }, 1)",
            "let n = { f() } + 1;",
            "n = unsafe { f() };",
            "n = a | { f() };",
            "n = a > 'done: { f() };",
            "match { f() } { _ => {} }",
            "match n { _ => unsafe { f() } + 1 }",
            "{ let a = 1; a + b }.g();",
            "g(|n| { f() } + 1)",
            "g({ #![allow(unused)] f() })",
            "macro_rules! m { ({ $e:expr }) => {} } m!({ { f() }.g() })",
            "g(1, unsafe { f() } > 2)",
            "g(|| { f() } as u8 + 1)",
            "m!(1 => { f() })",
            "macro_rules! m { ($($e:expr),*) => {{ $($e +)* 0 }} }",
            "S { a: { m! { n } } }",
            "println!(\"{}\", { f() })",
            "macro_rules! m { ({ a + b }) => {{ $e }} }",
            "macro_rules! m { ($($t:tt)*) => ({ $($t)* }) }",
        ] {
            assert_eq!(count(code), 1, "{code}");
        }
        for code in [
            "fn g<T>() -> Vec<T> where T: A, { { f() } if a { f() } else { f() } }",
            "impl<I> A for I where I: Iterator<Item = u8>, { fn f() {} }",
            "let n = unsafe { f() };",
            "g({ f(); }, { n }, |n| { f() }, || { f() })",
            "match n? { 1 => { f() } -1 => unsafe { f() }, _ => {} }",
            "g(S::<T> { a: f() }, m! { f() }, A::<{ $n }, { $m }>)",
            "macro_rules! m { () => { f() }; () => {{ $(f($e);)* }}; ({ $t:tt }) => { m!({ a + b }) } }",
        ] {
            assert_eq!(count(code), 0, "{code}");
        }
    }
}
