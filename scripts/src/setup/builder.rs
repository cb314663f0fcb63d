//! Builds the programs of the package around the current folder.

use super::inputs::Inputs;
use crate::files::shown;
use crate::project::{Binary, Profile, Project, Selection, pitfalls};
use crate::report::{Refusal, say, warn};
use crate::run::panics::CheckedBuild;
use crate::run::process::Program;
use crate::scratch;
use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::Package;
use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;
use tempfile::TempDir;

struct Built {
    path: PathBuf,
    warnings: String,
}

/// Cargo is asked for the package only when it is needed: `judge test --command` works without one.
#[derive(Default)]
pub struct ProgramBuilder {
    selection: Selection,
    project: OnceCell<Result<Project>>,
    pub inputs: Inputs,
    /// The folders of the executables that were set apart.
    copies: RefCell<Vec<TempDir>>,
}

impl ProgramBuilder {
    pub fn new(selection: Selection) -> Self {
        Self {
            selection,
            ..Self::default()
        }
    }

    pub fn of(project: Project) -> Self {
        Self {
            project: Ok(project).into(),
            ..Self::default()
        }
    }

    /// The cargo build of a binary and its warnings, or a refusal with the compiler's errors.
    fn build(&self, binary: &Binary, profile: Profile) -> Result<Built> {
        let built = self.project()?.build(binary, profile);
        let Some(path) = built.executable(binary) else {
            self.inputs.note_failed_build();
            bail!(Refusal(format!(
                "{} does not compile:\n{}",
                binary.name(),
                built.errors
            )));
        };
        self.inputs.add(built.sources);
        Ok(Built {
            path: self.set_apart(binary, path)?,
            warnings: built.warnings,
        })
    }

    /// Cargo writes all programs of one name to one file, so the next build could replace this one.
    fn set_apart(&self, binary: &Binary, executable: PathBuf) -> Result<PathBuf> {
        if !self.project()?.has_namesake(binary) {
            return Ok(executable);
        }
        let folder = scratch::folder()?;
        let copy = folder
            .path()
            .join(executable.file_name().unwrap_or_default());
        std::fs::copy(&executable, &copy)
            .with_context(|| format!("cannot copy {}", shown(&executable)))?;
        self.copies.borrow_mut().push(folder);
        Ok(copy)
    }

    /// For a second look at a failure, which can do without it.
    pub fn checked_build(&self, binary: &Binary) -> Option<CheckedBuild> {
        let built = self.build(binary, Profile::Checked);
        let built = built.inspect_err(|error| warn(format!("with debug assertions, {error}")));
        Some(CheckedBuild {
            program: Program::at(built.ok()?.path),
            source: binary.target.src_path.clone().into(),
        })
    }

    /// Builds the solution that is being worked on, and shows its warnings.
    pub fn build_solution(&self, binary: &Binary, profile: Profile) -> Result<Program> {
        let Built { path, warnings } = self.build(binary, profile)?;
        if !warnings.is_empty() {
            say(warnings.trim_end());
        }
        pitfalls::warn_of_unflushed_output(binary);
        Ok(Program::at(path))
    }

    pub fn project(&self) -> Result<&Project> {
        self.project
            .get_or_init(|| Project::here()?.select(self.selection.clone()))
            .as_ref()
            .map_err(|error| anyhow!("{error:#}"))
    }

    /// The one solution that `name` stands for, once it is known to have the chosen features.
    pub fn solution(&self, name: &str) -> Result<Binary> {
        let project = self.project()?;
        let binary = project.solution(name)?;
        project.check_features(std::slice::from_ref(&binary))?;
        Ok(binary)
    }

    /// The executable of a checker or a generator, if `name` is one of the package's.
    pub fn helper(&self, name: &str, home: Option<&Package>) -> Result<Option<PathBuf>> {
        let Ok(project) = self.project() else {
            return Ok(None);
        };
        // A helper that does not compile is a fault of the set-up, not a failed solution.
        let build = |binary| {
            self.build(&binary, Profile::Release)
                .map_err(|error| anyhow!("{error}"))
        };
        Ok(project
            .helper(name, home)?
            .map(build)
            .transpose()?
            .map(|built| built.path))
    }
}
