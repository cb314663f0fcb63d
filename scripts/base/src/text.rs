//! Text for messages and for addresses.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::path::Path;

/// 12345 as "12,345".
pub fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

/// Text from a program or a server, made safe for a terminal: control characters and bytes that
/// are not UTF-8 appear as escapes.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\t' => text.push(character),
                _ if character.is_control() || character == '\u{feff}' => {
                    text.extend(character.escape_default())
                }
                _ => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// A path for a message: relative, if it lies under the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here)
        .ok()
        .filter(|rest| !rest.as_os_str().is_empty())
        .unwrap_or(path)
        .display()
        .to_string()
}

/// Suggests the name that is closest to a mistyped one, or else lists all.
pub fn alternatives<'a>(mistyped: &str, names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.collect();
    let likeness = |name: &str| strsim::jaro_winkler(mistyped, name);
    match names
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(closest) if likeness(closest) > 0.8 => format!("did you mean `{closest}`?"),
        Some(_) => format!("the choices are {}", names.join(", ")),
        None => "there are none".into(),
    }
}

/// Each line of `text` on a new, indented line.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n     {line}")).collect()
}

/// Any text as one part of an address.
pub fn path_segment(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    utf8_percent_encode(text, ESCAPED).to_string()
}
