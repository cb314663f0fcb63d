//! The types that `read!` parses itself, without proconio's panics.

use super::{digits, Error, Input, Result};
use proconio::marker::{Bytes, Chars, Isize1, Usize1};

type Conversion<T> = fn(i64) -> Option<T>;

fn narrow<T: TryFrom<i64>>(integer: i64) -> Option<T> {
    integer.try_into().ok()
}

/// A type that one token stands for.
pub trait Checked {
    /// What is read: the type itself, unless it is a marker.
    type Value;
    /// What an error calls it, if it can have a range.
    const NAME: &'static str = "";
    /// For a whole number, its conversion, which lets the faster readers in.
    const FROM_INTEGER: Option<Conversion<Self::Value>> = None;
    /// Reads any form of the type.
    fn parse(token: &str) -> Option<Self::Value>;
}

impl Input<'_> {
    /// Reads a `T` that `allows` accepts. Otherwise takes the token, and calls `refuse`.
    #[inline(always)]
    pub(super) fn checked<T: Checked>(
        &mut self,
        allows: impl Fn(&T::Value) -> bool,
        refuse: impl FnOnce(&Self) -> Error,
    ) -> Result<T::Value> {
        let allowed = |integer| T::FROM_INTEGER?(integer).filter(&allows);
        // Nearly every number is short, and follows a single blank.
        let is_signed = allowed(-1).is_some();
        if let Some(value) = self.short_integer(self.cursor + 1, is_signed, allowed) {
            return Ok(value);
        }
        let value = self.any_form::<T>().filter(allows);
        value.ok_or_else(|| refuse(self))
    }

    #[cold]
    fn any_form<T: Checked>(&mut self) -> Option<T::Value> {
        self.skip_blanks();
        self.short_integer(self.cursor, true, |integer| T::FROM_INTEGER?(integer))
            .or_else(|| T::parse(self.take_token()?))
    }

    #[inline(always)]
    fn short_integer<V>(
        &mut self,
        start: usize,
        is_signed: bool,
        convert: impl Fn(i64) -> Option<V>,
    ) -> Option<V> {
        let text = self.chunks.padded().as_bytes().get(start..start + 16)?;
        let (integer, len) = match *text {
            // As in a query's type. A length known early lets the next read start at once.
            [digit @ b'0'..=b'9', 0..=b' ', ..] if convert(10).is_none() => {
                (i64::from(digit - b'0'), 1)
            }
            _ => digits::leading(text, is_signed)?,
        };
        let value = convert(integer)?;
        self.cursor = start + len;
        Some(value)
    }
}

macro_rules! parsed_by_std {
    ($($Type:ty),* => $from_integer:expr) => {$(
        impl Checked for $Type {
            type Value = Self;
            const NAME: &'static str = stringify!($Type);
            const FROM_INTEGER: Option<Conversion<Self>> = $from_integer;
            fn parse(token: &str) -> Option<Self> {
                token.parse().ok()
            }
        }
    )*};
}

parsed_by_std!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => Some(narrow));
parsed_by_std!(f32, f64, bool, char, String => None);

impl Checked for Usize1 {
    type Value = usize;
    const FROM_INTEGER: Option<Conversion<usize>> = Some(|n| narrow(n - 1));
    fn parse(token: &str) -> Option<usize> {
        usize::parse(token)?.checked_sub(1)
    }
}

impl Checked for Isize1 {
    type Value = isize;
    const FROM_INTEGER: Option<Conversion<isize>> = Some(|n| narrow(n - 1));
    fn parse(token: &str) -> Option<isize> {
        isize::parse(token)?.checked_sub(1)
    }
}

impl Checked for Chars {
    type Value = Vec<char>;
    fn parse(token: &str) -> Option<Vec<char>> {
        Some(token.chars().collect())
    }
}

impl Checked for Bytes {
    type Value = Vec<u8>;
    fn parse(token: &str) -> Option<Vec<u8>> {
        Some(token.into())
    }
}
