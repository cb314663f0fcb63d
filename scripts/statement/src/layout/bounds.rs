//! What follows from the bounds: which of them matter, and how large a value can be.

use super::{Id, Layout, Sort};
use crate::expression::Operator::{Add, Multiply};
use crate::expression::{Expression, Span};
use crate::formula::Relation;
use itertools::chain;

/// For a value of which no bound is stated.
const USUAL: i128 = 1_000_000_000;

impl Layout {
    pub fn span(&self, expression: &Expression) -> Span {
        match expression {
            Expression::Number(number) => Span::of(*number),
            Expression::Variable(id) => self[*id].span,
            Expression::Binary(left, operator, right) => {
                self.span(left).with(*operator, self.span(right))
            }
        }
    }

    /// Gives each variable its span, and drops each bound that another implies.
    pub fn settle(&mut self, seen: &[Vec<&str>]) {
        (0..seen.len())
            .rev()
            .for_each(|id| self.pass_ceiling_back(id));
        for (id, seen) in seen.iter().enumerate() {
            let (lows, highs, usual) = (&self[id].lows, &self[id].highs, self.usual_span(id, seen));
            let lows = strongest(lows, |a, b| self.is_at_most(b, a, 3));
            let highs = strongest(highs, |a, b| self.is_at_most(a, b, 3));
            let low = lows.iter().map(|it| self.span(it).low).max();
            let high = highs.iter().map(|it| self.span(it).high).min();
            self[id].span = Span {
                low: low.unwrap_or(usual.low),
                high: high.unwrap_or(usual.high),
            };
            (self[id].lows, self[id].highs) = (lows, highs);
        }
    }

    fn usual_span(&self, id: Id, seen: &[&str]) -> Span {
        let is_size = self[id].sort == Sort::Word || self.is_in_a_count(id);
        let usual = Span {
            low: if is_size { 0 } else { -USUAL },
            high: USUAL,
        };
        let choices = self[id].choices.iter().map(String::as_str);
        let numbers = chain(choices, seen.iter().copied())
            .flat_map(str::parse)
            .map(Span::of);
        match (self[id].sort, self[id].choices.len()) {
            (Sort::Integer, 0) => numbers.fold(usual, Span::and),
            (Sort::Integer, _) => numbers.reduce(Span::and).unwrap_or(usual),
            _ => usual,
        }
    }

    /// `h * w <= 1e6` bounds h, and so does `h <= w` with a bound on w.
    fn pass_ceiling_back(&mut self, id: Id) {
        let variable = self[id].clone();
        let ceiling = variable.highs.iter().filter_map(|it| it.value(&[])).min();
        let conditions = variable
            .conditions
            .iter()
            .filter(|it| it.relation != Relation::Unequal);
        let conditions = conditions.map(|it| (&it.left, it.right.value(&[])));
        let grows = |it: &&Expression| {
            matches!(it, Expression::Binary(_, Add | Multiply, _)) || it.parts().len() == 1
        };
        for (smaller, most) in chain(variable.lows.iter().map(|it| (it, ceiling)), conditions) {
            for part in smaller
                .variables()
                .filter(|_| smaller.parts().iter().all(grows))
            {
                if self[part].highs.is_empty() {
                    self[part].highs.extend(most.map(Expression::Number));
                }
            }
        }
    }

    /// Whether that is sure to hold, by the bounds of the variables to this depth.
    fn is_at_most(&self, small: &Expression, large: &Expression, depth: usize) -> bool {
        let ((a, a_offset), (b, b_offset)) = (small.without_offset(), large.without_offset());
        let variable = |rest: Option<&Expression>| match rest {
            Some(Expression::Variable(id)) if depth > 0 => Some(&self[*id]),
            _ => None,
        };
        let mut above = variable(a).into_iter().flat_map(|it| &it.highs).take(3);
        let mut below = variable(b).into_iter().flat_map(|it| &it.lows).take(3);
        a == b && a_offset <= b_offset
            || self.span(small).high <= self.span(large).low
            || above.any(|high| self.is_at_most(&high.plus(a_offset), large, depth - 1))
            || below.any(|low| self.is_at_most(small, &low.plus(b_offset), depth - 1))
    }
}

fn strongest(
    bounds: &[Expression],
    implies: impl Fn(&Expression, &Expression) -> bool,
) -> Vec<Expression> {
    let mut kept = Vec::new();
    for bound in bounds {
        if !kept.iter().any(|it| implies(it, bound)) {
            kept.retain(|it| !implies(bound, it));
            kept.push(bound.clone());
        }
    }
    kept
}
