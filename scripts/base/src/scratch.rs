//! Temporary files, all under one folder that is removed at the end, also after Ctrl-C.

use crate::sync::lock;
use anyhow::{Context, Result};
use std::sync::Mutex;

pub use tempfile::TempDir;

static ROOT: Mutex<Option<TempDir>> = Mutex::new(None);

/// A new folder, which is removed when it is dropped.
pub fn folder() -> Result<TempDir> {
    let mut root = lock(&ROOT);
    let root = match &mut *root {
        Some(root) => root,
        none => {
            none.insert(TempDir::with_prefix("judge-").context("cannot make a temporary folder")?)
        }
    };
    Ok(TempDir::new_in(root)?)
}

pub fn remove_all() {
    lock(&ROOT).take();
}
