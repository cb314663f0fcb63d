//! Finds blocks and their last expressions by tokens alone, so also in macros.

use super::tokens::{Token, TokenKind, Tokens, lex, to_stream, word_at, word_before};
use proc_macro2::Delimiter;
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

/// The last expression of a block, if it has one that can be parsed.
pub fn tail(block: &[Token]) -> Option<&[Token]> {
    // Statements such as loops end without a semicolon. The parser is shown their outlines only.
    let rest = ending(block);
    let mut outline = Vec::new();
    for (at, token) in rest.iter().enumerate() {
        let kind = match token.delimiter() {
            _ if word_before(rest, at, 1) == "$" => continue,
            _ if token.word() == "$" => TokenKind::Ident("captured".into()),
            Some(Delimiter::Bracket) => TokenKind::Group(Delimiter::Bracket, lex("x").ok()?),
            Some(brackets) => TokenKind::Group(brackets, Tokens::default()),
            None => token.kind.clone(),
        };
        let span = token.span;
        outline.push(Token { kind, span });
    }
    let statements = syn::Block::parse_within.parse2(to_stream(&outline)).ok()?;
    let start = statements.last()?.span().byte_range().start;
    let first = rest.iter().position(|it| it.range().start == start)?;
    matches!(statements.last()?, syn::Stmt::Expr(_, None)).then(|| &rest[first..])
}

/// The tokens of the block that ends a condition: `{..}`, or a captured `$block`. The condition may have
/// blocks of its own.
pub fn block_after(tokens: &[Token], start: usize) -> Option<Range<usize>> {
    let mut taken = 0;
    for at in start..tokens.len() {
        let before = word_before(tokens, at, 1);
        let ends_branch = before == "else"
            || at + 2 == tokens.len()
            || ["else", ";"].contains(&word_at(tokens, at + 2));
        match tokens[at].word() {
            ";" | "=>" => return None,
            "match" | "unsafe" | "if" => taken += 1,
            "else" if word_at(tokens, at + 1) != "if" => taken += 1,
            "$" if ends_branch && tokens.get(at + 1)?.is_ident() => return Some(at..at + 2),
            _ if tokens[at].delimited(Delimiter::Brace).is_none() => {}
            _ if ["=", "&&", "||", "!", "==", "!=", "if", "while"].contains(&before) => {}
            _ if taken == 0 => return Some(at..at + 1),
            _ => taken -= 1,
        }
    }
    None
}

/// What its arms expand to, if the token at `at` is the body of a `macro_rules!`.
pub fn expansions(tokens: &[Token], at: usize) -> Vec<&Tokens> {
    let body = tokens[at]
        .inside()
        .filter(|_| word_before(tokens, at, 3) == "macro_rules");
    let arms = body
        .into_iter()
        .flat_map(|it| it.split(|token| token.word() == ";"));
    arms.filter_map(|arm| arm.get(2)?.inside()).collect()
}
