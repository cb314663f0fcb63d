//! The forms of `read!` that give one value, with every check.

use super::kinds::Kind;
use super::short::{self, Ranged};
use super::{Error, Input, Result};
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

/// As in "`n` (usize from 1 to 9)".
pub(super) fn variable(name: &str, kind: &str) -> String {
    match name {
        "_" => format!("a value ({kind})"),
        _ => format!("`{name}` ({kind})"),
    }
}

#[inline(always)]
pub fn one<T: Kind>(input: &mut Input, name: &str) -> Result<T::Value> {
    #[cfg(feature = "draw")]
    input.draw_any(name, T::NAME);
    let value = T::scan(input).and_then(T::convert);
    value.ok_or_else(|| refuse::<T, u8>(input, name, Bound::Unbounded, Bound::Unbounded))
}

#[inline(always)]
pub fn within<T: Kind>(
    input: &mut Input,
    name: &str,
    range: impl RangeBounds<T::Written>,
) -> Result<T::Value>
where
    T::Written: Ranged + Display + Clone,
{
    #[cfg(feature = "draw")]
    input.draw_within(name, T::NAME, &range);
    let written = short::scan::<T>(input, &range).filter(|written| range.contains(written));
    written.and_then(T::convert).ok_or_else(|| {
        // By value, so that the range can stay in registers.
        let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
        refuse::<T, _>(input, name, start, end)
    })
}

#[inline(always)]
pub fn inferred<T>(input: &mut Input, name: &str, range: impl RangeBounds<T>) -> Result<T>
where
    T: Kind<Written = T, Value = T> + Ranged + Display + Clone,
{
    within::<T>(input, name, range)
}

#[cold]
fn refuse<T: Kind, V: Display>(input: &Input, name: &str, start: Bound<V>, end: Bound<V>) -> Error {
    let (from, to) = (bound(start, "from", "above"), bound(end, "to", "below"));
    let kind = format!("{}{from}{to}", T::NAME);
    input.refuse_token(&variable(name, &kind))
}

pub(super) fn bound(bound: Bound<impl Display>, word: &str, beyond: &str) -> String {
    match bound {
        Bound::Included(value) => format!(" {word} {value}"),
        Bound::Excluded(value) => format!(" {word} {beyond} {value}"),
        Bound::Unbounded => String::new(),
    }
}
