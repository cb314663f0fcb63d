//! What the forms call before they read. Each does nothing unless the input is drawn.

use super::numbers::Reals;
use super::stated::Stated;
use super::values::Span;
use super::{on_one_line, with_drawer, Drawer};
use crate::drawing::{Lack, Sort, Style};
use crate::input::kinds::Kind;
use crate::input::scalars::{is, Ranged};
use crate::input::{Error, Input};
use proconio::marker::{Bytes, Chars, Usize1};
use std::ops::RangeBounds;
use std::panic::Location;

/// The quick parser of integers looks so far to each side.
const MARGIN: &[u8] = &[b' '; 17];

pub fn sort_of<T: Kind>() -> Sort {
    match () {
        () if is::<T, Usize1>() => Sort::Index,
        () if is::<T, char>() => Sort::Choice,
        () => Sort::Integer,
    }
}

impl Input<'_> {
    /// Unless the value has been drawn already, by a form that knows more of it.
    pub(super) fn draw(&mut self, work: impl FnOnce(&mut Drawer)) {
        let next = self.text.get(self.cursor + 1);
        if self.checks.is_drawn && next.map_or(true, |&byte| byte == b' ') {
            self.text.clear();
            self.text.extend_from_slice(MARGIN);
            (self.cursor, self.blank_until) = (MARGIN.len() - 1, 0);
            with_drawer(|drawer| {
                work(drawer);
                self.text.extend_from_slice(drawer.text.as_bytes());
                drawer.text.clear();
            });
            self.text.extend_from_slice(MARGIN);
        }
    }

    pub(in crate::input) fn note_place(&mut self, place: &'static Location<'static>) {
        self.draw(|drawer| drawer.move_to(place));
    }

    /// Returns whether the drawing takes care of it.
    pub(in crate::input) fn note_condition(&self, holds: bool, condition: &str) -> bool {
        self.checks.is_drawn
            && with_drawer(|drawer| {
                let before = drawer.conditions.get(&drawer.path[0]).copied();
                let same_values = before.filter(|&(values, _)| values == drawer.values);
                let repeats = same_values.map_or(0, |(_, repeats)| repeats + 1);
                (drawer.conditions).insert(drawer.path[0], (drawer.values, repeats));
                if !holds {
                    drawer.note_unmet(condition, repeats, before.is_none());
                }
                true
            })
    }

    pub(in crate::input) fn draw_any<T: Kind>(&mut self, name: &str) {
        let (none, one) = (Stated::default(), Stated::of(&(1..=1), |&it| it));
        self.draw(|drawer| match () {
            () if is::<T, f32>() || is::<T, f64>() => drawer.real(name, Reals::of::<f64>(&..)),
            () if is::<T, bool>() => drawer.choice(name, &["false", "true"]),
            () if is::<T, char>() => drawer.word(name, one, &[]),
            () if is::<T, String>() || is::<T, Bytes>() || is::<T, Chars>() => {
                drawer.word(name, none, &[])
            }
            () => drawer.integer(name, sort_of::<T>(), none),
        });
    }

    pub(in crate::input) fn draw_within<T: Kind>(
        &mut self,
        name: &str,
        range: &impl RangeBounds<T::Written>,
    ) where
        T::Written: Ranged,
    {
        let stated = Stated::integers::<T>(range);
        let has_no_numbers = is::<T, bool>() || is::<T, String>();
        if is::<T, f32>() || is::<T, f64>() {
            let reals = Reals::of(range);
            self.draw(|drawer| drawer.real(name, reals));
        } else if has_no_numbers || is::<T, char>() && stated.most.is_none() {
            self.draw_any::<T>(name);
        } else {
            self.draw_integer(name, sort_of::<T>(), stated);
        }
    }

    pub(in crate::input) fn draw_summed(&mut self, name: &str, range: &impl RangeBounds<usize>) {
        self.draw_integer(name, Sort::Summed, Stated::integers::<usize>(range));
    }

    /// Not generic, so that it is compiled once, and with the library's optimisation.
    fn draw_integer(&mut self, name: &str, sort: Sort, stated: Stated) {
        self.draw(|drawer| drawer.integer(name, sort, stated));
    }

    pub(in crate::input) fn stop_at_sum(&self, name: &str) {
        if self.checks.is_drawn {
            with_drawer(|drawer| {
                if let (Some(site), None) = (drawer.last_site, &drawer.plan.verbatim) {
                    drawer.stop_for_room(site, format_args!("the sum of `{name}` is too large"));
                }
            });
        }
    }

    pub(in crate::input) fn note_rejection(&self, error: &Error) {
        if self.checks.is_drawn {
            let reason = on_one_line(&error.reason());
            with_drawer(|drawer| drawer.note_now(format_args!("rejected {reason}")));
        }
    }

    /// Whether another value comes, if the input is drawn.
    pub(in crate::input) fn draw_more(&mut self) -> Option<bool> {
        self.checks.is_drawn.then(|| with_drawer(Drawer::more))
    }
}

impl Drawer {
    fn more(&mut self) -> bool {
        if let Some(has_more) = self.has_more {
            return has_more;
        }
        let (site, either) = (self.site("is_empty#0".into()), Span::of(2));
        self.describe(site, "is_empty()", Sort::More, either, Lack::Nothing);
        let has_more = match &self.plan.verbatim {
            Some(tokens) => !tokens.is_empty(),
            None => {
                let given = self.take_given(site);
                let wish = given.number();
                let style = self.plan.sites[site].setting.style;
                let style = if style == Style::Simplest {
                    style
                } else {
                    Style::High
                };
                self.choose(site, &given, wish, either, style, 1) == 1
            }
        };
        self.record(site, if has_more { "1" } else { "0" });
        *self.has_more.insert(has_more)
    }
}
