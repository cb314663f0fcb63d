//! Pairs of one-character names, the way graph problems list their edges.

use super::{is_blank, Error, Input, Result};
use crate::word::{self, EACH_BYTE};

const NAME: &str = "a name of one visible ASCII character";

impl Input<'_> {
    /// Reads `count` pairs of visible ASCII characters, and calls `visit` with each.
    ///
    /// Two letters that end a line (`AB`) are a pair too. Any other longer token is an error.
    #[inline]
    pub fn name_pairs(&mut self, mut count: u64, mut visit: impl FnMut(u8, u8)) -> Result<()> {
        while count > 0 {
            // Nearly every pair is a blank, a name, a blank and a name: take those whole.
            let (text, mut at) = (&self.text[..], self.cursor);
            while count > 0
                && word::at(text, at).is_some_and(starts_with_a_pair)
                && is_blank(text[at + 2])
                && is_blank(text[at + 4])
            {
                visit(text[at + 1], text[at + 3]);
                (at, count) = (at + 4, count - 1);
            }
            self.cursor = at;
            if count > 0 {
                let (a, b) = self.name_pair()?;
                visit(a, b);
                count -= 1;
            }
        }
        Ok(())
    }

    fn name_pair(&mut self) -> Result<(u8, u8)> {
        let (a, b) = match *self.token_bytes() {
            [a] if a.is_ascii_graphic() => match *self.token_bytes() {
                [b] if b.is_ascii_graphic() => return Ok((a, b)),
                _ => return Err(self.refuse_token(NAME)),
            },
            [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => (a, b),
            _ => return Err(self.refuse_token(NAME)),
        };
        if self.at_line_end() {
            return Ok((a, b));
        }
        // `AB CD` is one edge between long names, not two edges.
        Err(Error::unexpected(
            NAME,
            &String::from_iter([a, b].map(char::from)),
        ))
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
