//! Integers and real numbers.

use super::plan::Given;
use super::stated::Stated;
use super::values::Span;
use super::Drawer;
use crate::drawing::{Ending, Lack, Setting, Sort};
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

/// A range of real numbers has at least so many values.
const FEWEST_REALS: f64 = 100.0;
const MOST_DECIMALS: usize = 18;

#[derive(Clone, Copy)]
pub struct Reals {
    start: Bound<f64>,
    end: Bound<f64>,
}

impl Reals {
    /// Through their text, in which an `f32` has no stray digits.
    pub fn of<T: Display>(range: &impl RangeBounds<T>) -> Self {
        let real = |end: &T| end.to_string().parse().unwrap_or(0.0);
        let bound = |bound| match bound {
            Bound::Included(end) => Bound::Included(real(end)),
            Bound::Excluded(end) => Bound::Excluded(real(end)),
            Bound::Unbounded => Bound::Unbounded,
        };
        Self {
            start: bound(range.start_bound()),
            end: bound(range.end_bound()),
        }
    }

    /// Enough to divide the range, and for the first digit of each end. `None` if an end is open.
    fn decimals(self) -> Option<usize> {
        let [start, end] = [self.start, self.end].map(|bound| match bound {
            Bound::Included(end) | Bound::Excluded(end) => Some(end),
            Bound::Unbounded => None,
        });
        let steps = [start?.abs(), end?.abs(), (end? - start?) / FEWEST_REALS];
        let is_enough = |&decimals: &usize| {
            let unit = 0.999 / 10f64.powi(decimals as i32);
            steps.iter().all(|&step| step <= 0.0 || step >= unit)
        };
        (0..MOST_DECIMALS).find(is_enough).or(Some(MOST_DECIMALS))
    }

    fn in_units(self, scale: f64) -> Stated {
        let Stated { least, most } = Stated::of(&(self.start, self.end), |end| units(*end, scale));
        // An end with more decimals has been rounded, perhaps outward.
        let is_out = |range: (Bound<f64>, Bound<f64>), it| !range.contains(&(it as f64 / scale));
        Stated {
            least: least.map(|it| it + i128::from(is_out((self.start, Bound::Unbounded), it))),
            most: most.map(|it| it - i128::from(is_out((Bound::Unbounded, self.end), it))),
        }
    }
}

fn units(real: f64, scale: f64) -> i128 {
    (real * scale).round() as i128
}

impl Drawer {
    /// Describes the site, and gives its span, which is not empty.
    pub(super) fn span(
        &mut self,
        site: usize,
        name: &str,
        sort: Sort,
        stated: Stated,
        lack: Lack,
    ) -> Span {
        let span @ Span { least, most } = self.complete(site, stated.least, stated.most);
        self.describe(site, name, sort, span, lack);
        if most < least && self.plan.verbatim.is_none() {
            let label = &self.plan.sites[site].label;
            self.stop_with(Ending::Empty, &format!("{label}{least} {most}"))
        }
        span
    }

    /// With `Sort::Choice`, it is the code of a character.
    pub(super) fn integer(&mut self, name: &str, sort: Sort, stated: Stated) {
        let site = self.next_site();
        let span = self.span(site, name, sort, stated, stated.lack(Lack::Range));
        let given = self.take_given(site);
        if let Given::Verbatim(token) = given {
            return self.emit(site, token);
        }
        let wish = self.plan.sites[site].settled.pop().or_else(|| match sort {
            Sort::Choice => Some(u32::from(given.text()?.chars().next()?).into()),
            _ => given.number(),
        });
        let Setting { style, reach, .. } = self.plan.sites[site].setting;
        let value = self.choose(site, &given, wish, span, style, reach);
        match sort {
            Sort::Choice => self.emit(site, char::from_u32(value as u32).unwrap_or('\u{e000}')),
            _ => self.emit_integer(site, value),
        }
    }

    /// As an integer in units of its last decimal.
    pub(super) fn real(&mut self, name: &str, range: Reals) {
        let site = self.next_site();
        let Setting { style, reach, .. } = self.plan.sites[site].setting;
        let guessed = self.plan.sites[site].guess.decimals();
        let decimals = guessed.max(range.decimals().unwrap_or(0));
        let scale = 10f64.powi(decimals as i32);
        let stated = range.in_units(scale);
        let span = self.span(site, name, Sort::Real, stated, stated.lack(Lack::Range));
        let given = self.take_given(site);
        if let Given::Verbatim(token) = given {
            return self.emit(site, token);
        }
        let wish = given.text().and_then(|text| text.parse().ok());
        let wish = wish.map(|real| units(real, scale));
        let reach = reach.saturating_mul(scale as u128);
        let value = self.choose(site, &given, wish, span, style, reach) as f64 / scale;
        self.emit(site, format_args!("{value:.decimals$}"));
    }
}
