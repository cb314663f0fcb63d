//! Paths such as `a::b::c`, without their generic arguments.

use super::CrateId;
use super::tokens::{Name, Token, TokenKind, dollar_crate_of, name_of, word_at};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    pub start: Start,
    pub segments: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// `name`, `self`, `super` or `crate`
    Here,
    /// `::name`
    Global,
    /// `$crate`, which also counts as the first segment.
    Crate(CrateId),
}

impl Path {
    pub fn empty(is_global: bool) -> Self {
        let start = if is_global {
            Start::Global
        } else {
            Start::Here
        };
        let segments = Vec::new();
        Self { start, segments }
    }

    pub fn single(name: Name) -> Self {
        Self {
            start: Start::Here,
            segments: vec![name],
        }
    }

    pub fn of(syntax: &syn::Path) -> Self {
        let mut path = Self::empty(syntax.leading_colon.is_some());
        for segment in &syntax.segments {
            path.push(&segment.ident);
        }
        path
    }

    pub fn push(&mut self, ident: &syn::Ident) {
        if let Some(krate) = dollar_crate_of(ident) {
            self.start = Start::Crate(krate);
        }
        self.segments.push(name_of(ident));
    }

    /// The path at the start of `tokens`, and how many of them it takes.
    pub fn starting(tokens: &[Token]) -> Option<(Self, usize)> {
        let is_global = word_at(tokens, 0) == "::";
        let (mut path, mut last) = (Self::empty(is_global), usize::from(is_global));
        let first = tokens.get(last)?;
        if let TokenKind::DollarCrate(krate) = first.kind {
            path.start = Start::Crate(krate);
            path.segments.push(first.word().into());
        } else {
            path.segments.push(first.segment()?.clone());
        }
        while word_at(tokens, last + 1) == "::"
            && let Some(next) = tokens.get(last + 2).and_then(Token::segment)
        {
            path.segments.push(next.clone());
            last += 2;
        }
        Some((path, last + 1))
    }

    /// Its last segment.
    pub fn name(&self) -> Option<&Name> {
        self.segments.last()
    }

    pub fn is_global(&self) -> bool {
        self.start == Start::Global
    }
}

pub fn ends_in(path: &syn::Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}
