//! Arrays, and the forms whose values depend on each other. Those turn any wishes into a valid
//! whole, and leave a valid whole as it is.

use super::hooks::sort_of;
use super::plan::Given;
use super::stated::Stated;
use super::values::{Position, Span};
use super::{with_drawer, Drawer};
use crate::drawing::{Lack, Setting, Sort, Style};
use crate::input::kinds::Kind;
use crate::input::scalars::Ranged;
use crate::input::structures::Order;
use crate::input::Input;
use std::ops::{Range, RangeBounds};

/// For so many tries, a repeated tuple keeps its first part, as points on one line do.
const TRIES_IN_LINE: usize = 2;
/// For each element. The last of a full set is found once in as many tries as there are elements.
const MOST_RETRIES: usize = 15;

/// The indices of an array, which tell the drawing where it is.
pub struct Elements {
    indices: Range<usize>,
    is_drawn: bool,
}

impl Iterator for Elements {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let index = self.indices.next();
        if self.is_drawn {
            with_drawer(|drawer| match index {
                Some(index) => drawer.start_element(index),
                None => drawer.close_array(),
            });
        }
        index
    }
}

impl Input<'_> {
    pub(in crate::input) fn draw_array(&mut self, name: &str, indices: Range<usize>) -> Elements {
        self.draw(|drawer| drawer.open_array(name, indices.end));
        let is_drawn = self.checks.is_drawn;
        Elements { indices, is_drawn }
    }

    /// Settles the values of the array that has just been opened.
    pub(in crate::input) fn draw_ordered<T: Kind>(
        &mut self,
        name: &str,
        range: &impl RangeBounds<T::Written>,
        order: Order,
    ) where
        T::Written: Ranged,
    {
        let stated = Stated::integers::<T>(range);
        self.draw(|drawer| drawer.ordered(name, sort_of::<T>(), stated, order));
    }

    /// Returns whether the element that has just been read is drawn anew.
    pub(in crate::input) fn takes_back_element(&self) -> bool {
        self.checks.is_drawn && with_drawer(Drawer::take_back_element)
    }
}

impl Drawer {
    fn open_array(&mut self, name: &str, len: usize) {
        let site = self.coming_site();
        self.describe(site, name, Sort::Array, Span::of(1), Lack::Nothing);
        if self.plan.verbatim.is_none() {
            self.take_given(site);
        }
        self.record(site, &len.to_string());
        self.make_room(len, 0);
        self.path.push(0);
        self.positions.push(Position::first_of(len));
    }

    fn start_element(&mut self, index: usize) {
        *self.ordinal() = 0;
        let position = self.positions.last_mut().expect("an array is open");
        (position.index, position.start, position.retries) = (index, self.values, 0);
        self.retries = self.positions.iter().map(|it| it.retries).sum();
    }

    fn close_array(&mut self) {
        self.positions.pop();
        self.path.pop();
        *self.ordinal() += 1;
        self.retries = self.positions.iter().map(|it| it.retries).sum();
    }

    /// Of the innermost array.
    pub(super) fn position(&self) -> Position {
        *self.positions.last().expect("an array is open")
    }

    fn take_back_element(&mut self) -> bool {
        let (
            Position {
                len,
                start,
                retries,
                ..
            },
            None,
            Some(site),
        ) = (self.position(), &self.plan.verbatim, self.last_site)
        else {
            return false;
        };
        if retries > MOST_RETRIES * (len + 10) {
            self.stop_for_room(
                site,
                format_args!("{len} distinct elements cannot be found"),
            );
        }
        let taken = std::mem::replace(&mut self.values, start) - start;
        self.note(format_args!("back {taken}"));
        *self.ordinal() = 0;
        self.positions.last_mut().expect("an array is open").retries += 1;
        self.retries += 1;
        true
    }

    pub(super) fn given_for_a_retry(&mut self, site: usize) -> Given {
        let is_first_part = *self.ordinal() == 1;
        match self.plan.sites[site].setting.style {
            Style::Simplest => Given::Anew(self.retries.ilog2()),
            _ if self.retries <= TRIES_IN_LINE && is_first_part => Given::Nothing,
            _ => Given::Anew(127),
        }
    }

    fn ordered(&mut self, name: &str, sort: Sort, stated: Stated, order: Order) {
        let len = self.position().len;
        if len == 0 || self.plan.verbatim.is_some() {
            return;
        }
        let site = self.coming_site();
        let span = self.span(site, name, sort, stated, stated.lack(Lack::Range));
        let step = i128::from(order != Order::Sorted);
        if span.width() < (len as u128 - 1) * step as u128 {
            let Span { least, most } = span;
            let reason = format!("the range {least}..={most} is too narrow for {len} values");
            self.stop_for_room(site, reason);
        }
        let Setting { style, reach, .. } = self.plan.sites[site].setting;
        let reach = reach.max(len as u128 * step as u128);
        let mut values = Vec::with_capacity(len);
        for (index, given) in self.coming_given(site, len).iter().enumerate() {
            self.start_element(index);
            // A wish beyond the span still tells the order.
            let wish = given.number();
            let chosen = self.choose(site, given, wish, span, style, reach);
            values.push((wish.unwrap_or(chosen), index));
        }
        values.sort_unstable();
        let mut floor = span.least;
        for (rank, (value, _)) in values.iter_mut().enumerate() {
            *value = (floor.max(*value)).min(span.most - (len - 1 - rank) as i128 * step);
            floor = value.saturating_add(step);
        }
        if order == Order::Distinct {
            values.sort_unstable_by_key(|&(_, index)| index);
        }
        self.plan.sites[site].settled = values.iter().rev().map(|it| it.0).collect();
    }
}
