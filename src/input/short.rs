//! A quicker start for integers that a range says are short. It gives up on any other token, so a
//! wrong range costs only time.

use super::kinds::{Kind, Scalar};
use super::{is_blank, Input};
use crate::word::{self, EACH_BYTE};
use std::ops::RangeBounds;

#[inline(always)]
pub fn scan<T: Kind>(input: &mut Input, range: &impl RangeBounds<T::Written>) -> Option<T::Written>
where
    T::Written: Scalar + PartialOrd,
{
    let allows = |integer| Scalar::from_i32(integer).is_some_and(|it| range.contains(&it));
    if !allows(-1) && !allows(10_000_001) {
        if let Some((integer, end)) = digits(&input.text, input.cursor + 1, !allows(10)) {
            if let Some(value) = Scalar::from_i32(integer) {
                input.cursor = end;
                return Some(value);
            }
        }
    }
    T::scan(input)
}

/// The value and the end of up to seven digits.
#[inline(always)]
fn digits(text: &[u8], start: usize, is_likely_one: bool) -> Option<(i32, usize)> {
    let word = word::at(text, start)? ^ (EACH_BYTE * 0x30);
    // As in a query's type. A length known early lets the next read start at once.
    if is_likely_one && word as u8 <= 9 && text[start + 1] == b' ' {
        return Some((word as u8 as i32, start + 1));
    }
    // The top bit of each byte that is over 9. The lowest is exact, whatever it carries upward.
    let others = (word | word.wrapping_add(EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80);
    let len = others.trailing_zeros() as usize / 8;
    if len % 8 == 0 || !is_blank(text[start + len]) {
        return None;
    }
    // Combines neighbouring digits, then pairs, then fours.
    let pairs = ((word << (64 - 8 * len)).wrapping_mul(2561) >> 8) & 0xff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0xffff_0000_ffff;
    Some((
        (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32,
        start + len,
    ))
}
