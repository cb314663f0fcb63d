//! Eight bytes as one `u64`.

pub const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The first byte is the lowest.
#[inline(always)]
pub fn at(text: &[u8], start: usize) -> Option<u64> {
    Some(u64::from_le_bytes(
        text.get(start..start + 8)?.try_into().ok()?,
    ))
}

/// Packs eight bytes that are each 0 or 1 into eight bits.
#[inline]
pub fn pack_flags(flags: u64) -> u64 {
    flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The places of the one bits of `mask`, lowest first.
#[inline]
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}
