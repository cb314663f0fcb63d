//! New cases, which never take the place of one that is there.

use super::Folder;
use anyhow::{Result, ensure};
use ojkit_base::files;
use std::path::{Path, PathBuf};

/// Fails unless a new case in `folder` can have this name.
pub fn check_name(folder: &Path, name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    ensure!(
        name.chars().all(is_plain) && name.starts_with(char::is_alphanumeric) && name.len() <= 100,
        "{name:?} cannot name a case: use up to 100 letters, digits, `_`, `-` and `.`"
    );
    ensure!(
        !files::is_device(name),
        "Windows allows no file called `{name}`"
    );
    let cases = Folder::read(folder)?.cases;
    ensure!(
        !cases
            .iter()
            .any(|case| case.name.eq_ignore_ascii_case(name)),
        "{} has a case `{name}` already",
        folder.file_name().unwrap_or_default().display()
    );
    Ok(())
}

/// Stores an input, with a number after its name if that has been taken meanwhile.
pub fn add(folder: &Path, name: Option<&str>, input: &[u8]) -> Result<PathBuf> {
    if let Some(path) = name.map(|name| folder.join(format!("{name}.in")))
        && files::create(&path, input)?
    {
        return Ok(path);
    }
    add_numbered(folder, name.unwrap_or("custom"), input)
}

/// As the first `STEM-N.in` that neither exists nor has an answer.
pub fn add_numbered(folder: &Path, stem: &str, input: &[u8]) -> Result<PathBuf> {
    for number in 1.. {
        let path = folder.join(format!("{stem}-{number}.in"));
        let is_free = |extension| path.with_extension(extension).symlink_metadata().is_err();
        if ["in", "out", "ans"].into_iter().all(is_free) && files::create(&path, input)? {
            return Ok(path);
        }
    }
    unreachable!("numbers never run out")
}
