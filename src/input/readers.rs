//! Readers for `input! { name: with READER }`. They yield a `Result` where proconio's panic.

use super::{Error, Result};
use crate::word::{self, EACH_BYTE};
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

    #[inline]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<T> {
        let token = source.next_token();
        match token.and_then(|token| parse(token.as_bytes())) {
            Some(value) if self.least <= value && value <= self.most => Ok(value),
            _ => Err(self.error(token)),
        }
    }
}

#[inline]
fn parse<T: Integer>(token: &[u8]) -> Option<T> {
    let negative = token.first() == Some(&b'-');
    let signed = negative | (token.first() == Some(&b'+'));
    let magnitude = parse_digits(&token[usize::from(signed)..])?;
    if negative {
        T::try_from(0i64.checked_sub_unsigned(magnitude)?).ok()
    } else {
        T::try_from(magnitude).ok()
    }
}

#[inline]
fn parse_digits(digits: &[u8]) -> Option<u64> {
    if digits.is_empty() {
        return None;
    }
    let (head, words) = digits.split_at(digits.len() % 8);
    let mut value = 0;
    for byte in head {
        let digit = byte.wrapping_sub(b'0');
        if digit > 9 {
            return None;
        }
        value = value * 10 + u64::from(digit);
    }
    for word in words.chunks_exact(8) {
        let low = eight_digits(word::load(word))?;
        value = value.checked_mul(100_000_000)?.checked_add(low)?;
    }
    Some(value)
}

/// Combines neighbouring digits, then pairs, then fours: three multiplications for eight.
#[inline]
fn eight_digits(word: u64) -> Option<u64> {
    let digits = word ^ (EACH_BYTE * 0x30);
    if (digits | digits.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xf0) != 0 {
        return None;
    }
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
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
