//! On Windows the size of a program's stack stands in its file, so a copy is run that has another.

use crate::program::Program;
use crate::scratch;
use crate::sync::lock;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::SystemTime;
use std::{env, fs};

/// A 32-bit program has 2 GB of addresses, and each of its threads gets such a stack.
const MOST_FOR_32_BITS: u64 = 256 << 20;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Original {
    path: PathBuf,
    modified: SystemTime,
    stack_bytes: u64,
}

/// Kept, since a virus scanner delays each new file's first run.
static COPIES: Mutex<BTreeMap<Original, PathBuf>> = Mutex::new(BTreeMap::new());

/// Only a path without arguments is copied. Anything else may be an interpreter, which has to stay
/// beside its own files.
pub fn with_stack(program: &Program, stack_bytes: u64) -> Command {
    let folder = program.path.parent().filter(|folder| folder.is_absolute());
    let (Some(folder), []) = (folder, &program.arguments[..]) else {
        return program.command();
    };
    // What is no executable, such as a batch file, runs or fails as it is.
    let Ok(path) = copy(&program.path, stack_bytes) else {
        return program.command();
    };
    let mut command = Program {
        path,
        ..program.clone()
    }
    .command();
    // For the libraries beside the original.
    let usual = env::var_os("PATH").unwrap_or_default();
    let folders = env::join_paths([folder.into()].into_iter().chain(env::split_paths(&usual)));
    command.env("PATH", folders.unwrap_or(usual));
    command
}

fn copy(path: &Path, stack_bytes: u64) -> Result<PathBuf> {
    let path = match path.extension() {
        None => path.with_extension("exe"),
        Some(_) => path.into(),
    };
    let original = Original {
        modified: path.metadata()?.modified()?,
        path,
        stack_bytes,
    };
    let mut copies = lock(&COPIES);
    if let Some(copy) = copies.get(&original) {
        return Ok(copy.clone());
    }
    let mut file = fs::read(&original.path)?;
    set_stack(&mut file, stack_bytes).context("it is no executable")?;
    let copy = scratch::folder()?
        .keep()
        .join(original.path.file_name().unwrap_or_default());
    fs::write(&copy, file)?;
    copies.insert(original, copy.clone());
    Ok(copy)
}

/// Sets `SizeOfStackReserve` in a PE file's optional header.
fn set_stack(file: &mut [u8], bytes: u64) -> Option<()> {
    let start = u32::from_le_bytes(*file.get(0x3c..)?.first_chunk()?);
    let header = file.get_mut(start as usize..)?.first_chunk_mut::<104>()?;
    match *header {
        [b'P', b'E', 0, 0, ..] if header[24..26] == [0x0b, 2] => {
            header[96..].copy_from_slice(&bytes.to_le_bytes())
        }
        [b'P', b'E', 0, 0, ..] => {
            header[96..100].copy_from_slice(&bytes.min(MOST_FOR_32_BITS).to_le_bytes()[..4])
        }
        _ => return None,
    }
    Some(())
}
