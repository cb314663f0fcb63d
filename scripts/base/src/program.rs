//! A program to run.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

#[derive(Clone, Debug, Default)]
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

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).envs(&self.environment);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}
