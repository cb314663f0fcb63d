//! SGF's grammar. It works on bytes, as names and comments come in any encoding, and it counts
//! depth instead of recursing, as some programs open a variation for every move.

use crate::input::{Error, Result};
use std::io::{BufRead, Bytes};

/// The properties that bear on who has won.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    GameType,
    Size,
    Source,
    Event,
    Black,
    White,
    AddBlack,
    AddWhite,
    AddEmpty,
}

impl Key {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "GM" => Self::GameType,
            "SZ" => Self::Size,
            "SO" => Self::Source,
            "EV" => Self::Event,
            "B" => Self::Black,
            "W" => Self::White,
            "AB" => Self::AddBlack,
            "AW" => Self::AddWhite,
            "AE" => Self::AddEmpty,
            _ => return None,
        })
    }
}

/// One value of a property, unescaped and trimmed.
pub struct Value {
    pub key: Key,
    pub text: String,
    line: u64,
}

impl Value {
    pub fn is_not(&self, expected: &str) -> Error {
        let found: String = self.text.escape_debug().collect();
        Error::unexpected(expected, &found).at(self.line, None)
    }
}

pub struct Parser<R> {
    bytes: Bytes<R>,
    /// The last byte read. `None` at the end.
    current: Option<u8>,
    line: u64,
    /// How many `(` are open.
    depth: usize,
}

impl<R: BufRead> Parser<R> {
    pub fn new(reader: R) -> Self {
        Self {
            bytes: reader.bytes(),
            current: Some(b' '),
            line: 1,
            depth: 0,
        }
    }

    /// Skips other text up to the `;` of a `(;`, and says whether there was one.
    pub fn find_game(&mut self) -> Result<bool> {
        while let Some(byte) = self.current {
            self.advance()?;
            if byte == b'(' && self.skip_blanks()? == Some(b';') {
                self.depth = 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next node of the main line, which ends at the game's first `)`. After its last node,
    /// this reads to the end of the game.
    pub fn main_line_node(&mut self) -> Result<Option<Vec<Value>>> {
        let mut is_main_line = true;
        loop {
            match self.skip_blanks()? {
                Some(b';') if is_main_line => return self.node().map(Some),
                Some(b';') => _ = self.node()?,
                Some(b'(') => {
                    self.depth += 1;
                    self.advance()?;
                }
                // Reading past the last `)` would hold this answer back until more is typed.
                Some(b')') if self.depth == 1 => return Ok(None),
                Some(b')') => {
                    (self.depth, is_main_line) = (self.depth - 1, false);
                    self.advance()?;
                }
                other => return Err(self.expected("a property, `;`, `(` or `)`", other)),
            }
        }
    }

    fn node(&mut self) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        self.advance()?;
        while self
            .skip_blanks()?
            .is_some_and(|byte| byte.is_ascii_alphabetic())
        {
            let key = self.key()?;
            if self.skip_blanks()? != Some(b'[') {
                return Err(self.expected("`[` after a property's name", self.current));
            }
            while self.skip_blanks()? == Some(b'[') {
                let (line, bytes) = (self.line, self.value()?);
                if let Some(key) = key {
                    let text = String::from_utf8_lossy(&bytes).trim().into();
                    values.push(Value { key, text, line });
                }
            }
        }
        Ok(values)
    }

    fn key(&mut self) -> Result<Option<Key>> {
        let mut name = String::new();
        while let Some(letter) = self.current.filter(u8::is_ascii_alphanumeric) {
            name.push(letter.into());
            self.advance()?;
        }
        // Before FF[4], `AddBlack` stood for `AB`.
        let capitals = || name.replace(|letter: char| letter.is_ascii_lowercase(), "");
        Ok(Key::named(&name.to_ascii_uppercase()).or_else(|| Key::named(&capitals())))
    }

    fn value(&mut self) -> Result<Vec<u8>> {
        let (mut bytes, first_line) = (Vec::new(), self.line);
        loop {
            match self.advance()? {
                Some(b']') => return self.advance().and(Ok(bytes)),
                // An escaped line end is only layout.
                Some(b'\\') => bytes.extend(self.advance()?.filter(|b| !b"\r\n".contains(b))),
                Some(b'\n') => {}
                Some(byte) => bytes.push(byte),
                None => return Err(Error::new("`]` for this `[`", None).at(first_line, None)),
            }
        }
    }

    fn skip_blanks(&mut self) -> Result<Option<u8>> {
        while self.current.is_some_and(|byte| byte <= b' ') {
            self.advance()?;
        }
        Ok(self.current)
    }

    fn advance(&mut self) -> Result<Option<u8>> {
        let next = self.bytes.next().transpose();
        let next = next.map_err(|error| self.unreadable(&format!("a read error ({error})")))?;
        match (self.current, next) {
            (Some(b'\r'), Some(b'\n')) => {}
            (Some(b'\r' | b'\n'), Some(_)) => self.line += 1,
            _ => {}
        }
        if next == Some(0) {
            return Err(self.unreadable("a zero byte, as in UTF-16 text (save it as UTF-8)"));
        }
        self.current = next;
        Ok(next)
    }

    fn unreadable(&self, cause: &str) -> Error {
        Error::new("SGF", None).at(self.line, Some(cause))
    }

    pub fn expected(&self, expected: &str, found: Option<u8>) -> Error {
        let found = found.map(|byte| byte.escape_ascii().to_string());
        Error::new(expected, found.as_deref()).at(self.line, None)
    }
}
