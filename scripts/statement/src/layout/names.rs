//! What the names in a formula stand for.

use super::{Id, Layout, Sort};
use crate::expression::{Expression, Operator};
use crate::formula::{Name, Term};

impl Layout {
    fn has(&self, base: &str) -> bool {
        self.variables
            .iter()
            .any(|it| it.name.base == base && it.sort != Sort::Position)
    }

    /// Whether it is a letter such as `i`, which no value of the input is called.
    pub fn is_index(&self, name: &Name) -> bool {
        name.indices.is_empty()
            && ["i", "j", "k", "l", "i'", "j'"].contains(&name.base.as_str())
            && !self.has(&name.base)
    }

    pub fn is_word(&self, name: &Name) -> bool {
        self.meanings(name)
            .iter()
            .any(|&id| self.variables[id].sort == Sort::Word)
    }

    /// Whether it stands for each round of a repeat, other than a case or a query.
    pub fn is_array(&self, name: &Name) -> bool {
        let mut blocks = self
            .meanings(name)
            .into_iter()
            .map(|id| &self.blocks[self.variables[id].block]);
        blocks.any(|it| it.count().is_some() && !it.is_loop())
    }

    /// `x_i` may mean the array `x`, or both `x_1` and `x_2`.
    pub fn meanings(&self, name: &Name) -> Vec<Id> {
        let is_free = |it: &&Name| ["i", "j"].contains(&it.base.as_str()) || !self.has(&it.base);
        let fixed = Vec::from_iter(
            name.indices
                .iter()
                .filter(|it| !it.names().iter().any(is_free))
                .cloned(),
        );
        let is_short = |id: Id| {
            matches!(
                self.blocks[self.variables[id].block].count(),
                Some(Expression::Number(..=4))
            )
        };
        let rules: [&dyn Fn(Id) -> bool; 3] = [
            &|id| self.variables[id].name.indices == name.indices,
            &|id| self.variables[id].name.indices == fixed,
            &|id| fixed.is_empty() || is_short(id),
        ];
        let all = (0..self.variables.len()).filter(|&id| {
            self.variables[id].name.base == name.base && self.variables[id].sort != Sort::Position
        });
        let mut found = rules
            .iter()
            .map(|rule| Vec::from_iter(all.clone().filter(|&id| rule(id))));
        found.find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// `HW` is a product, unless a variable is called so.
    pub fn with_products(&self, term: &Term) -> Term {
        match term {
            Term::Name(Name { base, indices })
                if (2..=4).contains(&base.len()) && !self.has(base) =>
            {
                let last = Term::Name(Name {
                    base: base[1..].into(),
                    indices: indices.clone(),
                });
                Term::Name(Name::plain(&base[..1]))
                    .with(Operator::Multiply, self.with_products(&last))
            }
            Term::Binary(left, operator, right) => self
                .with_products(left)
                .with(*operator, self.with_products(right)),
            Term::Sum(inner) => Term::Sum(Box::new(self.with_products(inner))),
            _ => term.clone(),
        }
    }

    /// `None` if it is no arithmetic that a reader can do without a fault.
    pub fn expression(
        &self,
        term: &Term,
        meaning: &dyn Fn(&Name) -> Option<Id>,
    ) -> Option<Expression> {
        let is_word = |id: &Id| self.variables[*id].sort == Sort::Word;
        Some(match term {
            Term::Number(number) => Expression::Number(*number),
            Term::Name(name) => Expression::Variable(meaning(name).filter(|it| !is_word(it))?),
            Term::Bars(inner) => match inner.name().and_then(meaning).filter(is_word) {
                Some(word) => Expression::Variable(word),
                None => {
                    // Bars within bars would double the work at each level.
                    let value = self
                        .expression(inner, meaning)
                        .filter(|it| !it.has(Operator::Most))?;
                    let negative = Expression::Number(0).with(Operator::Subtract, value.clone());
                    value.with(Operator::Most, negative)
                }
            },
            Term::Binary(left, operator, right) => {
                let has_overflowed = left.number().and(right.number()).is_some();
                let (left, right) = (
                    self.expression(left, meaning)?,
                    self.expression(right, meaning)?,
                );
                let divides = matches!(operator, Operator::Divide | Operator::Remainder);
                let is_positive = || {
                    right
                        .variables()
                        .all(|id| !self.variables[id].lows.is_empty())
                        && self.span(&right).low > 0
                };
                (!has_overflowed && (!divides || is_positive()))
                    .then(|| left.with(*operator, right))?
            }
            _ => return None,
        })
    }
}
