//! Prints integers without `fmt`.

use crate::word::EACH_BYTE;
use std::any::TypeId;
use std::marker::PhantomData;

/// The value, if it is an integer that fits. A trait would shut out other crates' `Display` types.
#[inline(always)]
pub fn integer_in<T>(value: &T) -> Option<i64> {
    macro_rules! try_each {
        ($($Integer:ty)*) => { None$(.or_else(|| copy_as::<T, $Integer>(value)))* };
    }
    try_each!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize)
}

#[inline(always)]
fn copy_as<T, I: Copy + TryInto<i64> + 'static>(value: &T) -> Option<i64> {
    // `Any` would do, but it shuts out borrowed values.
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
    let (marker, value): (&dyn Identified, *const T) = (&PhantomData::<T>, value);
    // SAFETY: the marker holds no data that could outlive a lifetime. Equal ids mean that `T` is
    // `I` or `&I`, and the integer is copied while `value` is still borrowed.
    let integer = unsafe {
        match std::mem::transmute::<&dyn Identified, &(dyn Identified + 'static)>(marker).id() {
            id if id == TypeId::of::<I>() => *value.cast::<I>(),
            id if id == TypeId::of::<&I>() => **value.cast::<&I>(),
            _ => return None,
        }
    };
    integer.try_into().ok()
}

#[inline]
pub fn push(text: &mut Vec<u8>, integer: i64) {
    if integer < 0 {
        text.extend(b"-");
    }
    match integer.unsigned_abs() {
        digit @ 0..=9 => text.extend([b'0' + digit as u8]),
        number => push_digits(text, number),
    }
}

/// Eight digits at a time, of a number that is not 0.
fn push_digits(text: &mut Vec<u8>, number: u64) {
    let (high, low) = (number / 100_000_000, number % 100_000_000);
    // Splits into fours, then pairs, then digits, dividing all parts with one multiplication.
    let fours = (low / 10_000) | (low % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    let digits = tens | (pairs - 10 * tens) << 8;
    let mut leading_zeros = 0;
    match high {
        0 => leading_zeros = digits.trailing_zeros() as usize / 8,
        _ => push_digits(text, high),
    }
    let characters = (digits + EACH_BYTE * u64::from(b'0')) >> (8 * leading_zeros);
    text.extend(characters.to_le_bytes());
    text.truncate(text.len() - leading_zeros);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_print_as_with_fmt() {
        let mut random = fastrand::Rng::with_seed(1);
        let round = (0..19).flat_map(|power| [-1, 0, 1].map(|step| 10i64.pow(power) + step));
        let any = (0..100_000).map(|_| random.i64(..) >> random.u8(..64));
        for integer in round
            .chain(any)
            .chain(-20_000..20_000)
            .chain([i64::MIN, i64::MAX])
        {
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
            [integer_in(&u64::MAX), integer_in(&'7'), integer_in(&7.0)],
            [None; 3]
        );
        assert_eq!(
            [integer_in(&borrowed.as_str()), integer_in(&&&7u8)],
            [None; 2]
        );
    }
}
