//! What `read!` expands to.

use super::checked::Checked;
use super::own_types::OwnType;
use super::{is_blank, Error, Input, Result};
use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::{Bound, Deref, RangeBounds};

/// Empty arrays take memory but no input, so `[[u8; 0]; n]` needs a limit.
const MOST_EMPTY_ARRAYS: usize = 5_000_000;

/// One call of `read!`.
pub struct Reading<'r, 'a> {
    pub(super) input: &'r mut Input<'a>,
    empty_arrays: usize,
}

impl<'a> Input<'a> {
    #[doc(hidden)]
    #[inline]
    pub fn __reading(&mut self) -> Reading<'_, 'a> {
        Reading {
            input: self,
            empty_arrays: 0,
        }
    }

    /// Blames the token that was just taken, or the lack of one.
    #[cold]
    pub(super) fn refuse_token(&self, expected: &str) -> Error {
        let read = &self.chunks.text()[..self.cursor];
        let len = read.bytes().rev().take_while(|&b| !is_blank(b)).count();
        let token = (len > 0).then(|| &read[read.len() - len..]);
        self.locate(Error::new(expected, token))
    }

    #[cold]
    fn refuse_outside<T>(&self, name: &str, start: Bound<T>, end: Bound<T>) -> Error
    where
        T: Checked + Display,
    {
        let describe = |bound, word, beyond| match bound {
            Bound::Included(value) => format!(" {word} {value}"),
            Bound::Excluded(value) => format!(" {word} {beyond} {value}"),
            Bound::Unbounded => String::new(),
        };
        let (from, to) = (
            describe(start, "from", "above"),
            describe(end, "to", "below"),
        );
        self.refuse_token(&format!("`{name}` ({}{from}{to})", T::NAME))
    }

    #[inline(always)]
    fn one<T: Checked>(&mut self, expected: &str) -> Result<T::Value> {
        self.checked::<T>(|_| true, |input| input.refuse_token(expected))
    }
}

impl Reading<'_, '_> {
    #[inline(always)]
    pub fn within<T>(&mut self, name: &str, range: impl RangeBounds<T>) -> Result<T>
    where
        T: Checked<Value = T> + PartialOrd + Display + Clone,
    {
        let refuse = |input: &Input| {
            input.refuse_outside(
                name,
                range.start_bound().cloned(),
                range.end_bound().cloned(),
            )
        };
        self.input
            .checked::<T>(|value| range.contains(value), refuse)
    }

    /// The length that stands before an array in the input.
    pub fn stated_length(&mut self, name: &str) -> Result<usize> {
        self.empty_arrays = 0;
        let refuse = |input: &Input| input.refuse_token(&format!("the length of `{name}`"));
        self.input.checked::<usize>(|_| true, refuse)
    }

    /// A length of any integer type, as `input!` allows.
    #[inline]
    pub fn length(
        &mut self,
        name: &str,
        len: impl TryInto<usize> + Display + Copy,
    ) -> Result<usize> {
        let error = match len.try_into() {
            Ok(0) if self.empty_arrays == MOST_EMPTY_ARRAYS => {
                let expected = format!("at most {MOST_EMPTY_ARRAYS} empty arrays in `{name}`");
                Error::unexpected(&expected, "more")
            }
            Ok(len) => {
                self.empty_arrays += usize::from(len == 0);
                return Ok(len);
            }
            Err(_) => Error::unexpected(&format!("a length for `{name}`"), &len.to_string()),
        };
        Err(self.input.locate(error))
    }
}

/// Picks the reader of a type: its methods are for [`Checked`] ones, and a call for any other type
/// falls through `Deref` to those of [`OwnType`].
pub struct Kind<T>(OwnType<T>);

impl<T> Kind<T> {
    /// The only value.
    pub const READER: Self = Self(OwnType(PhantomData));
}

impl<T> Deref for Kind<T> {
    type Target = OwnType<T>;

    fn deref(&self) -> &OwnType<T> {
        &self.0
    }
}

impl<T: Checked> Kind<T> {
    /// Reads one token.
    #[inline(always)]
    pub fn read_one(&self, reading: &mut Reading, expected: &str) -> Result<T::Value> {
        reading.input.one::<T>(expected)
    }

    /// The `Vec` grows as values arrive, so a wrong `len` allocates nothing.
    pub fn read_many(
        &self,
        len: usize,
        reading: &mut Reading,
        expected: &str,
    ) -> Result<Vec<T::Value>> {
        let mut values = Vec::with_capacity(len.min(1 << 12));
        let one = |input: &mut Input| input.one::<T>(expected);
        if T::FROM_INTEGER.is_some() {
            let convert = |integer| T::FROM_INTEGER?(integer);
            let push = |value| values.push(value);
            reading.input.each_integer(len, convert, one, push)?;
        } else {
            for _ in 0..len {
                values.push(one(reading.input)?);
            }
        }
        Ok(values)
    }
}
