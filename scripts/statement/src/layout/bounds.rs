//! What follows from the bounds: which of them matter, and how large a value can be.

use super::{Id, Layout, Sort};
use crate::expression::{Expression, Operator, Span};
use crate::formula::Relation;

/// For a value of which no bound is stated.
const USUAL: i128 = 1_000_000_000;

impl Layout {
    pub fn span(&self, expression: &Expression) -> Span {
        match expression {
            Expression::Number(number) => Span::of(*number),
            Expression::Variable(id) => self.variables[*id].span,
            Expression::Binary(left, operator, right) => {
                self.span(left).with(*operator, self.span(right))
            }
        }
    }

    /// Gives each variable its span, and drops each bound that another implies.
    pub fn settle(&mut self, seen: &[Vec<&str>]) {
        for id in (0..self.variables.len()).rev() {
            self.bound_by_later(id);
        }
        for (id, seen) in seen.iter().enumerate() {
            let variable = &self.variables[id];
            let lows = strongest(&variable.lows, |a, b| self.is_at_most(b, a, 3));
            let highs = strongest(&variable.highs, |a, b| self.is_at_most(a, b, 3));
            let numbers = seen
                .iter()
                .copied()
                .chain(variable.choices.iter().map(String::as_str));
            let numbers = numbers
                .filter_map(|it| it.parse().ok())
                .filter(|_| variable.sort == Sort::Integer);
            let is_size = variable.sort == Sort::Word || self.is_in_a_count(id);
            let usual =
                (variable.choices.is_empty() || variable.sort == Sort::Word).then_some(Span {
                    low: if is_size { 0 } else { -USUAL },
                    high: USUAL,
                });
            let usual = numbers
                .map(Span::of)
                .chain(usual)
                .reduce(Span::and)
                .unwrap_or_default();
            let span = Span {
                low: lows
                    .iter()
                    .map(|it| self.span(it).low)
                    .max()
                    .unwrap_or(usual.low),
                high: highs
                    .iter()
                    .map(|it| self.span(it).high)
                    .min()
                    .unwrap_or(usual.high),
            };
            let variable = &mut self.variables[id];
            (variable.lows, variable.highs, variable.span) = (lows, highs, span);
        }
    }

    /// `h * w <= 1e6` bounds h, and so does `h <= w` with a bound on w.
    fn bound_by_later(&mut self, id: Id) {
        let variable = self.variables[id].clone();
        let ceiling = variable.highs.iter().filter_map(|it| it.value(&[])).min();
        let of_lows = variable.lows.iter().filter_map(|low| Some((low, ceiling?)));
        let conditions = variable
            .conditions
            .iter()
            .filter(|it| it.relation != Relation::Unequal);
        for (smaller, most) in
            of_lows.chain(conditions.filter_map(|it| Some((&it.left, it.right.value(&[])?))))
        {
            if ![
                Operator::Subtract,
                Operator::Divide,
                Operator::Remainder,
                Operator::Least,
            ]
            .iter()
            .any(|it| smaller.has(*it))
            {
                for part in smaller.variables() {
                    let highs = &mut self.variables[part].highs;
                    highs.extend(highs.is_empty().then_some(Expression::Number(most)));
                }
            }
        }
    }

    /// Whether that is sure to hold, by the bounds of the variables to this depth.
    pub fn is_at_most(&self, small: &Expression, large: &Expression, depth: usize) -> bool {
        let [(small_rest, small_offset), (large_rest, large_offset)] =
            [small, large].map(Expression::without_offset);
        let variable = |rest: Option<&Expression>| match rest {
            Some(Expression::Variable(id)) if depth > 0 => Some(&self.variables[*id]),
            _ => None,
        };
        let mut above = variable(small_rest)
            .into_iter()
            .flat_map(|it| it.highs.iter().take(4));
        let mut below = variable(large_rest)
            .into_iter()
            .flat_map(|it| it.lows.iter().take(4));
        small_rest == large_rest && small_offset <= large_offset
            || self.span(small).high <= self.span(large).low
            || above.any(|high| self.is_at_most(&high.plus(small_offset), large, depth - 1))
            || below.any(|low| self.is_at_most(small, &low.plus(large_offset), depth - 1))
    }
}

fn strongest(
    bounds: &[Expression],
    implies: impl Fn(&Expression, &Expression) -> bool,
) -> Vec<Expression> {
    let mut kept = Vec::<Expression>::new();
    for bound in bounds {
        if !kept.iter().any(|it| implies(it, bound)) {
            kept.retain(|it| !implies(bound, it));
            kept.push(bound.clone());
        }
    }
    kept
}
