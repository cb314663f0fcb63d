//! Finds blocks and their last expressions by tokens alone, so also in macros.

use super::tokens::{
    Name, Token, TokenKind, Tokens, contains_word, ends_an_item, lex, macro_arguments, range_of,
    starts_a_statement, to_stream, walk, word_at, word_before,
};
use proc_macro2::Delimiter;
use std::collections::HashMap;
use std::ops::Range;
use syn::parse::Parser;
use syn::spanned::Spanned;

/// What follows a block's last semicolon or repetition.
pub fn ending(block: &[Token]) -> &[Token] {
    let ends_statement = |&at: &usize| {
        let is_repetition = word_before(block, at, 2) == "$" && block[at - 1].inside().is_some();
        block[at].word() == ";" || is_repetition && ["*", "+", "?"].contains(&block[at].word())
    };
    &block[(0..block.len())
        .rfind(ends_statement)
        .map_or(0, |at| at + 1)..]
}

/// The last expression, if these tokens are a block's and it has one.
pub fn tail(block: &[Token]) -> Option<&[Token]> {
    // Statements such as loops end without a semicolon. The parser is shown their outlines only.
    let rest = ending(block);
    let mut outline = Vec::from_iter(rest.iter().filter(|it| it.word() != "$").cloned());
    for token in &mut outline {
        if let TokenKind::Group(brackets, inside) = &mut token.kind {
            let is_index = *brackets == Delimiter::Bracket;
            *inside = lex(if is_index { "0" } else { "" }).ok()?;
        }
    }
    let statements = syn::Block::parse_within.parse2(to_stream(&outline)).ok()?;
    let start = statements.last()?.span().byte_range().start;
    let first = rest.iter().position(|it| it.range().start == start)?;
    let tail = &rest[first - usize::from(word_before(rest, first, 1) == "$")..];
    let is_expression = match statements.last()? {
        syn::Stmt::Expr(_, semicolon) => semicolon.is_none(),
        syn::Stmt::Macro(_) => true,
        _ => false,
    };
    is_expression.then_some(tail)
}

