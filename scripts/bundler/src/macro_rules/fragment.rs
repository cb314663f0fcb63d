//! How many tokens `$name:expr` and its kin take.
//!
//! rustc decides from the first token alone whether a fragment starts, and a parse error after
//! that is fatal. So in a program that compiles, a failure of our parser means that we are unsure.

use super::Unsure;
use crate::syntax::tokens::{Specifier, Token, TokenKind, macro_arguments, to_stream, word_at};
use cargo_metadata::Edition;
use proc_macro2::{Delimiter, Span, TokenStream};
use syn::parse::{ParseStream, Parser};

use Specifier::*;

#[rustfmt::skip]
const EXPRESSION_STARTS: &[&str] = &[
    "!", "-", "*", "|", "||", "&", "&&", "..", "..=", "<", "<<", "::", "#", "async", "break",
    "continue", "false", "for", "if", "loop", "match", "move", "return", "static", "true",
    "unsafe", "while",
];
#[rustfmt::skip]
const TYPE_STARTS: &[&str] = &[
    "!", "*", "&", "&&", "?", "<", "<<", "::", "_", "dyn", "extern", "fn", "for", "impl", "unsafe",
];
const PATTERN_STARTS: &[&str] = &["&", "&&", "-", "..", "..=", "...", "::", "<", "<<"];

impl Specifier {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "block" => Block,
            "expr" => Expr,
            "expr_2021" => Expr2021,
            "ident" => Ident,
            "item" => Item,
            "lifetime" => Lifetime,
            "literal" => Literal,
            "meta" => Meta,
            "pat" => Pat,
            "pat_param" => PatParam,
            "path" => Path,
            "stmt" => Stmt,
            "tt" => Tree,
            "ty" => Type,
            "vis" => Visibility,
            _ => return None,
        })
    }

    /// What a capture becomes when it is passed on: opaque, but for the three kinds that are not.
    pub fn capture(self, tokens: &[Token], span: Span) -> Token {
        match tokens {
            [only] if matches!(self, Ident | Lifetime | Tree) || only.specifier() == Some(self) => {
                only.clone()
            }
            _ => Token {
                kind: TokenKind::Fragment(self, tokens.into()),
                span,
            },
        }
    }

    /// `None` if `input` does not start with this kind of fragment.
    pub fn length(self, input: &[Token], edition: Edition) -> Result<Option<usize>, Unsure> {
        let Some(first) = input.first() else {
            return Ok(None);
        };
        let specifier = match self {
            Tree => return Ok(Some(1)),
            Ident => return Ok((first.is_ident() && first.word() != "_").then_some(1)),
            Lifetime => return Ok(matches!(first.kind, TokenKind::Lifetime(_)).then_some(1)),
            Literal => return literal_length(input),
            Visibility => return Ok(visibility_length(input)),
            Expr if edition < Edition::E2024 => Expr2021,
            Pat if edition < Edition::E2021 => PatParam,
            other => other,
        };
        if !specifier.starts_with(first)? {
            return Ok(None);
        }
        let is_simple = first.starts_path()
            || first.inside().is_some()
            || matches!(first.kind, TokenKind::Literal(_));
        if is_simple
            && (input.len() == 1 || [",", ";", "=>"].contains(&word_at(input, 1)))
            && specifier != Item
        {
            return Ok(Some(1));
        }
        specifier.parsed_length(input).map(Some)
    }

    fn starts_with(self, token: &Token) -> Result<bool, Unsure> {
        if let Some(captured) = token.specifier() {
            return match (self, captured) {
                (Item | Stmt, _)
                | (Block, Block)
                | (Meta, Meta | Path)
                | (Path | Type, Path)
                | (Type, Type)
                | (Expr | Expr2021, Block | Expr | Expr2021 | Literal | Path)
                | (Pat | PatParam, Pat | PatParam | Literal | Path) => Ok(true),
                (Expr | Expr2021 | Type, _) | (Block, Type | Path | Pat | PatParam) => Ok(false),
                _ => Err(Unsure),
            };
        }
        let (word, is_name) = (token.word(), token.starts_path());
        let is_literal = matches!(token.kind, TokenKind::Literal(_));
        let is_lifetime = matches!(token.kind, TokenKind::Lifetime(_));
        let is_block = token.delimited(Delimiter::Brace).is_some();
        let is_list = token.inside().is_some() && !is_block;
        Ok(match self {
            Block => is_block,
            Expr if ["_", "const"].contains(&word) => true,
            Expr | Expr2021 => is_name || word.is_empty() || EXPRESSION_STARTS.contains(&word),
            Type => is_name || is_list || is_lifetime || TYPE_STARTS.contains(&word),
            Pat if word == "|" => true,
            Pat | PatParam => {
                token.is_ident() || is_list || is_literal || PATTERN_STARTS.contains(&word)
            }
            Meta | Path => token.is_ident() || word == "::",
            _ => true,
        })
    }

    fn parsed_length(self, input: &[Token]) -> Result<usize, Unsure> {
        let parse = |stream: ParseStream| {
            match self {
                Block => drop(stream.parse::<syn::Block>()?),
                Expr | Expr2021 => drop(stream.parse::<syn::Expr>()?),
                Item => drop(stream.parse::<syn::Item>()?),
                Meta => drop(stream.parse::<syn::Meta>()?),
                Pat => drop(syn::Pat::parse_multi_with_leading_vert(stream)?),
                PatParam => drop(syn::Pat::parse_single(stream)?),
                Path => drop(stream.parse::<syn::Path>()?),
                Type => drop(stream.parse::<syn::Type>()?),
                // A statement fragment ends before its semicolon, which `syn` cannot parse.
                _ => return Err(stream.error("unsupported fragment")),
            }
            Ok(stream.parse::<TokenStream>()?.into_iter().count())
        };
        let mut left_over = parse
            .parse2(to_stream(&without_macro_arguments(input)))
            .map_err(|_| Unsure)?;
        let mut length = input.len();
        while left_over > 0 {
            length = length.checked_sub(1).ok_or(Unsure)?;
            left_over = left_over
                .checked_sub(input[length].tree_count())
                .ok_or(Unsure)?;
        }
        // rustc reads on into `Fn(A)`, where `syn` stops.
        let goes_on = input
            .get(length)
            .is_some_and(|next| next.delimited(Delimiter::Parenthesis).is_some());
        if goes_on && matches!(self, Path | Type) {
            Err(Unsure)
        } else {
            Ok(length)
        }
    }
}

