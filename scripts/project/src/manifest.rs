//! Adds a binary to a manifest, leaving the rest as it is.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, InlineTable, Value};

pub fn with_binary(manifest: &str, name: &str, path: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse().context("cannot parse Cargo.toml")?;
    // In edition 2015, the first entry would switch off the discovery of the other binaries.
    let key = |key| document.get("package").and_then(|package| package.get(key));
    let is_2015 = key("edition").is_none_or(|edition| edition.as_str() == Some("2015"));
    if is_2015 && key("autobins").is_none() && !document.contains_key("bin") {
        document["package"]["autobins"] = toml_edit::value(true);
        return with_binary(&document.to_string(), name, path);
    }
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
