//! Adds a binary to a manifest, leaving the rest as it is.

use anyhow::{Context, Result};
use ojkit_base::edit::{Change, edited};
use toml_edit::{Document, InlineTable, Value};

pub fn with_binary(manifest: &[u8], name: &str, path: &str) -> Result<Vec<u8>> {
    edited(manifest, |text| {
        let document = Document::parse(text).context("cannot parse Cargo.toml")?;
        if let Some(list) = document.get("bin").and_then(|item| item.as_array()) {
            let entry = InlineTable::from_iter([("name", name), ("path", path)]);
            let change = match list.iter().last().and_then(Value::span) {
                Some(last) => Change::insert(last.end, format!(", {entry}")),
                None => {
                    Change::insert(list.span().unwrap_or_default().start + 1, entry.to_string())
                }
            };
            return Ok(vec![change]);
        }
        let mut changes = Vec::new();
        // In edition 2015, the first entry would switch off the discovery of the other binaries.
        let package = document
            .get("package")
            .context("Cargo.toml has no [package]")?;
        let is_2015 = package
            .get("edition")
            .is_none_or(|it| it.as_str() == Some("2015"));
        if is_2015 && package.get("autobins").is_none() && !document.contains_key("bin") {
            let header = package
                .as_table()
                .filter(|it| !it.is_dotted())
                .and_then(|it| it.span());
            let start = header
                .context("add `autobins = true` to the package in Cargo.toml")?
                .start;
            let next_line = text[start..]
                .find('\n')
                .map_or(text.len(), |end| start + end + 1);
            changes.push(Change::insert(next_line, "autobins = true\n".into()));
        }
        let [name, path] = [name, path].map(Value::from);
        changes.push(Change::append(
            text,
            &format!("\n[[bin]]\nname = {name}\npath = {path}\n"),
        ));
        Ok(changes)
    })
}
