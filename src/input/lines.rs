//! Whole lines, for names with blanks and for formats in which a blank line means something.

use super::chunks::CTRL_Z;
use super::{is_blank, Error, Input, Result};
use std::ops::Range;

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl Input<'_> {
    /// The next line, which may be empty, without its line end. After a token, it is what is left
    /// of that token's line, without leading blanks, if anything is.
    pub fn line(&mut self) -> Result<&str> {
        self.is_after_line = true;
        let Some(line) = self.next_line() else {
            self.cursor = self.chunks.text().len();
            return Err(Error::new("a line", None));
        };
        Ok(&self.chunks.text()[line])
    }

    fn next_line(&mut self) -> Option<Range<usize>> {
        let mut start = self.distance_to_token_or_line_end()?;
        if is_line_end(self.byte_at(start)) {
            // Only now is it known whether a CR was half of a CRLF: waiting earlier could hang.
            let next = self.distance_to(start + 1, |_| true)?;
            let is_crlf = [self.byte_at(start), self.byte_at(next)] == *b"\r\n";
            start = next + usize::from(is_crlf);
        }
        let end = self.distance_to(start, is_line_end);
        let (unread, is_last) = (&self.chunks.text()[self.cursor..], end.is_none());
        let end = end.unwrap_or(unread.len());
        let line = unread[start..end].trim_end_matches(char::from(CTRL_Z));
        let start = self.cursor + start;
        self.cursor += end;
        let is_missing = is_last && (line.is_empty() || self.chunks.fault().is_some());
        (!is_missing).then_some(start..start + line.len())
    }

    /// Whether no token is left on this line.
    pub(super) fn at_line_end(&mut self) -> bool {
        match self.distance_to_token_or_line_end() {
            Some(distance) => is_line_end(self.byte_at(distance)),
            None => true,
        }
    }

    fn distance_to_token_or_line_end(&mut self) -> Option<usize> {
        self.distance_to(0, |byte| is_line_end(byte) || !is_blank(byte))
    }

    fn byte_at(&self, distance: usize) -> u8 {
        self.chunks.padded().as_bytes()[self.cursor + distance]
    }
}