/// They do not change where a fragment ends, and nested calls would be copied at each level.
fn without_macro_arguments(tokens: &[Token]) -> Vec<Token> {
    let mut outline = tokens.to_vec();
    for (at, token) in outline.iter_mut().enumerate() {
        if let TokenKind::Group(_, inside) | TokenKind::Fragment(_, inside) = &mut token.kind {
            let is_arguments = at >= 2 && macro_arguments(tokens, at - 2).is_some();
            *inside = without_macro_arguments(if is_arguments { &[] } else { inside }).into();
        }
    }
    outline
}

fn literal_length(input: &[Token]) -> Result<Option<usize>, Unsure> {
    let Some(first) = input.first() else {
        return Ok(None);
    };
    Ok(match &first.kind {
        TokenKind::Literal(_) => Some(1),
        TokenKind::Punct("-") => Some(1 + literal_length(&input[1..])?.ok_or(Unsure)?),
        TokenKind::Fragment(captured, inside) => match captured {
            Literal => Some(1),
            Expr | Expr2021 => {
                (literal_length(inside).unwrap_or(None) == Some(inside.len())).then_some(1)
            }
            _ => None,
        },
        _ => ["true", "false"].contains(&first.word()).then_some(1),
    })
}

fn visibility_length(input: &[Token]) -> Option<usize> {
    let first = &input[0];
    if first.word() == "pub" {
        let restriction = input
            .get(1)
            .and_then(|token| token.delimited(Delimiter::Parenthesis));
        let restricted = restriction
            .is_some_and(|inside| ["crate", "self", "super", "in"].contains(&word_at(inside, 0)));
        return Some(1 + usize::from(restricted));
    }
    if let Some(captured) = first.specifier() {
        return Some(usize::from(captured == Visibility));
    }
    let may_follow =
        first.word() == "," || first.is_ident() || Type.starts_with(first).unwrap_or(false);
    may_follow.then_some(0)
}
