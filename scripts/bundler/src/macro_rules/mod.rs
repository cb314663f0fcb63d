//! Expands `macro_rules!` calls, to learn which arms a program uses and what they refer to.
//! No expansion ever reaches a bundle, so hygiene plays no part.

mod fragment;
mod matcher;
mod transcribe;

use crate::syntax::CrateId;
use crate::syntax::tokens::{Token, TokenKind, Tokens};
use cargo_metadata::Edition;
use matcher::Matcher;
use proc_macro2::Delimiter;

/// We cannot tell what rustc would do, so the caller must keep everything.
pub struct Unsure;

pub struct Arm {
    /// `(pattern) => {body};` as written.
    pub tokens: Tokens,
    matcher: Option<Matcher>,
    pub body: Tokens,
}

pub struct Expansion {
    pub arm: usize,
    pub tokens: Vec<Token>,
}

/// The arms of a definition, in which `$crate` means `own_crate`.
pub fn parse_arms(definition: &[Token], own_crate: CrateId) -> Vec<Arm> {
    let arm = |tokens: &[Token]| Arm {
        tokens: tokens.into(),
        matcher: tokens[0]
            .inside()
            .and_then(|pattern| Matcher::compile(pattern)),
        body: tokens
            .get(2)
            .and_then(Token::inside)
            .map(|body| name_crate(body, own_crate))
            .unwrap_or_default(),
    };
    definition
        .split_inclusive(|token| token.word() == ";")
        .map(arm)
        .collect()
}

fn name_crate(body: &[Token], own_crate: CrateId) -> Tokens {
    let mut named: Vec<Token> = Vec::new();
    for token in body {
        let kind = match &token.kind {
            TokenKind::Group(delimiter, inside) => {
                TokenKind::Group(*delimiter, name_crate(inside, own_crate))
            }
            _ if token.word() == "crate" && named.pop_if(|last| last.word() == "$").is_some() => {
                TokenKind::DollarCrate(own_crate)
            }
            other => other.clone(),
        };
        named.push(Token {
            kind,
            span: token.span,
        });
    }
    named.into()
}

/// Expands the first arm that matches, provided that every earlier arm certainly does not.
pub fn expand(arms: &[Arm], arguments: &[Token], edition: Edition) -> Result<Expansion, Unsure> {
    for (index, arm) in arms.iter().enumerate() {
        if let Some(bindings) = arm
            .matcher
            .as_ref()
            .ok_or(Unsure)?
            .bind(arguments, edition)?
        {
            let tokens = transcribe::transcribe(&arm.body, &bindings)?;
            return Ok(Expansion { arm: index, tokens });
        }
    }
    Err(Unsure)
}

/// `$( body ) separator operator`, in a pattern or in a body.
pub struct Repetition<'a> {
    pub body: &'a [Token],
    separator: Option<&'a Token>,
    operator: &'a str,
    /// How many tokens it takes up.
    pub length: usize,
}

impl<'a> Repetition<'a> {
    pub fn starting(tokens: &'a [Token]) -> Option<Self> {
        let [dollar, group, rest @ ..] = tokens else {
            return None;
        };
        let body = group
            .delimited(Delimiter::Parenthesis)
            .filter(|_| dollar.word() == "$")?;
        let place = rest
            .iter()
            .take(2)
            .position(|token| ["*", "+", "?"].contains(&token.word()))?;
        Some(Self {
            body,
            separator: rest[..place].first(),
            operator: rest[place].word(),
            length: place + 3,
        })
    }
}
