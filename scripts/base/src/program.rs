//! A program to run.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<PathBuf>,
    /// Variables on top of our own.
    pub environment: BTreeMap<String, OsString>,
}

impl Program {
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            ..Self::default()
        }
    }

    pub fn with<T: Into<OsString>>(&self, more: impl IntoIterator<Item = T>) -> Self {
        let mut program = self.clone();
        program.arguments.extend(more.into_iter().map(Into::into));
        program
    }

    /// To run in `folder`. Arguments that name what is in its old folder still do, unless they are
    /// among `local_names`.
    pub fn moved_to(&self, folder: &Path, local_names: &[&str]) -> std::io::Result<Self> {
        let old = std::path::absolute(self.folder.as_deref().unwrap_or(Path::new(".")))?;
        let anchored = |argument: &OsString| {
            let word = argument.to_str()?;
            let flag = word.find('=').filter(|_| word.starts_with('-'));
            let (flag, value) = word.split_at(flag.map_or(0, |end| end + 1));
            let path = old.join(value);
            // A bare word such as `test` is rarely meant as the folder of that name.
            let is_path = path.is_file() || path.is_dir() && value.contains(['.', '/', '\\']);
            (is_path && !local_names.contains(&value))
                .then(|| OsString::from_iter([flag.as_ref(), path.as_os_str()]))
        };
        let arguments = self.arguments.iter();
        Ok(Self {
            arguments: arguments
                .map(|it| anchored(it).unwrap_or(it.clone()))
                .collect(),
            folder: Some(folder.into()),
            ..self.clone()
        })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).envs(&self.environment);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}
