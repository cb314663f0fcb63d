//! What was expected, what was found, and on which line.

use std::fmt;

/// The result of reading input. With two arguments it is std's, so importing it hides nothing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input. [`Input::locate`](super::Input::locate) gives it its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: Option<u64>,
    expected: String,
    /// `None` if there was no token.
    found: Option<String>,
}

impl Error {
    /// The token `found` is not what was `expected`.
    #[cold]
    pub fn unexpected(expected: &str, found: &str) -> Self {
        Self::new(expected, Some(found))
    }

    #[cold]
    pub(crate) fn new(expected: &str, found: Option<&str>) -> Self {
        Self(Box::new(Details {
            line: None,
            expected: expected.into(),
            found: found.map(quote),
        }))
    }

    /// The line, from 1, once the error has been located.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    pub(crate) fn at(mut self, line: u64, fault: Option<&str>) -> Self {
        self.0.line.get_or_insert(line);
        if self.0.found.is_none() {
            self.0.found = fault.map(String::from);
        }
        self
    }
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
        let found = self.0.found.as_deref().unwrap_or("the end of the input");
        write!(f, "expected {}, found {found}", self.0.expected)
    }
}

impl std::error::Error for Error {}
