//! The user's own folders, for configuration and as a cache. Nothing in a package can stand in for them.

use crate::files;
use anyhow::Result;
use std::path::PathBuf;

pub struct UserFile {
    pub path: PathBuf,
    pub text: String,
}

/// Where the file of this name lives, or would.
pub fn path(name: &str) -> Option<PathBuf> {
    Some(folder("XDG_CONFIG_HOME", "APPDATA", ".config")?.join(name))
}

/// For what can be fetched again.
pub fn cache() -> Option<PathBuf> {
    folder("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache")
}

fn folder(variable: &str, on_windows: &str, under_home: &str) -> Option<PathBuf> {
    let named_by = |name| {
        std::env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let base = named_by(variable)
        .or_else(|| named_by(on_windows).filter(|_| cfg!(windows)))
        .or_else(|| Some(std::env::home_dir()?.join(under_home)))?;
    Some(base.join("ojkit"))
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
