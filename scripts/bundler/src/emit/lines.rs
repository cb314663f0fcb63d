//! Keeps a call on the line that it was written on. Then a macro's `line!()` needs no value of its own,
//! and so suits any number of calls.

const OPENING: &str = "/*\u{0}line ";
const CLOSING: &str = "*/";

/// To put before the call.
pub fn pin(line: usize) -> String {
    format!("{OPENING}{line}{CLOSING}")
}

pub struct Aligned {
    pub text: String,
    /// The first line whose call has come to stand further down.
    pub missed: Option<usize>,
}

/// Turns each pin into as many line ends as are missing above it.
pub fn align(pinned: &str) -> Aligned {
    let mut pieces = pinned.split(OPENING);
    let (mut text, mut missed) = (String::from_iter(pieces.next()), None);
    for (number, rest) in pieces.filter_map(|piece| piece.split_once(CLOSING)) {
        let wanted: usize = number.parse().unwrap_or_default();
        match wanted.checked_sub(text.split('\n').count()) {
            Some(missing) => text += &"\n".repeat(missing),
            None => missed = missed.or(Some(wanted)),
        }
        text += rest;
    }
    Aligned { text, missed }
}
