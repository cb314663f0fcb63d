//! Makes a comparison a bound of the variable that is read last, or else a condition after it.

use super::{Scope, Trial};
use crate::expression::{Expression, Operator};
use crate::formula::{Name, Relation, Term};
use crate::layout::{Condition, Id, Sort};
use itertools::Itertools;

impl Trial<'_> {
    /// `gap` is added to the left side.
    pub fn compare(
        &mut self,
        sides: [&Term; 2],
        gap: i128,
        relation: Relation,
        scope: &Scope,
    ) -> Option<()> {
        let [left, right] = &sides.map(|it| self.layout.with_products(it));
        if let Term::Bars(value) = left
            && !self.layout.is_word(value.name()?)
        {
            let least = Term::Number(0).with(Operator::Subtract, right.clone());
            self.compare([&least, value], gap, relation, scope)?;
            return self.compare([value, right], gap, relation, scope);
        }
        let names = [left.names(), right.names()].concat();
        let (indices, names): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|it| self.layout.is_index(it));
        // `a_i != b_j` is about more than one row.
        let elements = names.iter().filter(|it| self.layout.is_array(it));
        let rows = elements.filter_map(|it| it.indices.first()).dedup();
        let row = rows.at_most_one().ok()?.and_then(Term::name);
        (left != right && indices.iter().all(|&it| Some(it) == row)).then_some(())?;
        let meanings = names
            .iter()
            .map(|&it| self.meanings(&Term::Name(it.clone()), scope));
        let meanings = meanings.collect::<Option<Vec<_>>>()?;
        let mut outcome = None;
        for &anchor in meanings.iter().max_by_key(|ids| ids.last())? {
            let layout = &self.layout;
            let is_known = |id: &Id| layout.is_known_at(*id, anchor);
            let meaning = |name: &Name| match names.iter().position(|it| *it == name) {
                Some(at) => meanings[at].iter().copied().rfind(is_known),
                None => layout.block_of(anchor).position(),
            };
            let of = |term: &Term| layout.expression(term, &meaning);
            let (is_summed, left) = match left {
                Term::Sum(inner) => (true, of(inner)),
                other => (false, of(other)),
            };
            // Not each kind of query has all of the variables.
            if let Some((left, right)) = left.zip(of(right)) {
                let condition = Condition {
                    is_summed,
                    left,
                    relation,
                    right,
                };
                outcome = Some(self.state(anchor, condition, gap)?);
            }
        }
        outcome
    }

    fn state(&mut self, anchor: Id, mut condition: Condition, gap: i128) -> Option<()> {
        let (layout, own) = (&self.layout, Expression::Variable(anchor));
        let (left, right) = (condition.left.clone(), condition.right.clone());
        let parts = [left.parts(), right.parts()].concat();
        // A quotient is rounded down, which would widen a lower bound.
        if left.has(Operator::Divide) || parts.iter().any(|it| layout.span(it).high > 1 << 126) {
            return None;
        }
        let is_no_length =
            |it: &Expression| it.value(&[]).is_some_and(|it| u32::try_from(it).is_err());
        if layout[anchor].sort == Sort::Word && [&left, &right].into_iter().any(is_no_length) {
            return None;
        }
        let is_fixed = right
            .variables()
            .all(|id| layout[id].block == 0 && id != anchor);
        let can_be_summed =
            is_fixed && layout.span(&left).low >= 0 && layout.span(&right).high < 1 << 63;
        let is_a_bound = parts.iter().filter(|it| ***it == own).count() == 1;
        let (least, most) = (left.plus(gap), right.plus(-gap));
        let variable = &mut self.layout[anchor];
        match condition.relation {
            relation if condition.is_summed && (relation != Relation::AtMost || !can_be_summed) => {
                return None;
            }
            _ if condition.is_summed && left == own && variable.can_be_summed_up_to(&most) => {
                (variable.highs, variable.is_summed) = (vec![most], true);
            }
            Relation::AtMost if is_a_bound && left == own && !condition.is_summed => {
                variable.highs.push(most)
            }
            Relation::AtMost if is_a_bound && right == own => variable.lows.push(least),
            Relation::Equal if is_a_bound && (left == own || right == own) => {
                let other = if left == own { right } else { left };
                variable.lows.push(other.clone());
                variable.highs.push(other);
            }
            _ => {
                condition.right = most;
                if !variable.conditions.contains(&condition) {
                    variable.conditions.push(condition);
                }
            }
        }
        Some(())
    }
}
