//! The ranges that the source states, as integers.

use crate::drawing::Lack;
use crate::input::kinds::{Kind, Scalar};
use crate::input::scalars::{is, Ranged};
use proconio::marker::Usize1;
use std::ops::{Bound, RangeBounds};

/// The ends of a range that the source states, both included.
#[derive(Clone, Copy, Default)]
pub struct Stated {
    pub least: Option<i128>,
    pub most: Option<i128>,
}

impl Stated {
    #[inline]
    pub fn of<T>(range: &impl RangeBounds<T>, number: impl Fn(&T) -> i128) -> Self {
        let end = |bound, inward| match bound {
            Bound::Included(end) => Some(number(end)),
            Bound::Excluded(end) => Some(number(end).saturating_add(inward)),
            Bound::Unbounded => None,
        };
        Self {
            least: end(range.start_bound(), 1),
            most: end(range.end_bound(), -1),
        }
    }

    #[inline]
    pub fn integers<T: Kind>(range: &impl RangeBounds<T::Written>) -> Self
    where
        T::Written: Ranged,
    {
        let Self { least, most } = Self::of(range, Ranged::as_integer);
        // With only an upper end, the type's own lower end is meant.
        let is_unsigned = T::Written::from_i32(-1).is_none();
        let floor = is_unsigned.then_some(is::<T, Usize1>().into());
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
