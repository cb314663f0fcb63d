//! Makes a comparison a bound of the variable that is read last, or else a condition after it.

use super::{Fact, Scope, Trial};
use crate::expression::{Expression, Operator};
use crate::formula::{Name, Relation, Term};
use crate::layout::{Condition, Id, Role, Sort};
use itertools::Itertools;

impl Trial<'_> {
    pub(super) fn compare(
        &mut self,
        sides: [&Term; 2],
        gap: i128,
        relation: Relation,
        scope: &Scope,
    ) -> Option<()> {
        let sides = sides.map(|it| self.layout.with_products(it));
        if let [name, Term::Binary(ten, Operator::Power, digits)] = &sides
            && let (Some(10), Some(digits @ 39..)) = (ten.number(), digits.number())
        {
            self.read_as_digits(name, digits, scope);
        }
        let names = Vec::from_iter(
            sides
                .iter()
                .flat_map(Term::names)
                .filter(|it| !self.layout.is_index(it)),
        );
        // `a_i != b_j` is about more than one row.
        let rows = names
            .iter()
            .filter(|it| !self.layout.variables.iter().any(|own| own.name == ***it));
        rows.filter_map(|it| it.indices.first())
            .all_equal()
            .then_some(())?;
        let meanings = names
            .iter()
            .map(|&it| self.meanings(&Term::Name(it.clone()), scope));
        let meanings = Option::<Vec<_>>::from_iter(meanings)?;
        let Some(anchors) = meanings.iter().max_by_key(|ids| ids.last()) else {
            return (sides[0].number()?.checked_add(gap)? <= sides[1].number()?).then_some(());
        };
        let mut is_stated = false;
        for &anchor in anchors {
            let layout = &self.layout;
            let meaning = |name: &Name| match names.iter().position(|it| *it == name) {
                Some(at) => meanings[at]
                    .iter()
                    .copied()
                    .rfind(|&id| layout.is_known_at(id, anchor)),
                None => self.position(name, &names, anchor),
            };
            let (is_summed, left) = match &sides[0] {
                Term::Sum(inner) => (
                    true,
                    layout
                        .expression(inner, &meaning)
                        .or_else(|| layout.expression(&Term::Bars(inner.clone()), &meaning)),
                ),
                other => (false, layout.expression(other, &meaning)),
            };
            // Not each kind of query has all of the variables.
            if let Some((left, right)) = left.zip(layout.expression(&sides[1], &meaning)) {
                self.state(
                    anchor,
                    Condition {
                        is_summed,
                        left,
                        relation,
                        right,
                    },
                    gap,
                )?;
                is_stated = true;
            }
        }
        is_stated.then_some(())
    }

    /// The `i` in `p_i < i`.
    fn position(&self, index: &Name, names: &[&Name], anchor: Id) -> Option<Id> {
        names
            .iter()
            .any(|it| it.indices == [Term::Name(index.clone())])
            .then_some(())?;
        match self.layout.blocks[self.layout.variables[anchor].block].role {
            Role::Repeat { position, .. } => Some(position),
            _ => None,
        }
    }

    /// No integer type holds it, whatever the samples have.
    fn read_as_digits(&mut self, name: &Term, digits: i128, scope: &Scope) {
        for id in self.meanings(name, scope).unwrap_or_default() {
            let variable = &mut self.layout.variables[id];
            (variable.lows, variable.highs) = (Vec::new(), Vec::new());
            if self
                .spell(id, &Fact::Alphabet(name.clone(), ('0'..='9').collect()))
                .is_some()
            {
                let variable = &mut self.layout.variables[id];
                (variable.lows, variable.highs) = (
                    vec![Expression::Number(1)],
                    vec![Expression::Number(digits)],
                );
            }
        }
    }

    fn state(&mut self, anchor: Id, mut condition: Condition, gap: i128) -> Option<()> {
        let Condition {
            is_summed,
            left,
            relation,
            right,
        } = &condition;
        let layout = &self.layout;
        let own = Expression::Variable(anchor);
        let is_free = |it: &Expression| !it.variables().contains(&anchor);
        let is_float = left
            .variables()
            .chain(right.variables())
            .any(|id| layout.variables[id].sort == Sort::Float);
        let fits = left
            .parts()
            .into_iter()
            .chain(right.parts())
            .all(|it| layout.span(it).high < 1 << 126);
        // A quotient is rounded down, which widens only a lower bound.
        (fits && !left.has(Operator::Divide)).then_some(())?;
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        match left {
            _ if *is_summed => {
                let is_fixed = right
                    .variables()
                    .all(|id| layout.variables[id].block == 0 && id != anchor);
                (is_fixed
                    && *relation == Relation::AtMost
                    && layout.span(left).low >= 0
                    && layout.span(right).high < 1 << 63)
                    .then_some(())?;
            }
            _ if *relation == Relation::Unequal => {}
            _ if *left == own && is_free(right) => highs.push(right.plus(-gap)),
            _ if *right == own && is_free(left) => lows.push(left.plus(gap)),
            Expression::Binary(value, Operator::Most, negative)
                if **value == own
                    && is_free(right)
                    && **negative
                        == Expression::Number(0).with(Operator::Subtract, own.clone()) =>
            {
                let most = right.plus(-gap);
                lows.push(match most {
                    Expression::Number(number) => Expression::Number(-number),
                    _ => Expression::Number(0).with(Operator::Subtract, most.clone()),
                });
                highs.push(most);
            }
            _ => {}
        }
        if *relation == Relation::Equal {
            lows.append(&mut highs);
            highs.clone_from(&lows);
        }
        let is_a_bound = !lows.is_empty() || !highs.is_empty();
        (!is_float
            || is_a_bound
                && gap == 0
                && lows
                    .iter()
                    .chain(&highs)
                    .all(|it| it.variables().count() == 0))
        .then_some(())?;
        let is_implied = !is_summed
            && *relation == Relation::AtMost
            && !is_a_bound
            && self.is_implied(&left.plus(gap), right);
        let is_plain_sum =
            *is_summed && *left == own && layout.variables[anchor].choices.is_empty();
        let variable = &mut self.layout.variables[anchor];
        variable.lows.extend(lows);
        variable.highs.extend(highs);
        match right.plus(-gap) {
            most @ Expression::Number(_)
                if is_plain_sum && variable.highs.iter().all(|it| *it == most) =>
            {
                (variable.highs, variable.is_summed) = (vec![most], true);
            }
            _ if is_a_bound || is_implied || variable.conditions.contains(&condition) => {}
            most => {
                match gap {
                    1 if !is_summed => condition.relation = Relation::Less,
                    _ => condition.right = most,
                }
                variable.conditions.push(condition);
            }
        }
        Some(())
    }

    /// A span that is only usual implies nothing.
    fn is_implied(&self, small: &Expression, large: &Expression) -> bool {
        let mut all = small
            .variables()
            .chain(large.variables())
            .map(|id| &self.layout.variables[id]);
        all.all(|it| !it.lows.is_empty() && !it.highs.is_empty())
            && self.layout.is_at_most(small, large, 3)
    }
}
