//! What the tool remembers about a package, in its folder `.judge`, which git ignores.

use super::folder_of;
use anyhow::{Context, Result};
use cargo_metadata::Package;
use ojkit_base::terminal::warn;
use ojkit_base::{files, shown};
use ojkit_problems::Problem;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

const LAST_CONTEST: &str = "last-contest.toml";

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Contest {
    pub judge: Option<String>,
    pub name: String,
}

impl Contest {
    pub fn of(problem: &Problem) -> Option<Self> {
        Some(Self {
            judge: problem.judge.clone(),
            name: problem.contest.clone()?,
        })
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "contest {}", self.name)?;
        self.judge
            .iter()
            .try_for_each(|judge| write!(f, " on {judge}"))
    }
}

pub struct State(PathBuf);

impl State {
    pub fn of(package: &Package) -> Self {
        Self::in_folder(&folder_of(package))
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join(".judge"))
    }

    /// It is made if need be.
    pub fn folder(&self) -> Result<&Path> {
        files::create(&self.0.join(".gitignore"), b"*\n")?;
        Ok(&self.0)
    }

    /// Waits until no other `judge` is changing the package, and keeps them out while the result lives.
    pub fn lock(&self) -> Result<File> {
        let path = self.folder()?.join("lock");
        let file = File::create(&path).and_then(|file| file.lock().and(Ok(file)));
        file.with_context(|| format!("cannot lock {}", shown(&path)))
    }

    pub fn last_contest(&self) -> Option<Contest> {
        let text = files::read_settings(&self.0.join(LAST_CONTEST)).ok()??;
        toml_edit::de::from_str(&text).ok()
    }

    /// Remembers a bundle that lies among the sources, so that the next one may take its place.
    pub fn note_bundle(&self, text: &[u8]) -> Result<()> {
        self.folder()?;
        files::create(&self.receipt_for(text), b"").map(drop)
    }

    /// Whether this file is such a bundle, which nobody has edited.
    pub fn is_a_bundle(&self, file: &Path) -> bool {
        files::read(file).is_ok_and(|text| self.receipt_for(&text).exists())
    }

    fn receipt_for(&self, text: &[u8]) -> PathBuf {
        self.0.join(format!(
            "bundles/{}-{:08x}",
            text.len(),
            crc32fast::hash(text)
        ))
    }

    /// The import stands even if this fails.
    pub fn note_import(&self, problem: &Problem) {
        let note = |contest| {
            let _lock = self.lock()?;
            let text = toml_edit::ser::to_string(&contest)?;
            files::replace(&self.0.join(LAST_CONTEST), text.as_bytes())
        };
        if let Some(Err(error)) = Contest::of(problem).map(note) {
            warn(format!(
                "a letter may stand for a problem of an earlier contest: {error:#}"
            ));
        }
    }
}
