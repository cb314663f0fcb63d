//! From a Cargo package to one text per crate, with modules inlined and `cfg` decided.

mod cfg_attr;
mod flatten;
pub mod graph;
mod includes;
mod proconio_macros;

pub use flatten::flatten;

use anyhow::{Context, Result, anyhow};
use std::path::Path;

/// Reads a source file the way rustc does: no byte-order mark, no shebang, no CRLF.
pub fn read_source(path: &Path) -> Result<String> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = text
        .strip_prefix('\u{feff}')
        .unwrap_or(&text)
        .replace("\r\n", "\n");
    Ok(match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            rest[rest.find('\n').unwrap_or(rest.len())..].into()
        }
        _ => text,
    })
}

fn parse(text: &str, path: &Path) -> Result<syn::File> {
    syn::parse_str(text).map_err(|error| {
        let at = error.span().start();
        anyhow!("{}:{}:{}: {error}", path.display(), at.line, at.column + 1)
    })
}
