//! Decimal integers, parsed up to eight digits at a time.

use super::{is_blank, Integer};
use crate::word::{self, EACH_BYTE};

const ZEROS: u64 = EACH_BYTE * b'0' as u64;

/// The value and the length of the token that starts these 16 bytes, if it is a shorter integer.
#[inline(always)]
pub fn leading(text: &[u8], is_signed: bool) -> Option<(i64, usize)> {
    const POWERS: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
    let digits_in = |word| over_nine(word).trailing_zeros() as usize / 8;
    // A minus sign counts as a leading zero.
    let negative = is_signed && text[0] == b'-';
    let first = (word::load(text) ^ ZEROS) & !(0xff * u64::from(negative));
    let mut len = digits_in(first);
    if len <= usize::from(negative) {
        return None;
    }
    let mut value = combine(first << (64 - 8 * len));
    if !is_blank(text[len]) {
        let second = word::load(&text[8..]) ^ ZEROS;
        let more = digits_in(second);
        if len < 8 || more == 0 || !is_blank(*text.get(8 + more)?) {
            return None;
        }
        value = value * POWERS[more] + combine(second << (64 - 8 * more));
        len += more;
    }
    Some((value as i64 * if negative { -1 } else { 1 }, len))
}

#[inline(always)]
pub fn parse<T: Integer>(token: &[u8]) -> Option<T> {
    let negative = *token.first()? == b'-';
    match magnitude(&token[usize::from(negative)..]) {
        // It has at most 16 digits, so it fits.
        Some(value) => T::try_from(if negative {
            -(value as i64)
        } else {
            value as i64
        })
        .ok(),
        None => parse_slowly(token),
    }
}

/// One to sixteen digits. The length changes only which loads overlap, so similar lengths share
/// a branch.
#[inline(always)]
fn magnitude(digits: &[u8]) -> Option<u64> {
    let len = digits.len();
    match len {
        8..=16 => {
            let (first, last) = (
                word::load(digits) ^ ZEROS,
                word::load(&digits[len - 8..]) ^ ZEROS,
            );
            // In two steps, as the whole word must go if there are just eight.
            let leading = first << (4 * (16 - len)) << (4 * (16 - len));
            are_digits(first, last).then(|| combine(leading) * 100_000_000 + combine(last))
        }
        4..=7 => {
            let four = |at: usize| {
                u64::from(
                    u32::from_le_bytes([0, 1, 2, 3].map(|i| digits[at..at + 4][i])) ^ ZEROS as u32,
                )
            };
            let aligned = four(0) << (8 * (8 - len)) | four(len - 4) << 32;
            are_digits(aligned, 0).then(|| combine(aligned))
        }
        1..=3 => {
            let one = |at: usize| u64::from(digits[at] ^ b'0') << (8 * (8 - len + at));
            let aligned = one(0) | one(len / 2) | one(len - 1);
            are_digits(aligned, 0).then(|| combine(aligned))
        }
        _ => None,
    }
}

/// Whether every byte of both words is at most 9.
#[inline(always)]
fn are_digits(a: u64, b: u64) -> bool {
    over_nine(a) | over_nine(b) == 0
}

/// The top bit of each byte that is over 9. The lowest flag is exact, whatever it carries upward.
#[inline(always)]
fn over_nine(word: u64) -> u64 {
    (word | word.wrapping_add(EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80)
}

/// Combines neighbouring digits, then pairs, then fours: three multiplications for eight.
#[inline(always)]
fn combine(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// For long numbers, a plus sign, and bad input.
#[inline(never)]
fn parse_slowly<T: Integer>(token: &[u8]) -> Option<T> {
    let digits = token
        .strip_prefix(b"-")
        .or(token.strip_prefix(b"+"))
        .unwrap_or(token);
    let (head, words) = digits.split_at(digits.len().checked_sub(1)? % 8 + 1);
    let mut value = 0u64;
    for part in std::iter::once(head).chain(words.chunks(8)) {
        value = value
            .checked_mul(100_000_000)?
            .checked_add(magnitude(part)?)?;
    }
    if token[0] == b'-' {
        T::try_from(0i64.checked_sub_unsigned(value)?).ok()
    } else {
        T::try_from(value).ok()
    }
}
