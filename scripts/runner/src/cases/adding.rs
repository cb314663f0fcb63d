//! New cases, which never take the place of one that is there.

use super::folder::Folder;
use super::names;
use anyhow::{Result, bail, ensure};
use ojkit_base::{files, shown};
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
    if let Some(stale) = file_in_the_way(folder, name) {
        bail!(
            "{} is there already, and would be taken for the new case's answer: remove it, or choose another name",
            shown(&stale)
        );
    }
    Ok(())
}

/// A file that would be the input or the answer of a case of this name, in any letter case.
fn file_in_the_way(folder: &Path, name: &str) -> Option<PathBuf> {
    let input = format!("{name}.in").to_lowercase();
    let answers = names::as_input(&input, |_| false)?.answers;
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    let found = entries.find(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name == input || answers.contains(&name)
    });
    Some(found?.path())
}

fn create(folder: &Path, name: &str, input: &[u8]) -> Result<Option<PathBuf>> {
    let path = folder.join(format!("{name}.in"));
    let is_new = file_in_the_way(folder, name).is_none() && files::create(&path, input)?;
    Ok(is_new.then_some(path))
}

/// Stores an input, with a number after its name if that has been taken meanwhile.
pub fn add(folder: &Path, name: Option<&str>, input: &[u8]) -> Result<PathBuf> {
    if let Some(name) = name
        && let Some(path) = create(folder, name, input)?
    {
        return Ok(path);
    }
    add_numbered(folder, name.unwrap_or("custom"), input)
}

/// As the first `STEM-N.in` that neither exists nor has an answer.
pub fn add_numbered(folder: &Path, stem: &str, input: &[u8]) -> Result<PathBuf> {
    for number in 1.. {
        if let Some(path) = create(folder, &format!("{stem}-{number}"), input)? {
            return Ok(path);
        }
    }
    unreachable!("numbers never run out")
}
