//! Readers for `input! { name: with READER }`. They yield a `Result` where proconio's panic.

use super::{digits, Error, Result};
use proconio::source::{RuntimeReadable, Source};
use std::{fmt::Display, io::BufRead, ops::RangeInclusive};

/// A whole number in `range`. `what` describes it in errors.
#[inline]
pub fn number<T: Integer>(what: &str, range: RangeInclusive<T>) -> Number<'_, T> {
    let (least, most) = range.into_inner();
    Number { what, least, most }
}

/// A whole number from 0 up.
#[inline]
pub fn count(what: &str) -> Number<'_, u64> {
    number(what, 0..=u64::MAX)
}

/// Two to four readers in turn. It stops at the first failure, so the error gets the right line.
#[inline]
pub fn all<T>(readers: T) -> All<T> {
    All(readers)
}

/// `len` values in a `Vec`, which grows as they arrive: a wrong `len` allocates nothing.
#[inline]
pub fn list<T>(len: usize, reader: T) -> List<T> {
    List { len, reader }
}

/// The reader that [`number`] and [`count`] make.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a, T> {
    what: &'a str,
    least: T,
    most: T,
}

/// The reader that [`all`] makes.
#[derive(Clone, Copy, Debug)]
pub struct All<T>(T);

/// The reader that [`list`] makes.
#[derive(Clone, Copy, Debug)]
pub struct List<T> {
    len: usize,
    reader: T,
}

/// The integer types. [`number`] reads values from `i64::MIN` to `u64::MAX` into them.
pub trait Integer: Copy + PartialOrd + Display + TryFrom<u64> + TryFrom<i64> {}

impl<T: Copy + PartialOrd + Display + TryFrom<u64> + TryFrom<i64>> Integer for T {}

impl<T: Integer> Number<'_, T> {
    #[inline]
    pub(super) fn allows(&self, value: T) -> bool {
        self.least <= value && value <= self.most
    }

    #[cold]
    fn error(self, found: Option<&str>) -> Error {
        let Self { what, least, most } = self;
        if T::try_from(u64::MAX).is_ok_and(|unlimited| unlimited == most) {
            return Error::new(&format!("{what} (a 64-bit number from {least})"), found);
        }
        Error::new(&format!("{what} ({least} to {most})"), found)
    }
}

impl<T: Integer> RuntimeReadable for Number<'_, T> {
    type Output = Result<T>;

    #[inline(always)]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<T> {
        let token = source.next_token();
        match token.and_then(|token| digits::parse(token.as_bytes())) {
            Some(value) if self.allows(value) => Ok(value),
            _ => Err(self.error(token)),
        }
    }
}

impl<T, V> RuntimeReadable for List<T>
where
    T: RuntimeReadable<Output = Result<V>> + Clone,
{
    type Output = Result<Vec<V>>;

    #[inline]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        let mut values = Vec::new();
        for _ in 0..self.len {
            values.push(self.reader.clone().read(source)?);
        }
        Ok(values)
    }
}

macro_rules! read_in_turn {
    ($($index:tt $Reader:ident $Value:ident),+) => {
        impl<$($Value, $Reader: RuntimeReadable<Output = Result<$Value>>),+> RuntimeReadable
            for All<($($Reader,)+)>
        {
            type Output = Result<($($Value,)+)>;

            #[inline]
            fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
                Ok(($(self.0.$index.read(source)?,)+))
            }
        }
    };
}

read_in_turn!(0 A W, 1 B X);
read_in_turn!(0 A W, 1 B X, 2 C Y);
read_in_turn!(0 A W, 1 B X, 2 C Y, 3 D Z);
