//! What the names in a formula stand for.

use super::{Id, Layout, Sort};
use crate::expression::{Expression, Operator};
use crate::formula::{Name, Term};

impl Layout {
    fn called<'a>(&'a self, base: &'a str) -> impl Iterator<Item = Id> + Clone {
        self.ids().filter(move |&id| self[id].name.base == base)
    }

    fn has(&self, base: &str) -> bool {
        self.called(base).next().is_some()
    }

    /// Whether it is a letter such as `i`, which no value of the input is called.
    pub fn is_index(&self, Name { base, indices }: &Name) -> bool {
        indices.is_empty() && ["i", "j", "k", "l"].contains(&base.as_str()) && !self.has(base)
    }

    pub fn is_word(&self, name: &Name) -> bool {
        self.meanings(name)
            .iter()
            .any(|&id| self[id].sort == Sort::Word)
    }

    pub fn is_array(&self, name: &Name) -> bool {
        self.meanings(name).iter().any(|&id| self.is_in_a_row(id))
    }

    /// Whether a repeat runs through its indices, as opposed to those of `x_1` and `x_2`.
    pub fn is_listed(&self, base: &str) -> bool {
        self.called(base).any(|id| self[id].name.indices.is_empty())
    }

    /// `x_i` may mean the array `x`, or both `x_1` and `x_2`. `x_1` may mean a very short array.
    pub fn meanings(&self, name: &Name) -> Vec<Id> {
        let is_free = |it: &&Name| ["i", "j"].contains(&it.base.as_str()) || !self.has(&it.base);
        let mut fixed = name.indices.clone();
        fixed.retain(|it| !it.names().iter().any(is_free));
        let is_short = |id| matches!(self.block_of(id).count(), Some(Expression::Number(..=4)));
        let rules: [&dyn Fn(&Id) -> bool; 3] = [
            &|&id| self[id].name.indices == name.indices,
            &|&id| self[id].name.indices == fixed,
            &|&id| fixed.is_empty() || is_short(id),
        ];
        let found = rules.map(|rule| Vec::from_iter(self.called(&name.base).filter(rule)));
        found
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }

    /// `HW` is a product, unless a variable is called so.
    pub fn with_products(&self, term: &Term) -> Term {
        let of = |term: &Term| self.with_products(term);
        match term {
            Term::Name(name) if (2..=4).contains(&name.base.len()) && !self.has(&name.base) => {
                let mut last = name.clone();
                let first = Name::plain(&last.base.remove(0).to_string());
                Term::Name(first).with(Operator::Multiply, of(&Term::Name(last)))
            }
            Term::Binary(left, operator, right) => of(left).with(*operator, of(right)),
            Term::Sum(inner) => Term::Sum(Box::new(of(inner))),
            _ => term.clone(),
        }
    }

    /// `None` if it is no arithmetic that a reader can do without a fault.
    pub fn expression(
        &self,
        term: &Term,
        meaning: &dyn Fn(&Name) -> Option<Id>,
    ) -> Option<Expression> {
        let variable = |term: &Term, sorts: &[Sort]| {
            let id = meaning(term.name()?)?;
            sorts
                .contains(&self[id].sort)
                .then_some(Expression::Variable(id))
        };
        match term {
            Term::Number(number) => Some(Expression::Number(*number)),
            Term::Bars(word) => variable(word, &[Sort::Word]),
            // Numbers alone are folded, unless that overflows.
            Term::Binary(left, operator, right) if !term.names().is_empty() => {
                let [left, right] = [left, right].map(|it| self.expression(it, meaning));
                let divides = matches!(operator, Operator::Divide | Operator::Remainder);
                let right = right.filter(|it| !divides || self.span(it).low > 0);
                Some(left?.with(*operator, right?))
            }
            _ => variable(term, &[Sort::Integer, Sort::Position]),
        }
    }
}
