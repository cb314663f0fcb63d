//! Changes parts of a text file, and leaves every other byte as it is.

use anyhow::Result;
use std::ops::Range;

pub struct Change {
    pub range: Range<usize>,
    /// Its line ends become those of the file.
    pub text: String,
}

impl Change {
    pub fn insert(at: usize, text: String) -> Self {
        Self {
            range: at..at,
            text,
        }
    }

    /// Whole lines, after all of `file`.
    pub fn append(file: &str, lines: &str) -> Self {
        let is_open = !file.trim_start().is_empty() && !file.ends_with('\n');
        Self::insert(
            file.len(),
            format!("{}{lines}", if is_open { "\n" } else { "" }),
        )
    }
}

/// `plan` sees a byte-order mark as blanks, and a byte that is not UTF-8 as `?`. Its changes come in order.
pub fn edited(file: &[u8], plan: impl FnOnce(&str) -> Result<Vec<Change>>) -> Result<Vec<u8>> {
    let is_big_endian = match file {
        [0xfe, 0xff, ..] => true,
        [0xff, 0xfe, ..] => false,
        _ => return edited_as_utf_8(file, plan),
    };
    let order = |unit: u16| {
        if is_big_endian {
            unit.swap_bytes()
        } else {
            unit
        }
    };
    let units = file
        .as_chunks()
        .0
        .iter()
        .map(|&it| order(u16::from_le_bytes(it)));
    let text = String::from_utf16(&Vec::from_iter(units))?;
    let text = String::from_utf8(edited_as_utf_8(text.as_bytes(), plan)?)?;
    Ok(text
        .encode_utf16()
        .flat_map(|it| order(it).to_le_bytes())
        .collect())
}

fn edited_as_utf_8(file: &[u8], plan: impl FnOnce(&str) -> Result<Vec<Change>>) -> Result<Vec<u8>> {
    let chunks = file.utf8_chunks();
    let mut text: String = chunks
        .map(|it| it.valid().to_owned() + &"?".repeat(it.invalid().len()))
        .collect();
    if text.starts_with('\u{feff}') {
        text.replace_range(..3, "   ");
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut bytes = file.to_vec();
    for change in plan(&text)?.into_iter().rev() {
        bytes.splice(change.range, change.text.replace('\n', line_end).bytes());
    }
    Ok(bytes)
}
