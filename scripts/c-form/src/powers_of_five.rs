//! The table with which std parses floats. It takes 10 KB that do not compress, so the C form
//! computes it at its start. This file is part of the tool, and of the form.

const MOST_NEGATIVE: usize = 342;
const MOST_POSITIVE: usize = 308;

/// The first 128 bits of each power of five, the higher half first.
pub type Table = [[u64; 2]; MOST_NEGATIVE + 1 + MOST_POSITIVE];

pub fn fill(table: &mut Table) {
    // 256 bits, of which the errors reach only the last few. The top one stays set.
    let one = [1 << 31, 0, 0, 0, 0, 0, 0, 0];
    let (negative, positive) = table.split_at_mut(MOST_NEGATIVE);
    let mut power = one;
    for entry in positive {
        *entry = first_bits(&power, false);
        power = times(&power, 5, 8);
    }
    power = one;
    for (exponent, entry) in (1..).zip(negative.iter_mut().rev()) {
        power = times(&power, 4, 5);
        // std rounds up the reciprocals of the powers that fit in 64 bits.
        *entry = first_bits(&power, exponent <= 27);
    }
}

/// 32 bits in each, the highest first.
type Digits = [u64; 8];

fn first_bits(digits: &Digits, rounds_up: bool) -> [u64; 2] {
    [
        digits[0] << 32 | digits[1],
        (digits[2] << 32 | digits[3]) + u64::from(rounds_up),
    ]
}

/// The product with a fraction between a half and one, doubled if its top bit would be clear.
#[inline(never)]
fn times(digits: &Digits, numerator: u64, denominator: u64) -> Digits {
    let (mut product, mut remainder) = ([0; 8], 0);
    for (place, digit) in product.iter_mut().zip(digits) {
        let value = (remainder << 32) + digit * numerator;
        (*place, remainder) = (value / denominator, value % denominator);
    }
    for place in (1..8).rev() {
        product[place - 1] += product[place] >> 32;
        product[place] &= 0xffff_ffff;
    }
    match product[0] >> 31 {
        0 => times(digits, 2 * numerator, denominator),
        _ => product,
    }
}
