//! The grammar of formulas.

use super::tokens::{Relation, Token};
use super::{Chain, Name, Term};
use crate::expression::Operator::{self, *};

pub struct Parser<'a> {
    rest: &'a [Token],
    given: &'a [Term],
    is_within_bars: bool,
}

impl<'a> Parser<'a> {
    pub fn new(rest: &'a [Token], given: &'a [Term]) -> Self {
        Self {
            rest,
            given,
            is_within_bars: false,
        }
    }

    pub fn whole<T>(mut self, rule: fn(&mut Self) -> Option<T>) -> Option<T> {
        rule(&mut self).filter(|_| self.rest.is_empty())
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.rest.first().is_some_and(|it| it.is(sign)) && self.rest.split_off_first().is_some()
    }

    pub fn row(&mut self) -> Option<Vec<Term>> {
        let mut terms = Vec::new();
        while !self.rest.is_empty() {
            terms.push(self.power()?);
            self.eat(",");
        }
        Some(terms)
    }

    pub fn list(&mut self) -> Option<Vec<Term>> {
        self.eat(",");
        let mut terms = vec![self.sum()?];
        loop {
            let is_at_dots =
                terms.last() == Some(&Term::Dots) && matches!(self.rest, [Token::Name(_), ..]);
            let goes_on =
                self.eat(",") || is_at_dots || self.rest.first().is_some_and(|it| it.is("..."));
            if !goes_on || matches!(self.rest, [] | [Token::Relation(_), ..]) {
                return Some(terms);
            }
            terms.push(self.sum()?);
        }
    }

    /// A comma may also end a chain, as in `1 <= a <= 9, 1 <= b <= 9`.
    pub fn chains(&mut self) -> Option<Vec<Chain>> {
        let mut chains = Vec::new();
        let mut chain = Chain {
            lists: vec![self.list()?],
            relations: Vec::new(),
        };
        while let [Token::Relation(relation), rest @ ..] = self.rest {
            self.rest = rest;
            let mut list = self.list()?;
            let later = self
                .rest
                .iter()
                .filter(|it| matches!(it, Token::Relation(_)))
                .count();
            let is_order = |it: &Relation| matches!(it, Relation::Less | Relation::AtMost);
            let is_value = |it: &Term| matches!(it, Term::Name(_) | Term::Dots | Term::Bars(_));
            let goes_on = matches!(self.rest, [Token::Relation(next), ..] if is_order(next))
                && is_order(relation)
                && list.iter().all(is_value)
                && (chain.relations.is_empty() || later == 1);
            let next = list.split_off(if later == 0 || goes_on { list.len() } else { 1 });
            chain.relations.push(*relation);
            chain.lists.push(list);
            if !next.is_empty() {
                chains.push(std::mem::replace(
                    &mut chain,
                    Chain {
                        lists: vec![next],
                        relations: Vec::new(),
                    },
                ));
            }
        }
        chains.push(chain);
        Some(chains)
    }

    fn sum(&mut self) -> Option<Term> {
        let mut term = match self.eat("-") {
            true => Term::Number(0).with(Subtract, self.product()?),
            false => self.product()?,
        };
        while let Some(operator) = self.operator(&[("+", Add), ("-", Subtract)]) {
            term = match (operator, self.product()?) {
                // `a_1 + a_2 + ... + a_n`
                (Add, Term::Dots) if self.eat("+") => Term::Sum(Box::new(self.sum()?.in_general())),
                (_, right) => term.with(operator, right),
            };
        }
        Some(term)
    }

    fn operator(&mut self, signs: &[(&str, Operator)]) -> Option<Operator> {
        Some(signs.iter().find(|(sign, _)| self.eat(sign))?.1)
    }

    fn product(&mut self) -> Option<Term> {
        let mut term = self.power()?;
        loop {
            let starts_a_factor = term != Term::Dots
                && self.rest.first().is_some_and(|token| {
                    let mut openers = ["(", "{", r"\frac", r"\min", r"\max"].iter();
                    matches!(token, Token::Name(_))
                        || openers.any(|it| token.is(it))
                        || token.is("|") && !self.is_within_bars
                });
            let written = self.operator(&[("*", Multiply), ("/", Divide), (r"\bmod", Remainder)]);
            match written.or(starts_a_factor.then_some(Multiply)) {
                Some(operator) => term = term.with(operator, self.power()?),
                None => return Some(term),
            }
        }
    }

    fn power(&mut self) -> Option<Term> {
        let mut term = self.atom()?;
        loop {
            if self.eat("^") {
                term = term.with(Power, self.atom()?);
            } else if let Term::Name(name) = &mut term
                && self.eat("_")
            {
                name.indices.extend(if self.eat("{") {
                    self.closed_by("}")?
                } else {
                    vec![self.atom()?]
                });
            } else if let Term::Name(name) = &mut term
                && self.eat("[")
            {
                name.indices.extend(self.closed_by("]")?);
            } else {
                return Some(term);
            }
        }
    }

    fn closed_by(&mut self, closer: &str) -> Option<Vec<Term>> {
        self.list().filter(|_| self.eat(closer))
    }

    fn atom(&mut self) -> Option<Term> {
        let sign = match self.rest.split_off_first()? {
            Token::Number(number) => return Some(Term::Number(*number)),
            Token::Name(base) => return Some(Term::Name(Name::plain(base))),
            Token::Word(word) => return Some(Term::Word(word.clone())),
            Token::Relation(_) => return None,
            Token::Sign(sign) => sign.as_str(),
        };
        Some(match sign {
            "..." => Term::Dots,
            "(" | "{" => match self.closed_by(if sign == "(" { ")" } else { "}" })? {
                mut one if one.len() == 1 => one.pop()?,
                many => Term::Tuple(many),
            },
            r"\{" => Term::Set(self.closed_by(r"\}")?),
            "[" => match &self.closed_by("]")?[..] {
                [low, high] => Term::Set(vec![low.clone(), Term::Dots, high.clone()]),
                all => Term::Tuple(all.into()),
            },
            "|" => {
                self.is_within_bars = true;
                let inner = self.sum().filter(|_| self.eat("|"));
                self.is_within_bars = false;
                Term::Bars(Box::new(inner?))
            }
            r"\frac" => self.atom()?.with(Divide, self.atom()?),
            r"\min" | r"\max" => {
                let (Term::Tuple(all) | Term::Set(all)) = self.atom()? else {
                    return None;
                };
                let operator = if sign == r"\min" { Least } else { Most };
                all.into_iter()
                    .reduce(|left, right| left.with(operator, right))?
            }
            r"\sum" => {
                while self.eat("_") || self.eat("^") {
                    let mut depth = 0;
                    let end = self.rest.iter().position(|it| {
                        depth += i32::from(it.is("{")) - i32::from(it.is("}"));
                        depth == 0
                    });
                    self.rest = &self.rest[end? + 1..];
                }
                Term::Sum(Box::new(self.product()?))
            }
            "?" => match self.atom()? {
                Term::Number(place) => self.given.get(usize::try_from(place).ok()?)?.clone(),
                _ => return None,
            },
            // `2.5 * 10^5`
            _ => {
                let (whole, decimals) = sign.split_once('.').filter(|_| self.eat("*"))?;
                let scale = 10i128.checked_pow(decimals.len().try_into().ok()?)?;
                let factor = self.power()?.number().filter(|it| it % scale == 0)?;
                Term::Number(
                    (factor / scale).checked_mul(format!("{whole}{decimals}").parse().ok()?)?,
                )
            }
        })
    }
}