/// The tokens of the block that ends a condition: `{..}`, or a captured `$block` before an `else`
/// or after one. A `match` or an `unsafe` in the condition takes a block for itself.
pub fn block_after(tokens: &[Token], start: usize) -> Option<Range<usize>> {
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

/// The statements of each block that is an operand, so that more of its own statement may run after it. Only
/// those are listed whose last expression may have a temporary.
pub fn operand_blocks(code: &[Token]) -> Vec<Range<usize>> {
    let mut search = Search::default();
    walk(code, &mut |tokens, at| {
        let matchers = arms(tokens, at).filter_map(|arm| arm.first()?.inside());
        if let Some(depth) = matchers.map(|it| depth_of_braces(it)).max() {
            let known = search
                .syntax_depths
                .entry(tokens[at - 1].word().into())
                .or_default();
            *known = depth.max(*known);
        }
    });
    search.visit(code, Around::Statements, 0);
    search.found
}

/// If the token at `at` is the body of a `macro_rules!`.
fn arms(tokens: &[Token], at: usize) -> impl Iterator<Item = &[Token]> {
    let body = tokens[at]
        .inside()
        .filter(|_| word_before(tokens, at, 3) == "macro_rules");
    body.into_iter()
        .flat_map(|it| it.split(|token| token.word() == ";"))
}

/// What a macro may expand to, if the token at `at` is the body of a `macro_rules!`.
pub fn expansions(tokens: &[Token], at: usize) -> Vec<&Tokens> {
    arms(tokens, at)
        .filter_map(|arm| arm.get(2)?.inside())
        .collect()
}

fn depth_of_braces(tokens: &[Token]) -> usize {
    let depth = |token: &Token| {
        let is_brace = token.delimiter() == Some(Delimiter::Brace);
        Some(usize::from(is_brace) + depth_of_braces(token.inside()?))
    };
    tokens.iter().filter_map(depth).max().unwrap_or(0)
}

#[derive(Clone, Copy, PartialEq)]
enum Around {
    Statements,
    /// The body of a macro counts as one, since it may be called anywhere.
    Expression,
}

#[derive(Default)]
struct Search {
    /// How deep the braces of each macro's own syntax go. In its calls, they only look like blocks.
    syntax_depths: HashMap<Name, usize>,
    found: Vec<Range<usize>>,
}

impl Search {
    fn visit(&mut self, tokens: &[Token], around: Around, syntax_depth: usize) {
        for (at, token) in tokens.iter().enumerate() {
            let Some(inside) = token.inside() else {
                continue;
            };
            let expansions = expansions(tokens, at);
            if !expansions.is_empty() {
                for expansion in expansions {
                    self.visit(expansion, Around::Expression, 0);
                }
            } else if at >= 2 && macro_arguments(tokens, at - 2).is_some() {
                let depth = self.syntax_depths.get(tokens[at - 2].word());
                self.visit(inside, Around::Expression, depth.copied().unwrap_or(0));
            } else if token.delimiter() != Some(Delimiter::Brace) {
                self.visit(inside, Around::Expression, syntax_depth);
            } else {
                let statements = after_inner_attributes(inside);
                if syntax_depth == 0
                    && is_operand(tokens, at, around)
                    && may_have_temporaries(statements)
                {
                    self.found.push(range_of(statements));
                }
                self.visit(inside, Around::Statements, syntax_depth.saturating_sub(1));
            }
        }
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

fn may_have_temporaries(block: &[Token]) -> bool {
    match block {
        [.., dollar, repeated, _] if dollar.word() == "$" && ending(block).is_empty() => repeated
            .inside()
            .is_some_and(|it| !it.last().is_some_and(ends_an_item)),
        _ => tail(block).is_some_and(|it| it.len() > 1 || it[0].inside().is_some()),
    }
}

fn is_operand(tokens: &[Token], at: usize, around: Around) -> bool {
    let start = match &tokens[..at] {
        [.., keyword] if keyword.word() == "unsafe" => at - 1,
        [.., label, _] if matches!(label.kind, TokenKind::Lifetime(_)) => {
            at - 2 * usize::from(word_before(tokens, at, 1) == ":")
        }
        _ => at,
    };
    let (before, after) = (word_before(tokens, start, 1), word_at(tokens, at + 1));
    let heading = tokens[..start].rsplit(ends_an_item).next();
    let heads = |word: &str| heading.is_some_and(|it| it.iter().any(|it| it.word() == word));
    let is_initial =
        before == "=" && after == ";" && ["let", "const", "static"].into_iter().any(heads);
    let is_item = ["fn", "impl", "struct", "enum", "trait", "->"]
        .into_iter()
        .any(heads)
        && !heads("=");
    let is_generic_argument =
        before == "<" && after == "," || ["<", ","].contains(&before) && after.starts_with('>');
    match before {
        _ if starts_a_statement(tokens, start) => {
            around == Around::Expression || [".", "?"].contains(&after)
        }
        _ if is_initial || is_item || is_generic_argument => false,
        "return" | "break" | "match" | "if" | "while" | "in" | "mut" => true,
        // A closure's body, a match arm and a lazy operand drop their own temporaries.
        "|" if !heading.is_some_and(|it| contains_word(&it[..it.len() - 1], "|")) => true,
        "|" | "||" | "&&" | "=>" => {
            tokens.get(at + 1).is_some_and(is_operator)
                && ![",", ";"].contains(&after)
                && (start < at || before != "=>")
        }
        _ => is_operator(&tokens[start - 1]) && !["?", "::", "$"].contains(&before),
    }
}

fn is_operator(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Punct(_))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_an_operand_if_its_statement_goes_on() {
        let count = |code: &str| operand_blocks(&lex(code).unwrap()).len();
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
            "S { a: { m! { n } } }",
            "println!(\"{}\", { f() })",
            "macro_rules! m { ({ a + b }) => {{ $e }} }",
            "macro_rules! m { ($($t:tt)*) => ({ $($t)* }) }",
        ] {
            assert_eq!(count(code), 1, "{code}");
        }
        for code in [
            "fn g<T>() -> Vec<T> where T: A, { { f() } if a { f() } else { f() } }",
            "let n = unsafe { f() };",
            "g({ f(); }, { n }, |n| { f() }, || { f() })",
            "match n? { 1 => { f() } -1 => unsafe { f() }, _ => {} }",
            "g(S::<T> { a: f() }, m! { f() }, A::<{ $n }, { N + 1 }>)",
            "macro_rules! m { () => { f() }; () => {{ $(f($e);)* }}; ({ $t:tt }) => { m!({ a + b }) } }",
        ] {
            assert_eq!(count(code), 0, "{code}");
        }
    }
}
