//! Finds the cases in a folder.

use crate::files::shown;
use crate::report::warn;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

/// The cases in natural order. A missing folder has none.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut cases = Vec::new();
    for entry in std::path::absolute(folder)?
        .read_dir()
        .with_context(|| format!("cannot read {}", shown(folder)))?
    {
        let path = entry?.path();
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        match path.extension().and_then(|extension| extension.to_str()) {
            // Such as an editor's lock file, or the `._name` that macOS leaves in archives.
            _ if name.starts_with('.') || path.is_dir() => {}
            Some("in") => {
                let expected = ["out", "ans"]
                    .map(|extension| path.with_extension(extension))
                    .into_iter()
                    .find(|file| file.is_file());
                cases.push(Case {
                    name,
                    input: path,
                    expected,
                });
            }
            Some("out" | "ans") if !path.with_extension("in").exists() => {
                warn(format!("{} has no .in file beside it", shown(&path)))
            }
            _ => {}
        }
    }
    cases.sort_by_cached_key(|case| (natural_key(&case.name), case.name.clone()));
    Ok(cases)
}

/// Pads each run of digits, so that `case2` sorts before `case10`.
fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 255usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run.to_ascii_lowercase());
    }
    key
}
