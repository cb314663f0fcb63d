//! Pairs of one-character names, the way graph problems list their edges.

use super::{Error, Input, Result};
use crate::word::{self, EACH_BYTE};
use itertools::Itertools;

const NAME: &str = "a name of one visible ASCII character";

impl Input<'_> {
    /// Reads `count` pairs of visible ASCII characters, and calls `visit` with each.
    ///
    /// Two letters that end a line (`AB`) are a pair too. Any other longer token is an error.
    #[inline]
    pub fn name_pairs(&mut self, mut count: u64, mut visit: impl FnMut(u8, u8)) -> Result<()> {
        while count > 0 {
            // Nearly every pair is a blank, a name, a blank and a name: take those whole.
            let mut rest = &self.chunks.padded().as_bytes()[self.cursor..];
            while count > 0 && rest.len() >= 8 && starts_with_a_pair(word::load(rest)) {
                visit(rest[1], rest[3]);
                rest = &rest[4..];
                count -= 1;
            }
            self.cursor = self.chunks.padded().len() - rest.len();
            if count > 0 {
                let (a, b) = self.name_pair()?;
                visit(a, b);
                count -= 1;
            }
        }
        Ok(())
    }

    fn name_pair(&mut self) -> Result<(u8, u8)> {
        let token = self.token(NAME)?;
        let letters = |(a, b): &(u8, u8)| a.is_ascii_alphabetic() && b.is_ascii_alphabetic();
        let Some((a, b)) = token.bytes().collect_tuple().filter(letters) else {
            return Ok((name(token)?, name(self.token(NAME)?)?));
        };
        if self.at_line_end() {
            return Ok((a, b));
        }
        // `AB CD` is one edge between long names, not two edges.
        Err(Error::new(NAME, std::str::from_utf8(&[a, b]).ok()))
    }
}

/// Whether the first five bytes are a blank, a name, a blank, a name and a blank.
#[inline]
fn starts_with_a_pair(word: u64) -> bool {
    // The top bit of each byte: is it above the blank, and is it above `~`?
    let (printing, too_high) = (
        word.wrapping_add(EACH_BYTE * 0x5f),
        word | word.wrapping_add(EACH_BYTE),
    );
    let [first_five, names] = [0x80_8080_8080, 0x8000_8000];
    ((printing ^ names) | too_high) & first_five == 0
}

fn name(token: &str) -> Result<u8> {
    match *token.as_bytes() {
        [name] if name.is_ascii_graphic() => Ok(name),
        _ => Err(Error::unexpected(NAME, token)),
    }
}
