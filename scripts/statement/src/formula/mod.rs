//! Formulas in TeX: lists of terms, and chains of relations between them.

mod parser;
mod tokens;

pub use tokens::Relation;

use crate::expression::Operator;
use parser::Parser;
use tokens::Token;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    pub base: String,
    pub indices: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Number(i128),
    Name(Name),
    Word(String),
    Dots,
    Binary(Box<Term>, Operator, Box<Term>),
    /// An absolute value, or a length.
    Bars(Box<Term>),
    Sum(Box<Term>),
    Tuple(Vec<Term>),
    Set(Vec<Term>),
}

/// Such as `1 <= a, b < n`. Each relation stands between two lists.
pub struct Chain {
    pub lists: Vec<Vec<Term>>,
    pub relations: Vec<Relation>,
}

impl Name {
    pub fn plain(base: &str) -> Self {
        Self {
            base: base.into(),
            indices: Vec::new(),
        }
    }
}

impl Term {
    pub fn with(self, operator: Operator, right: Self) -> Self {
        let both = self.number().zip(right.number());
        match both.and_then(|(left, right)| operator.apply(left, right)) {
            Some(value) => Self::Number(value),
            None => Self::Binary(Box::new(self), operator, Box::new(right)),
        }
    }

    pub fn number(&self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn is_in_a_list(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Dots)
    }

    /// As a token of an input.
    pub fn spelling(&self) -> Option<String> {
        match self {
            Self::Word(word) => Some(word.clone()),
            _ => self.number().map(|it| it.to_string()),
        }
    }

    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    /// `a_i` for `a_1` or `a_n`.
    pub fn in_general(&self) -> Self {
        match self {
            Self::Name(Name { base, indices }) if !indices.is_empty() => Self::Name(Name {
                base: base.clone(),
                indices: vec![Self::Name(Name::plain("i"))],
            }),
            Self::Tuple(all) => Self::Tuple(all.iter().map(Self::in_general).collect()),
            Self::Set(all) => Self::Set(all.iter().map(Self::in_general).collect()),
            Self::Bars(inner) => Self::Bars(Box::new(inner.in_general())),
            _ => self.clone(),
        }
    }

    /// Without those in their indices.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Name(name) => vec![name],
            Self::Binary(left, _, right) => [left.names(), right.names()].concat(),
            Self::Bars(inner) | Self::Sum(inner) => inner.names(),
            Self::Tuple(all) | Self::Set(all) => all.iter().flat_map(Self::names).collect(),
            Self::Number(_) | Self::Word(_) | Self::Dots => Vec::new(),
        }
    }
}

/// Terms with commas between, or names with nothing between, as in `s_1 s_2 \dots s_n`.
pub fn list(tex: &str) -> Option<Vec<Term>> {
    let tokens = tokens::of(tex)?;
    let has_dots = tokens.iter().any(|it| it.is("..."));
    let row = has_dots.then(|| Parser::new(&tokens, &[]).whole(Parser::row));
    row.flatten()
        .or_else(|| Parser::new(&tokens, &[]).whole(Parser::list))
}

/// The values of an input's format, as far as they can be read.
pub fn row(tex: &str) -> Vec<Term> {
    let line = |line| Parser::new(&tokens::of(line)?, &[]).whole(Parser::row);
    tex.lines().map_while(line).flatten().collect()
}

/// In `tex`, `?0` and so on stand for the `given` terms.
pub fn chains(tex: &str, given: &[Term]) -> Option<Vec<Chain>> {
    let mut tokens = tokens::of(tex)?;
    // A remark in brackets, such as `(1 <= i <= n)`, is a formula of its own.
    let mut open = Vec::new();
    for place in 0..tokens.len() {
        if tokens[place].is("(") || tokens[place].is("{") {
            open.push(place);
        } else if let Some(start) = open.pop_if(|_| tokens[place].is(")") || tokens[place].is("}"))
            && relates(&tokens[start + 1..place])
            && !tokens[..start].last().is_some_and(|it| it.is("_"))
        {
            [tokens[start], tokens[place]] = [";", ";"].map(|it| Token::of(it.into()));
        }
    }
    let parts = tokens
        .split(|it| it.is(";"))
        .filter(|part| !part.iter().all(|it| it.is(",")));
    let parts = parts.map(|part| Parser::new(part, given).whole(Parser::chains));
    Some(
        Option::<Vec<_>>::from_iter(parts)?
            .into_iter()
            .flatten()
            .collect(),
    )
}

pub fn has_relation(tex: &str) -> bool {
    tokens::of(tex).is_some_and(|it| it.len() > 1 && relates(&it))
}

/// That of `\sum_{i=1}` is none.
fn relates(tokens: &[Token]) -> bool {
    let is_in_an_index = |at: usize| {
        at > 2
            && tokens[at - 3].is("_")
            && tokens[at - 2].is("{")
            && tokens[at] == Token::Relation(Relation::Equal)
    };
    (0..tokens.len()).any(|at| matches!(tokens[at], Token::Relation(_)) && !is_in_an_index(at))
}

/// The literals that the formula lists, if it has nothing else.
pub fn words_in(tex: &str) -> Option<Vec<String>> {
    let tokens = tokens::of(tex)?;
    let tokens = tokens
        .into_iter()
        .filter(|it| ![",", r"\{", r"\}", "'"].iter().any(|sign| it.is(sign)));
    let words = tokens.map(|token| match token {
        Token::Word(word) => Some(word),
        _ => None,
    });
    Option::<Vec<_>>::from_iter(words).filter(|it| !it.is_empty())
}

/// Whether two formulas that follow each other are the halves of one.
pub fn is_cut(left: &str, right: &str) -> bool {
    let [left, right] =
        [left, right].map(|it| tokens::spellings(&it.replace(char::is_control, "")));
    let count = |sign| left.iter().filter(|it| *it == sign).count();
    let is_joint =
        |it: Option<&String>| it.is_some_and(|it| ["<=", "!=", r"\in"].contains(&it.as_str()));
    count("(") > count(")") || is_joint(left.last()) || is_joint(right.first())
}

pub fn plain(tex: &str) -> String {
    let spaced = tokens::spellings(tex)
        .into_iter()
        .map(|it| match Token::of(it.clone()) {
            Token::Relation(_) => format!(" {} ", it.replace('\\', "")),
            Token::Word(word) => format!("`{word}`"),
            _ if it == "," => ", ".into(),
            _ if it.len() > 2 && it.starts_with('\\') => format!("{} ", &it[1..]),
            _ => it.replace('\\', ""),
        });
    spaced.collect()
}
