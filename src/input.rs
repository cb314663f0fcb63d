//! A fast streaming source for proconio's `input!`, and readers that hand bad input back.
//!
//! ```
//! use ojkit::input::{list, number, Input};
//!
//! let mut input = Input::new("7 8\n9 x".as_bytes());
//! proconio::input! { from &mut input, first: u32, rest: with list(3, number("a digit", 0..=9)) }
//! assert_eq!(first, 7);
//! let error = input.locate(rest.unwrap_err());
//! assert_eq!(error.to_string(), "line 2: expected a digit (0 to 9), found `x`");
//! ```

mod bulk;
mod chunks;
mod digits;
mod error;
mod pairs;
mod readers;

pub use error::{Error, Result};
pub use readers::{all, count, list, number, All, Integer, List, Number};

use crate::word::{self, EACH_BYTE};
use chunks::Chunks;
use proconio::source::Source;
use std::io::{self, Read};

/// Tokens from a stream. It holds one chunk at a time, and reads only when that is used up,
/// so interactive problems work.
pub struct Input<'a> {
    chunks: Chunks<'a>,
    /// Where the unread part of the current chunk starts.
    cursor: usize,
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
        }
    }

    /// Whether the input has ended. Unreadable input has not: the next read reports it.
    #[inline]
    pub fn is_empty(&mut self) -> bool {
        !self.skip_blanks() && self.chunks.fault().is_none()
    }

    /// The next token. `what` describes it, for the error if there is none.
    #[inline]
    pub fn token(&mut self, what: &str) -> Result<&str> {
        self.next_token().ok_or_else(|| Error::new(what, None))
    }

    /// Fails if any token is left.
    pub fn expect_end(&mut self) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        Err(Error::new("the end of the input", self.next_token()))
    }

    /// Gives `error` the line of the last token read, or of the point where reading stopped.
    pub fn locate(&self, error: Error) -> Error {
        error.at(self.chunks.line_at(self.cursor), self.chunks.fault())
    }

    /// Moves to the next token, and says whether there is one.
    #[inline]
    fn skip_blanks(&mut self) -> bool {
        loop {
            match self.chunks.text().as_bytes().get(self.cursor).copied() {
                Some(byte) if is_blank(byte) => self.cursor += 1,
                Some(_) => return true,
                None if self.next_chunk() => {}
                None => return false,
            }
        }
    }

    #[cold]
    fn next_chunk(&mut self) -> bool {
        self.cursor = 0;
        self.chunks.advance()
    }
}

// The reader type that `Source` asks for plays no part here.
impl Source<io::Empty> for Input<'_> {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        if !self.skip_blanks() {
            return None;
        }
        let (text, start) = (self.chunks.text(), self.cursor);
        let mut end = start;
        loop {
            let word = word::load(&text.as_bytes()[end..]);
            // The lowest flag is exact, whatever the subtraction borrows above it.
            let blanks = word.wrapping_sub(EACH_BYTE * 0x21) & !word & (EACH_BYTE * 0x80);
            if blanks != 0 {
                end += blanks.trailing_zeros() as usize / 8;
                break;
            }
            end += 8;
        }
        self.cursor = end;
        text.get(start..end)
    }

    #[inline]
    fn is_empty(&mut self) -> bool {
        Input::is_empty(self)
    }
}
