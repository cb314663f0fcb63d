//! What was expected, what was found, and on which line.

use std::fmt;

/// Bad input. [`Input::locate`](super::Input::locate) gives it its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: Option<u64>,
    expected: String,
    found: String,
}

impl Error {
    /// The token `found` is not what was `expected`.
    #[cold]
    pub fn unexpected(expected: &str, found: &str) -> Self {
        Self::described(expected, &quote(found))
    }

    #[cold]
    pub(crate) fn described(expected: &str, found: &str) -> Self {
        Self(Box::new(Details {
            line: None,
            expected: expected.into(),
            found: found.into(),
        }))
    }

    pub(super) fn in_bytes(expected: &str, token: &[u8]) -> Self {
        match fault_in_text(token) {
            Some(fault) => Self::described(expected, fault),
            None => Self::unexpected(expected, &String::from_utf8_lossy(token)),
        }
    }

    /// The line, from 1, once the error has been located.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// Without the line.
    pub(super) fn reason(&self) -> String {
        format!("expected {}, found {}", self.0.expected, self.0.found)
    }

    pub(crate) fn at(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    pub(super) fn because(mut self, fault: &str) -> Self {
        self.0.found += &format!(", {fault}");
        self
    }
}

/// Why these bytes cannot be quoted, if they cannot.
pub fn fault_in_text(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "UTF-16 text (save it as UTF-8)",
        _ if bytes.contains(&0) => "a zero byte, as in UTF-16 text (save it as UTF-8)",
        _ if std::str::from_utf8(bytes).is_err() => "bytes that are not UTF-8 text",
        _ if bytes.iter().any(|&byte| byte < b' ') => "a control character",
        _ => return None,
    })
}

/// Keeps the message to one short line, however long the token is.
fn quote(token: &str) -> String {
    match (40..token.len()).find_map(|end| token.get(..end)) {
        Some(start) => format!("`{start}...` ({} bytes)", token.len()),
        None => format!("`{token}`"),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.0.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.reason())
    }
}

impl std::error::Error for Error {}
