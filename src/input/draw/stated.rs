//! The ranges that the source states, as integers.

use super::Lack;
use std::ops::{Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeToInclusive};

pub trait Number {
    fn to_integer(&self) -> Option<i128> {
        None
    }
}

macro_rules! integers {
    ($($Type:ty)*) => {$(
        impl Number for $Type {
            fn to_integer(&self) -> Option<i128> {
                Some(i128::try_from(*self).unwrap_or(i128::MAX))
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
impl Number for f32 {}
impl Number for f64 {}
impl Number for bool {}
impl Number for char {}
impl Number for String {}

pub trait Lengths {
    fn stated(&self) -> Stated;
}

impl Lengths for usize {
    fn stated(&self) -> Stated {
        (*self..=*self).stated()
    }
}

macro_rules! lengths {
    ($($Range:ty),*) => {$(
        impl Lengths for $Range {
            fn stated(&self) -> Stated {
                // No token is empty.
                Stated::integers::<usize>(self, "Usize1")
            }
        }
    )*};
}

lengths!(
    Range<usize>,
    RangeFrom<usize>,
    RangeFull,
    RangeInclusive<usize>,
    RangeToInclusive<usize>
);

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

    pub fn integers<T: Number>(range: &impl RangeBounds<T>, kind: &str) -> Self {
        let Self { least, most } = Self::of(range, T::to_integer);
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
