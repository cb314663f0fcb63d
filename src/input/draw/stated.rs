//! The ranges that the source states, as integers.

use crate::drawing::Lack;
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

/// The ends of a range that the source states, both included.
#[derive(Clone, Copy, Default)]
pub struct Stated {
    pub least: Option<i128>,
    pub most: Option<i128>,
}

impl Stated {
    pub fn of<T>(range: &impl RangeBounds<T>, number: impl Fn(&T) -> Option<i128>) -> Self {
        let end = |bound, inward| match bound {
            Bound::Included(end) => number(end),
            Bound::Excluded(end) => Some(number(end)?.saturating_add(inward)),
            Bound::Unbounded => None,
        };
        Self {
            least: end(range.start_bound(), 1),
            most: end(range.end_bound(), -1),
        }
    }

    pub fn integers<T: Display>(range: &impl RangeBounds<T>, kind: &str) -> Self {
        // Only a `u128` can be too large.
        let integer = |end: &T| end.to_string().parse().ok().or(Some(i128::MAX));
        let Self { least, most } = Self::of(range, integer);
        // With only an upper end, the type's own lower end is meant.
        let floor = match kind {
            "Usize1" => Some(1),
            _ => kind.starts_with('u').then_some(0),
        };
        Self {
            least: least.max(floor.filter(|_| least.or(most).is_some())),
            most,
        }
    }

    pub(super) fn lack(self, otherwise: Lack) -> Lack {
        self.least
            .and(self.most)
            .map_or(otherwise, |_| Lack::Nothing)
    }
}
