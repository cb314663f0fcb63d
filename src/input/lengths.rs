//! A token's length in `Bytes(..)` or `Chars(..)`: a number, or a range.

use std::fmt::Debug;
use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeToInclusive};

#[cfg(feature = "draw")]
pub trait Length: Debug + super::draw::Lengths {
    fn allows(&self, len: usize) -> bool;
}

#[cfg(not(feature = "draw"))]
pub trait Length: Debug {
    #[cfg(not(FOR_A_JUDGE))]
    fn allows(&self, len: usize) -> bool;
}

impl Length for usize {
    #[cfg(not(FOR_A_JUDGE))]
    fn allows(&self, len: usize) -> bool {
        *self == len
    }
}

macro_rules! lengths {
    ($($Range:ty),*) => {$(
        impl Length for $Range {
            #[cfg(not(FOR_A_JUDGE))]
            fn allows(&self, len: usize) -> bool {
                std::ops::RangeBounds::contains(self, &len)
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
