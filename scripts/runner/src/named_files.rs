//! Problems whose input or output is a file of a given name. Each run gets a fresh folder.

use anyhow::Result;
use ojkit_base::process::{self, Finished, Limits, Resource, Running};
use ojkit_base::{Program, files, scratch};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use tempfile::TempDir;

#[derive(Clone, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// A program in its folder.
pub struct Staged {
    pub program: Program,
    /// Where its input belongs, and where its output will be.
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    _folder: TempDir,
}

pub struct Ran {
    /// Its `stdout` is the output, wherever that was written.
    pub run: Finished,
    /// The output file's name, if it was not written. Then `stdout` is what was printed.
    pub missing: Option<String>,
}

impl NamedFiles {
    pub fn are_used(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }

    pub fn stage(&self, program: &Program) -> Result<Staged> {
        let folder = scratch::folder()?;
        let names = Vec::from_iter(self.input.iter().chain(&self.output).map(String::as_str));
        let inside = |name: &Option<String>| name.as_ref().map(|name| folder.path().join(name));
        Ok(Staged {
            program: program.moved_to(folder.path(), &names)?,
            input: inside(&self.input),
            output: inside(&self.output),
            _folder: folder,
        })
    }

    /// As on the judge, where stdin is empty if the input is a file.
    pub(crate) fn run_solution(&self, it: &Program, input: &Path, limits: Limits) -> Result<Ran> {
        let stdin = match self.input {
            Some(_) => Stdio::null(),
            None => File::open(input)?.into(),
        };
        self.run(it, input, stdin, limits)
    }

    /// A brute force may use the files or the streams.
    pub(crate) fn run_helper(
        &self,
        it: &Program,
        input: &Path,
        limits: Limits,
    ) -> Result<Finished> {
        Ok(self.run(it, input, File::open(input)?.into(), limits)?.run)
    }

    fn run(&self, program: &Program, input: &Path, stdin: Stdio, limits: Limits) -> Result<Ran> {
        if !self.are_used() {
            let run = process::run(program, stdin, limits)?;
            return Ok(Ran { run, missing: None });
        }
        let staged = self.stage(program)?;
        staged
            .input
            .as_ref()
            .map(|to| fs::copy(input, to))
            .transpose()?;
        let flood = || {
            let size = staged.output.as_ref()?.metadata().ok()?.len();
            (size > limits.output).then_some(Resource::Output)
        };
        let mut running = Running::start(&staged.program, stdin, limits)?;
        running.wait(flood);
        let mut run = running.finish()?;
        run.exceeded = run.exceeded.or_else(flood);
        let written = staged.output.as_ref().filter(|path| path.is_file());
        if let (Some(path), None) = (written, run.exceeded) {
            run.stdout = files::read(path)?;
        }
        let missing = self.output.clone().filter(|_| written.is_none());
        Ok(Ran { run, missing })
    }
}
