//! The bytes of SGF text, with their line, and with as much look-ahead as is asked for.

use crate::input::{Error, Result};
use std::collections::VecDeque;
use std::io::{BufRead, Bytes};

pub struct Text<R> {
    bytes: Bytes<R>,
    ahead: VecDeque<u8>,
    /// The last byte taken. `None` at the end.
    pub current: Option<u8>,
    pub line: u64,
}

impl<R: BufRead> Text<R> {
    pub fn new(reader: R) -> Self {
        Self {
            bytes: reader.bytes(),
            ahead: VecDeque::new(),
            current: Some(b' '),
            line: 1,
        }
    }

    /// The byte that stands `skipped` places after the next.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<u8>> {
        while self.ahead.len() <= skipped {
            match self.bytes.next() {
                Some(Ok(byte)) => self.ahead.push_back(byte),
                Some(Err(error)) => return Err(self.found(&format!("a read error ({error})"))),
                None => return Ok(None),
            }
        }
        Ok(Some(self.ahead[skipped]))
    }

    /// The place of the first byte, from `skipped` on, that is not of this kind.
    pub fn peek_past(&mut self, mut skipped: usize, is_of_kind: fn(&u8) -> bool) -> Result<usize> {
        while self.peek(skipped)?.as_ref().is_some_and(is_of_kind) {
            skipped += 1;
        }
        Ok(skipped)
    }

    pub fn advance(&mut self) -> Result<Option<u8>> {
        self.peek(0)?;
        let next = self.ahead.pop_front();
        match (self.current, next) {
            (Some(b'\r'), Some(b'\n')) => {}
            (Some(b'\r' | b'\n'), Some(_)) => self.line += 1,
            _ => {}
        }
        if next == Some(0) {
            return Err(self.found("a zero byte, as in UTF-16 text (save it as UTF-8)"));
        }
        self.current = next;
        Ok(next)
    }

    pub fn skip_blanks(&mut self) -> Result<Option<u8>> {
        while self.current.is_some_and(|byte| byte <= b' ') {
            self.advance()?;
        }
        Ok(self.current)
    }

    pub fn found(&self, cause: &str) -> Error {
        Error::described("SGF", cause).at(self.line)
    }

    pub fn expected(&self, expected: &str) -> Error {
        match self.current {
            Some(byte) => Error::unexpected(expected, &byte.escape_ascii().to_string()),
            None => Error::described(expected, "the end of the input"),
        }
        .at(self.line)
    }
}
