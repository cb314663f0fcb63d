//! Decimal integers, parsed sixteen digits at a time.

use super::{is_blank, kinds::Scalar, Input};

/// The value and the count of the digits, up to 16, in the second half of `text`.
/// Every x86-64 processor has SSE2, so this needs no compiler flag. docs/performance.md has the gain.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn digits_in(text: &[u8]) -> (u64, usize) {
    use std::arch::x86_64::*;
    /// Subtracting the 16 from place `n` on leaves the values of the last `n` digits.
    static FLOORS: [[u8; 16]; 2] = [[255; 16], [48; 16]];
    let (text, floors) = (text[..32].as_ptr(), FLOORS.as_ptr().cast());
    // SAFETY: both have 32 bytes, and each load takes 16 from a place up to 16, at any alignment.
    unsafe {
        let load = |bytes: *const u8, at| _mm_loadu_si128(bytes.add(at).cast());
        // Only a digit stays under 128 when 48 is taken away and 118 added.
        let values = _mm_sub_epi8(load(text, 16), _mm_set1_epi8(48));
        let others = _mm_movemask_epi8(_mm_adds_epu8(values, _mm_set1_epi8(118)));
        let len = (others | 1 << 16).trailing_zeros() as usize;
        let ones = _mm_subs_epu8(load(text, len), load(floors, len));
        // The factors hold 1 and 10, 1 and 100, 1 and 10,000, to join each two neighbours.
        let pairs = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(2561)), 8);
        let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(65636));
        let eights = _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(75536));
        let both = _mm_cvtsi128_si64(eights) as u64;
        (both as u32 as u64 * 100_000_000 + (both >> 32), len)
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn digits_in(text: &[u8]) -> (u64, usize) {
    let digits = text[16..32].iter().take_while(|it| it.is_ascii_digit());
    digits.fold((0, 0), |(sum, len), it| {
        (sum * 10 + *it as u64 - 48, len + 1)
    })
}

macro_rules! integers {
    ($Wide:ty: $($Type:ty)*) => {$(
        impl Scalar for $Type {
            #[inline]
            fn from_i32(it: i32) -> Option<Self> {
                it.try_into().ok()
            }
            #[inline(always)]
            fn scan_quickly(input: &mut Input) -> Option<Self> {
                let (text, mut at) = (&input.text[..], input.cursor + 1);
                while is_blank(*text.get(at)?) {
                    at += 1;
                }
                let is_negative = Self::MIN != 0 && text[at] == b'-';
                at += usize::from(is_negative);
                let digits_at = |at: usize| text.get(at.checked_sub(16)?..at + 17).map(digits_in);
                let (mut part, mut len) = digits_at(at).filter(|it| it.1 > 0)?;
                let mut value = <$Wide>::from(part);
                while len == 16 {
                    at += 16;
                    (part, len) = digits_at(at)?;
                    value = value.checked_mul(10u64.pow(len as u32).into())?;
                    value = value.checked_add(part.into())?;
                }
                if value > Self::MAX as $Wide || !is_blank(text[at + len]) {
                    return None;
                }
                input.cursor = at + len;
                Some(if is_negative { value.wrapping_neg() } else { value } as Self)
            }
        }
    )*};
}

integers!(u64: u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
integers!(u128: u128 i128);
