//! The user's own configuration folder. Nothing in a package can stand in for it.

use crate::files;
use anyhow::Result;
use std::path::PathBuf;

pub struct UserFile {
    pub path: PathBuf,
    pub text: String,
}

/// Where the file of this name lives, or would.
pub fn path(name: &str) -> Option<PathBuf> {
    let variable = |name| {
        std::env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let base =
        variable("XDG_CONFIG_HOME").or_else(|| variable("APPDATA").filter(|_| cfg!(windows)));
    Some(
        base.or_else(|| Some(std::env::home_dir()?.join(".config")))?
            .join("ojkit")
            .join(name),
    )
}

pub fn read(name: &str) -> Result<Option<UserFile>> {
    let Some(path) = path(name) else {
        return Ok(None);
    };
    Ok(files::read_settings(&path)?.map(|text| UserFile { path, text }))
}

pub fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}
