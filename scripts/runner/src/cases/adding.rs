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
    let numbered = || unused_input(folder, name.unwrap_or("custom"));
    let mut path = name.map_or_else(numbered, |name| folder.join(format!("{name}.in")));
    while !files::create(&path, input)? {
        path = numbered();
    }
    Ok(path)
}

/// The first `STEM-N.in` that neither exists nor has an answer.
pub fn unused_input(folder: &Path, stem: &str) -> PathBuf {
    let is_free = |input: &PathBuf| {
        let files = ["in", "out", "ans"].map(|extension| input.with_extension(extension));
        files.iter().all(|file| file.symlink_metadata().is_err())
    };
    let mut inputs = (1..).map(|number| folder.join(format!("{stem}-{number}.in")));
    inputs.find(is_free).expect("numbers never run out")
}
