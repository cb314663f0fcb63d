//! Reads files as people save them, and writes files without ever leaving half of one.

use crate::text::shown;
use anyhow::{Context, Result};
use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file's bytes as a judge would hold them: UTF-8 without a byte-order mark, and LF line ends.
pub fn read_clean(path: &Path) -> Result<Vec<u8>> {
    let bytes = read(path)?;
    Ok(match clean(&bytes) {
        Cow::Owned(cleaned) => cleaned,
        Cow::Borrowed(_) => bytes,
    })
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", shown(path)))
}

/// Borrows `bytes` if they are clean already.
pub fn clean(bytes: &[u8]) -> Cow<'_, [u8]> {
    let from_utf_16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units).into_bytes())
    };
    let mut text = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => Cow::Owned(rest.to_vec()),
        [0xff, 0xfe, rest @ ..] if rest.len() % 2 == 0 => from_utf_16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] if rest.len() % 2 == 0 => from_utf_16(rest, u16::from_be_bytes),
        _ => Cow::Borrowed(bytes),
    };
    if text.contains(&b'\r') {
        let is_kept =
            |&(index, &byte): &(usize, &u8)| byte != b'\r' || text.get(index + 1) != Some(&b'\n');
        text = text
            .iter()
            .enumerate()
            .filter(is_kept)
            .map(|(_, &byte)| byte)
            .collect();
    }
    text
}

/// A settings file's text, or `None` if there is no such file.
pub fn read_settings(path: &Path) -> Result<Option<String>> {
    match std::fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", shown(path))),
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&clean(&bytes)).into_owned())),
    }
}

/// Writes `path` whole or not at all, replacing what is there.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) {
            // A device such as /dev/stdout must be written to, not replaced.
            return Ok(std::fs::write(path, content)?);
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        let draft = draft_beside(&real, content)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.persist(real)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Writes a new file and its folders. Returns `false`, and writes nothing, if the file exists.
pub fn create(path: &Path, content: &[u8]) -> Result<bool> {
    let write = || -> Result<bool> {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        match draft_beside(path, content)?.persist_noclobber(path) {
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            other => Ok(other.map(|_| true)?),
        }
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// New files that stand or fall together. Unless they are kept, they go again, and their new folders too.
#[derive(Default)]
pub struct Batch(Vec<PathBuf>);

impl Batch {
    /// As [`create`].
    pub fn create(&mut self, path: &Path, content: &[u8]) -> Result<bool> {
        let is_new = |it: &&Path| !it.as_os_str().is_empty() && it.symlink_metadata().is_err();
        let new = Vec::from_iter(path.ancestors().take_while(is_new));
        self.0.extend(new.into_iter().rev().map(PathBuf::from));
        create(path, content)
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path));
        }
    }
}

fn draft_beside(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    anyhow::ensure!(folder.is_dir(), "there is no folder {}", shown(folder));
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let mut draft =
        tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    draft.write_all(content)?;
    Ok(draft)
}

/// Whether Windows takes this file name for a device. It is avoided everywhere, as a package may be
/// checked out there.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = |kind| {
        stem.strip_prefix(kind)
            .is_some_and(|rest| rest.chars().count() == 1 && rest.starts_with(char::is_numeric))
    };
    ["con", "prn", "aux", "nul"].contains(&stem.as_str()) || is_port("com") || is_port("lpt")
}

/// Whether it names a file within a folder, and nothing else, on every system.
pub fn is_plain_name(name: &str) -> bool {
    let is_special = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    (1..=200).contains(&name.len())
        && !name.contains(is_special)
        && !name.ends_with(['.', ' '])
        && !is_device(name)
}
