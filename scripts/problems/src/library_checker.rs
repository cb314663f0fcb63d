//! A problem's folder in a clone of Library Checker's repository.

use crate::problem::{Problem, check_seconds};
use anyhow::{Context, Result, ensure};
use ojkit_base::{files, shown};
use serde::Deserialize;
use std::path::Path;

pub const INFO: &str = "info.toml";
/// The rest holds generators, and copies of the examples.
pub const FOLDERS_OF_CASES: [&str; 2] = ["in", "out"];

#[derive(Deserialize)]
pub struct Info {
    /// In seconds.
    timelimit: f64,
}

impl Info {
    /// `None` for any other folder.
    pub fn of(folder: &Path) -> Option<Self> {
        toml_edit::de::from_str(&files::read_settings(&folder.join(INFO)).ok()??).ok()
    }

    /// Gives `problem` the time limit and the checker, unless it has its own.
    pub fn complete(&self, problem: &mut Problem, folder: &Path) -> Result<()> {
        let checker = format!("./checker{}", std::env::consts::EXE_SUFFIX);
        let made = FOLDERS_OF_CASES.into_iter();
        for name in made.chain(problem.checker.is_none().then_some(&*checker)) {
            ensure!(
                folder.join(name).exists(),
                "{} has no `{name}` yet: run Library Checker's `generate.py -p {}`",
                shown(folder),
                folder
                    .canonicalize()?
                    .file_name()
                    .unwrap_or_default()
                    .display()
            );
        }
        let seconds = check_seconds(self.timelimit);
        let seconds = seconds.with_context(|| format!("in {}", shown(&folder.join(INFO))))?;
        problem.time_limit.get_or_insert(seconds);
        problem.checker.get_or_insert(checker);
        Ok(())
    }
}
