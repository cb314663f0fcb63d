//! Fast streaming input, for `read!` and `input!`.

mod bulk;
mod checked;
mod chunks;
mod digits;
mod error;
mod lines;
mod own_types;
mod pairs;
mod readers;
mod reading;
mod source;

pub use error::{Error, Result};
pub use readers::{all, count, list, number, All, Integer, List, Number};
#[doc(hidden)]
pub use reading::Kind as __Kind;

use crate::word::{self, EACH_BYTE};
use chunks::Chunks;
use std::io::{self, Read, Write};

/// Tokens and lines from a stream. It holds one chunk at a time, and reads only when that is used
/// up, so interactive problems work.
pub struct Input<'a> {
    chunks: Chunks<'a>,
    /// The end of the last token or line that was read, so a blank always stands here.
    cursor: usize,
    /// How far `find_token` has seen only blanks, so that it scans them once.
    blank_until: usize,
    is_after_line: bool,
}

/// `Chunks` lets no control character through but those that separate tokens.
#[inline]
fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

impl<'a> Input<'a> {
    /// Reads from `reader`, which needs no buffer of its own.
    pub fn new(mut reader: impl Read + 'a) -> Self {
        Self::from_fn(move |buffer| reader.read(buffer))
    }

    pub(crate) fn from_fn(read: impl FnMut(&mut [u8]) -> io::Result<usize> + 'a) -> Self {
        Self {
            chunks: Chunks::new(Box::new(read)),
            cursor: 0,
            blank_until: 0,
            is_after_line: false,
        }
    }

    /// Whether no token is left. Unreadable input has not ended: the next read reports it.
    #[inline]
    pub fn is_empty(&mut self) -> bool {
        self.find_token().is_none() && self.chunks.fault().is_none()
    }

    /// The next token, left unread, as are the blank lines before it.
    pub fn peek(&mut self) -> Option<&str> {
        let start = self.find_token()?;
        Some(&self.chunks.padded()[start..self.token_end(start)])
    }

    /// The next token. `what` describes it, for the error if there is none.
    #[inline]
    pub fn token(&mut self, what: &str) -> Result<&str> {
        self.take_token().ok_or_else(|| Error::new(what, None))
    }

    /// Fails if any token is left.
    pub fn expect_end(&mut self) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        Err(Error::new("the end of the input", self.take_token()))
    }

    /// Gives `error` the line of what was last read or looked at.
    pub fn locate(&self, error: Error) -> Error {
        let seen = if self.is_after_line {
            0
        } else {
            self.blank_until
        };
        let line = self.chunks.line_at(self.cursor.max(seen));
        error.at(line, self.chunks.fault())
    }

    /// Fails if a read has met unreadable input, which the caller may have taken for the end.
    pub(crate) fn check_readable(&self) -> Result<()> {
        let Some(fault) = self.chunks.fault() else {
            return Ok(());
        };
        let line = self.chunks.line_at(self.chunks.text().len());
        Err(Error::new("text", None).at(line, Some(fault)))
    }

    #[inline]
    fn take_token(&mut self) -> Option<&str> {
        if !self.skip_blanks() {
            return None;
        }
        let start = self.cursor;
        self.cursor = self.token_end(start);
        self.chunks.padded().get(start..self.cursor)
    }

    #[inline]
    fn token_end(&self, mut end: usize) -> usize {
        loop {
            let word = word::load(&self.chunks.padded().as_bytes()[end..]);
            // The lowest flag is exact, whatever the subtraction borrows above it.
            let blanks = word.wrapping_sub(EACH_BYTE * 0x21) & !word & (EACH_BYTE * 0x80);
            if blanks != 0 {
                return end + blanks.trailing_zeros() as usize / 8;
            }
            end += 8;
        }
    }

    /// Moves to the next token, and says whether there is one.
    #[inline]
    fn skip_blanks(&mut self) -> bool {
        loop {
            match self.chunks.padded().as_bytes().get(self.cursor) {
                Some(&byte) if is_blank(byte) => self.cursor += 1,
                Some(_) => return true,
                None => {
                    self.cursor = self.chunks.text().len();
                    if !self.read_more() {
                        return false;
                    }
                }
            }
        }
    }

    /// Where the next token starts.
    #[inline]
    fn find_token(&mut self) -> Option<usize> {
        let known = self.blank_until.saturating_sub(self.cursor);
        let distance = self.distance_to(known, |byte| !is_blank(byte))?;
        (self.blank_until, self.is_after_line) = (self.cursor + distance, false);
        Some(self.blank_until)
    }

    /// How far from the cursor, and at least `distance`, the first such byte is.
    #[inline]
    fn distance_to(
        &mut self,
        mut distance: usize,
        is_wanted: impl Fn(u8) -> bool,
    ) -> Option<usize> {
        loop {
            let unread = &self.chunks.text().as_bytes()[self.cursor..];
            if let Some(more) = unread[distance..].iter().position(|&byte| is_wanted(byte)) {
                return Some(distance + more);
            }
            distance = unread.len();
            if !self.read_more() {
                return None;
            }
        }
    }

    /// Drops what has been read, adds a chunk, and says whether there was one.
    #[cold]
    fn read_more(&mut self) -> bool {
        self.blank_until = self.blank_until.saturating_sub(self.cursor);
        self.chunks.advance(std::mem::take(&mut self.cursor))
    }
}

// proconio's panics take unreadable input for the end of the input, so add the true cause.
impl Drop for Input<'_> {
    fn drop(&mut self) {
        if let (true, Err(error)) = (std::thread::panicking(), self.check_readable()) {
            let _ = io::stderr().write_all(format!("{error}\n").as_bytes());
        }
    }
}
