//! Prints integers without `fmt`.

use crate::word::EACH_BYTE;
use std::{any::TypeId, marker::PhantomData};

/// `Any` would shut out borrowed values.
trait Identified {
    fn id(&self) -> TypeId
    where
        Self: 'static;
}

impl<T> Identified for PhantomData<T> {
    fn id(&self) -> TypeId
    where
        Self: 'static,
    {
        TypeId::of::<T>()
    }
}

/// The value, if it is an integer that fits. A trait would shut out other crates' `Display` types.
#[inline(always)]
pub fn integer_in<T>(value: &T) -> Option<i128> {
    let (marker, value): (&dyn Identified, *const T) = (&PhantomData::<T>, value);
    macro_rules! try_each {
        ($($I:ty)*) => {
            // SAFETY: the marker holds no data that could outlive a lifetime. Equal ids mean that
            // `T` is `$I` or `&$I`, and the integer is copied while `value` is still borrowed.
            unsafe {
                match std::mem::transmute::<&dyn Identified, &'static dyn Identified>(marker).id() {$(
                    id if id == TypeId::of::<$I>() => (*value.cast::<$I>()).try_into().ok(),
                    id if id == TypeId::of::<&$I>() => (**value.cast::<&$I>()).try_into().ok(),
                )* _ => None }
            }
        };
    }
    try_each!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize)
}

#[inline]
pub fn push(text: &mut Vec<u8>, integer: i128) {
    const EIGHT: u64 = 100_000_000;
    if let digit @ 0..=9 = integer {
        return text.push(b'0' + digit as u8);
    }
    text.push(b'-');
    text.truncate(text.len() - usize::from(integer >= 0));
    // Groups of eight digits, the lowest first.
    let (mut groups, mut count, mut wide) = ([0; 6], 0, integer.unsigned_abs());
    while wide >> 64 != 0 {
        let low = (wide % u128::from(EIGHT * EIGHT)) as u64;
        (groups[count], groups[count + 1]) = (low % EIGHT, low / EIGHT);
        (wide, count) = (wide / u128::from(EIGHT * EIGHT), count + 2);
    }
    let mut rest = wide as u64;
    while rest >= EIGHT {
        (groups[count], rest, count) = (rest % EIGHT, rest / EIGHT, count + 1);
    }
    let zeros = digits(rest).trailing_zeros() as usize / 8;
    text.extend(((digits(rest) + EACH_BYTE * 0x30) >> (8 * zeros)).to_le_bytes());
    text.truncate(text.len() - zeros);
    for &group in groups[..count].iter().rev() {
        text.extend((digits(group) + EACH_BYTE * 0x30).to_le_bytes());
    }
}

/// Eight digits, a byte each. It splits into fours, pairs and digits, and divides all parts with
/// one multiplication.
#[inline]
fn digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0xf_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_print_as_with_fmt() {
        let mut random = fastrand::Rng::with_seed(1);
        let round = (0..39).flat_map(|power| [-1, 0, 1].map(|step| 10i128.pow(power) + step));
        let any = (0..100_000).map(|_| random.i128(..) >> random.u8(..128));
        for integer in round.chain(any).chain(-20_000..20_000).chain([
            i128::MIN,
            i128::MAX,
            u64::MAX.into(),
            1 << 64,
        ]) {
            let mut text = Vec::new();
            push(&mut text, integer);
            assert_eq!(text, integer.to_string().as_bytes());
        }
    }

    #[test]
    fn only_integers_that_fit_are_taken() {
        let borrowed = String::from("7");
        assert_eq!([integer_in(&7u8), integer_in(&&7i128)], [Some(7); 2]);
        assert_eq!(
            [integer_in(&u128::MAX), integer_in(&'7'), integer_in(&7.0)],
            [None; 3]
        );
        assert_eq!(
            [integer_in(&borrowed.as_str()), integer_in(&&&7u8)],
            [None; 2]
        );
    }
}
