//! The file that a judge gets, and the programs compiled from it.

use crate::bundle::{self, Bundle, Request};
use crate::judges::Judge;
use crate::project::{Binary, Project};
use crate::run::process::Program;
use crate::scratch;
use anyhow::Result;
use std::path::PathBuf;
use tempfile::TempDir;

#[derive(Clone, Copy)]
pub struct Options {
    pub minify_library: bool,
    pub compile: bool,
}

impl Options {
    pub const CHECKED: Self = Self {
        minify_library: false,
        compile: true,
    };
}

pub struct Product {
    pub bundle: Bundle,
    executables: Vec<PathBuf>,
    _folder: TempDir,
}

pub fn make(
    project: &Project,
    binary: &Binary,
    judge: &Judge,
    options: Options,
) -> Result<Product> {
    let folder = scratch::folder()?;
    let executable =
        folder
            .path()
            .join(format!("{}{}", binary.name(), std::env::consts::EXE_SUFFIX));
    let executable = options.compile.then_some(executable);
    let request = Request {
        project,
        binary,
        judge,
        minify_library: options.minify_library,
        executable: executable.as_deref(),
    };
    Ok(Product {
        bundle: bundle::bundle(&request)?,
        executables: executable.into_iter().collect(),
        _folder: folder,
    })
}

impl Product {
    pub fn source(&self) -> &str {
        &self.bundle.source
    }

    pub fn programs(&self) -> Vec<Program> {
        self.executables.iter().cloned().map(Program::at).collect()
    }

    pub fn check_size(&self, judge: &Judge) -> Result<()> {
        self.bundle.check_size(judge)
    }

    /// What it was compiled with.
    pub fn checked_with(&self) -> String {
        self.bundle.compiler.describe()
    }
}
