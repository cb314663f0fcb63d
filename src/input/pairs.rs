//! Pairs of one-character names, the way graph problems list their edges.

use super::{is_blank, Error, Input, Result};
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
            let mut rest = &self.chunks.text().as_bytes()[self.cursor..];
            while let (1.., &[before, a, between, b, after, ..]) = (count, rest) {
                let spaced = is_blank(before) & is_blank(between) & is_blank(after);
                if !(spaced & a.is_ascii_graphic() & b.is_ascii_graphic()) {
                    break;
                }
                visit(a, b);
                rest = &rest[4..];
                count -= 1;
            }
            self.cursor = self.chunks.text().len() - rest.len();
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

    fn at_line_end(&mut self) -> bool {
        loop {
            match self.chunks.text().as_bytes().get(self.cursor).copied() {
                Some(b'\n' | b'\r') => return true,
                Some(byte) if is_blank(byte) => self.cursor += 1,
                Some(_) => return false,
                None if self.next_chunk() => {}
                None => return true,
            }
        }
    }
}

fn name(token: &str) -> Result<u8> {
    match *token.as_bytes() {
        [name] if name.is_ascii_graphic() => Ok(name),
        _ => Err(Error::unexpected(NAME, token)),
    }
}
