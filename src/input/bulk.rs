//! Long runs of integers, read 64 bytes at a time.

use super::{Input, Integer, Number, Result};
use proconio::source::RuntimeReadable;

impl Input<'_> {
    /// Reads `len` numbers, as [`list`](super::list) does, but faster.
    #[inline]
    pub fn numbers<T: Integer>(&mut self, len: usize, number: Number<T>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        self.each_number(len, number, |value| values.push(value))?;
        Ok(values)
    }

    /// Reads `len` numbers without storing them, and calls `visit` with each.
    #[inline]
    pub fn each_number<T: Integer>(
        &mut self,
        len: usize,
        number: Number<T>,
        visit: impl FnMut(T),
    ) -> Result<()> {
        let convert = |value| T::try_from(value).ok().filter(|&it| number.allows(it));
        self.each_integer(len, convert, |input| number.read(input), visit)
    }

    /// Visits `len` values. `read_one` takes over wherever the scan or `convert` gives up.
    #[inline]
    pub(super) fn each_integer<T>(
        &mut self,
        mut len: usize,
        #[allow(unused_variables)] convert: impl Fn(i64) -> Option<T>,
        read_one: impl Fn(&mut Self) -> Result<T>,
        mut visit: impl FnMut(T),
    ) -> Result<()> {
        while len > 0 {
            #[cfg(target_arch = "x86_64")]
            {
                self.cursor = sse2::scan(self.chunks.padded().as_bytes(), self.cursor, |value| {
                    let accepted = if len > 0 { convert(value) } else { None };
                    len -= usize::from(accepted.is_some());
                    accepted.map(&mut visit).is_some()
                });
            }
            // What the scan stopped at: a chunk's end, a long number, or bad input.
            if len > 0 {
                visit(read_one(self)?);
                len -= 1;
            }
        }
        Ok(())
    }
}

/// Every x86-64 processor has SSE2, so this needs no compiler flag. docs/performance.md has the
/// gain over the safe reader.
#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    const BLOCK: usize = 64;
    const DIGITS: usize = 16;
    /// The 16 bytes from place `n` on keep the last `n` of 16 others.
    const KEEP_LAST: &[u8; 2 * DIGITS] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
        \xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

    /// Hands over each integer of up to 16 digits after `cursor`, until `take` declines or something
    /// else comes. Returns where the last one taken ends.
    #[inline]
    pub fn scan(text: &[u8], mut cursor: usize, mut take: impl FnMut(i64) -> bool) -> usize {
        // Each number is loaded from its end backwards, so the window starts early.
        while let Some(window) = text.get(cursor.wrapping_sub(DIGITS)..cursor + BLOCK) {
            let (base, block) = (cursor, &window[DIGITS..]);
            let filled = non_blanks(block);
            let (mut starts, mut ends) = (filled & !(filled << 1), !filled & filled << 1);
            if ends == 0 {
                break;
            }
            while ends != 0 {
                let (start, end) = (
                    starts.trailing_zeros() as usize % BLOCK,
                    ends.trailing_zeros() as usize,
                );
                let negative = block[start] == b'-';
                match magnitude(
                    &window[end..end + DIGITS],
                    end - start - usize::from(negative),
                ) {
                    Some(value) if take(if negative { -value } else { value }) => {
                        cursor = base + end
                    }
                    _ => return cursor,
                }
                (starts, ends) = (starts & (starts - 1), ends & (ends - 1));
            }
        }
        cursor
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> __m128i {
        // SAFETY: the slice has the 16 bytes that are read, and the load needs no alignment.
        unsafe { _mm_loadu_si128(bytes[..DIGITS].as_ptr().cast()) }
    }

    #[inline(always)]
    fn non_blanks(block: &[u8]) -> u64 {
        (0..BLOCK / DIGITS).fold(0, |mask, part| {
            // SAFETY: these only compute on registers, with instructions that x86-64 always has.
            let flags = unsafe {
                _mm_movemask_epi8(_mm_adds_epu8(
                    load(&block[DIGITS * part..]),
                    _mm_set1_epi8(0x5f),
                ))
            };
            mask | (flags as u64) << (DIGITS * part)
        })
    }

    /// The number in the last `len` of 16 bytes.
    #[inline(always)]
    fn magnitude(bytes: &[u8], len: usize) -> Option<i64> {
        if !(1..=DIGITS).contains(&len) {
            return None;
        }
        // SAFETY: as in `non_blanks`.
        unsafe {
            let digits = _mm_and_si128(
                _mm_xor_si128(load(bytes), _mm_set1_epi8(b'0' as i8)),
                load(&KEEP_LAST[len..]),
            );
            let over_nine = _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x76)));
            let pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
            let eights = _mm_cvtsi128_si64(_mm_madd_epi16(
                _mm_packs_epi32(fours, fours),
                _mm_set1_epi32(1 << 16 | 10_000),
            ));
            (over_nine == 0).then_some((eights & 0xffff_ffff) * 100_000_000 + (eights >> 32))
        }
    }
}
