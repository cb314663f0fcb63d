//! SGF's grammar. It works on bytes, as names and comments come in any encoding, and it counts
//! depth instead of recursing, as some programs open a variation for every move.

use super::charset::Charset;
use super::text::Text;
use crate::input::{Error, Result};
use std::io::BufRead;

/// The properties that bear on who has won, or on how the rest is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    GameType,
    Size,
    Source,
    Event,
    Charset,
    Player,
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
            "CA" => Self::Charset,
            "PB" | "PW" => Self::Player,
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
        Error::unexpected(expected, &found).at(self.line)
    }
}

pub struct Parser<R> {
    pub text: Text<R>,
    /// How many `(` are open.
    depth: usize,
    /// The game's, once that has been read or looked for.
    charset: Option<Charset>,
}

impl<R: BufRead> Parser<R> {
    pub fn new(reader: R) -> Self {
        Self {
            text: Text::new(reader),
            depth: 0,
            charset: None,
        }
    }

    /// Skips other text up to the `;` of a `(;`, and says whether there was one.
    pub fn find_game(&mut self) -> Result<bool> {
        while let Some(byte) = self.text.current {
            self.text.advance()?;
            if byte == b'(' && self.text.skip_blanks()? == Some(b';') {
                (self.depth, self.charset) = (1, None);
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
            match self.text.skip_blanks()? {
                Some(b';') if is_main_line => return self.node().map(Some),
                Some(b';') => _ = self.node()?,
                Some(b'(') => {
                    self.depth += 1;
                    self.text.advance()?;
                }
                // Reading past the last `)` would hold this answer back until more is typed.
                Some(b')') if self.depth == 1 => return Ok(None),
                Some(b')') => {
                    (self.depth, is_main_line) = (self.depth - 1, false);
                    self.text.advance()?;
                }
                _ => return Err(self.text.expected("a property, `;`, `(` or `)`")),
            }
        }
    }

    fn node(&mut self) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        self.text.advance()?;
        while (self.text.skip_blanks()?).is_some_and(|byte| byte.is_ascii_alphabetic()) {
            let key = self.key()?;
            if self.text.skip_blanks()? != Some(b'[') {
                return Err(self.text.expected("`[` after a property's name"));
            }
            while self.text.skip_blanks()? == Some(b'[') {
                let (line, bytes) = (self.text.line, self.value(key)?);
                if key == Some(Key::Charset) {
                    self.charset = Some(Charset::named(&bytes));
                }
                if let Some(key) = key {
                    let text = String::from_utf8_lossy(&bytes).trim().into();
                    values.push(Value { key, text, line });
                }
            }
        }
        // Only the first node may name one.
        self.charset.get_or_insert(Charset::Unknown);
        Ok(values)
    }

    fn key(&mut self) -> Result<Option<Key>> {
        let mut name = String::new();
        while let Some(letter) = self.text.current.filter(u8::is_ascii_alphanumeric) {
            name.push(letter.into());
            self.text.advance()?;
        }
        // Before FF[4], `AddBlack` stood for `AB`.
        let capitals = || name.replace(|letter: char| letter.is_ascii_lowercase(), "");
        Ok(Key::named(&name.to_ascii_uppercase()).or_else(|| Key::named(&capitals())))
    }

    fn value(&mut self, key: Option<Key>) -> Result<Vec<u8>> {
        let (mut bytes, first_line) = (Vec::new(), self.text.line);
        // Where a character is last known to have started.
        let mut start = 0;
        while let Some(byte) = self.text.advance()? {
            if !b"]\\".contains(&byte) {
                bytes.extend((byte != b'\n').then_some(byte));
                continue;
            }
            if self.is_half_a_character(&bytes[start..], byte)? {
                bytes.push(byte);
            } else if byte == b'\\' {
                // An escaped line end is only layout.
                let escaped = self.text.advance()?.filter(|byte| !b"\r\n".contains(byte));
                start = bytes.len();
                bytes.extend(escaped);
                continue;
            } else if key != Some(Key::Player) || self.may_end_here()? {
                return self.text.advance().and(Ok(bytes));
            }
            start = bytes.len();
        }
        Err(Error::described("`]` for this `[`", "the end of the input").at(first_line))
    }

    /// Little Golem does not escape a `]` in a name, so one ends it only before more SGF.
    fn may_end_here(&mut self) -> Result<bool> {
        let start = self.text.peek_past(0, u8::is_ascii_whitespace)?;
        let name_end = self.text.peek_past(start, u8::is_ascii_alphanumeric)?;
        let next = self.text.peek_past(name_end, u8::is_ascii_whitespace)?;
        Ok(match self.text.peek(next)? {
            Some(b'[') | None => true,
            Some(byte) => name_end == start && b";()".contains(&byte),
        })
    }

    /// Whether `mark`, a `]` or a backslash, only completes the character that `before` ends with.
    fn is_half_a_character(&mut self, before: &[u8], mark: u8) -> Result<bool> {
        if before.last().map_or(true, u8::is_ascii) {
            return Ok(false);
        }
        let charset = match self.charset {
            Some(charset) => charset,
            None => self.charset_ahead()?,
        };
        self.charset = Some(charset);
        if let Some(is_half) = charset.joins(before, mark) {
            return Ok(is_half);
        }
        let escapes = mark == b'\\' && matches!(self.text.peek(0)?, Some(b']' | b'\\'));
        if escapes && std::str::from_utf8(before).is_err() {
            return Err(self.text.found(
                "a `\\` that may be half of a character in Shift-JIS, GBK or Big5; \
                 name the encoding with `CA`, or save the file as UTF-8",
            ));
        }
        Ok(false)
    }

    /// `CA` may come later in the first node than the text that needs it.
    fn charset_ahead(&mut self) -> Result<Charset> {
        // The node ends at a `]` that cannot be half a character, as the present one can.
        let mut seen = vec![0x80, b']'];
        for skipped in 0.. {
            let Some(byte) = self.text.peek(skipped)? else {
                break;
            };
            seen.extend(Some(byte).filter(|byte| !byte.is_ascii_whitespace()));
            match seen[..] {
                [.., 0..=0x7f, b']', b';' | b'(' | b')'] => break,
                [.., b']', b'C', b'A', b'['] => {
                    let end = self.text.peek_past(skipped, |&byte| byte != b']')?;
                    let name = (skipped + 1..end).filter_map(|at| self.text.peek(at).ok()?);
                    return Ok(Charset::named(&name.collect::<Vec<_>>()));
                }
                _ => {}
            }
        }
        Ok(Charset::Unknown)
    }
}
