//! Compresses the linked image with LZMA, into characters that are safe in a C string.

use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::{self, Write};

/// Two of the 91 digits hold this many.
const BITS_IN_A_PAIR: usize = 13;

pub struct Packed {
    pub text: String,
    /// How many bits of the byte before are a literal's context.
    pub context_bits: u32,
}

/// The first `code_size` bytes of `image` are machine code.
pub fn pack(image: &[u8], code_size: usize) -> io::Result<Packed> {
    let image = with_absolute_calls(image, code_size);
    let attempt = |context_bits| {
        let text = as_digits(&compress(&image, context_bits)?);
        io::Result::Ok(Packed { text, context_bits })
    };
    let mut best = attempt(0)?;
    for context_bits in 1..=3 {
        best = std::cmp::min_by_key(best, attempt(context_bits)?, |packed| packed.text.len());
    }
    Ok(best)
}

/// A raw stream, with no header and no end mark.
fn compress(image: &[u8], context_bits: u32) -> io::Result<Vec<u8>> {
    let options = LzmaOptions {
        lc: context_bits,
        // Machine code has no alignment, and the loader knows no other values.
        lp: 0,
        pb: 0,
        dict_size: 1 << 20,
        nice_len: LzmaOptions::NICE_LEN_MAX,
        ..LzmaOptions::default()
    };
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false)?;
    writer.write_all(image)?;
    writer.finish()
}

fn as_digits(bytes: &[u8]) -> String {
    // `-ansi` turns trigraphs on, so `?` is left out along with `"` and `\`.
    let digits: Vec<_> = ('!'..='~').filter(|it| !"\"?\\".contains(*it)).collect();
    let bits: Vec<_> = bytes
        .iter()
        .flat_map(|&byte| (0..8).map(move |place| usize::from(byte >> place & 1)))
        .collect();
    let pair = |bits: &[usize]| {
        let value = bits.iter().rfold(0, |value, bit| 2 * value + bit);
        [value % digits.len(), value / digits.len()].map(|digit| digits[digit])
    };
    bits.chunks(BITS_IN_A_PAIR).flat_map(pair).collect()
}

/// Any byte that looks like a call counts as one; the loader undoes exactly the same ones.
fn with_absolute_calls(image: &[u8], code_size: usize) -> Vec<u8> {
    const CALL: u8 = 0xe8;
    let (mut image, mut at) = (image.to_vec(), 0);
    while at < code_size {
        if image[at] == CALL {
            let target = image[at + 1..]
                .first_chunk_mut()
                .expect("data follows the code");
            *target = u32::from_le_bytes(*target)
                .wrapping_add(at as u32)
                .to_le_bytes();
            at += 4;
        }
        at += 1;
    }
    image
}
