//! Adds a binary to a manifest, leaving the rest as it is.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, InlineTable, Value};

pub fn with_binary(manifest: &str, name: &str, path: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse().context("cannot parse Cargo.toml")?;
    if let Some(list) = document.get_mut("bin").and_then(|item| item.as_array_mut()) {
        list.push(InlineTable::from_iter([("name", name), ("path", path)]));
        return Ok(document.to_string());
    }
    // Appending keeps every byte before it, line ends and trailing comments included.
    let gap = if manifest.ends_with('\n') {
        "\n"
    } else {
        "\n\n"
    };
    let entry = format!(
        "{gap}[[bin]]\nname = {}\npath = {}\n",
        Value::from(name),
        Value::from(path)
    );
    Ok(manifest.to_owned()
        + &if manifest.contains("\r\n") {
            entry.replace('\n', "\r\n")
        } else {
            entry
        })
}
