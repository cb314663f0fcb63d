//! Turns flags and `problem.toml` into programs and rules.

use crate::cli::RuleFlags;
use crate::files::shown;
use crate::judges::{Judge, Judges};
use crate::project::problem::{self, Problem};
use crate::project::{Binary, Profile, Project, Selection, pitfalls};
use crate::report::{Refusal, say, warn};
use crate::run::Rules;
use crate::run::compare::Comparison;
use crate::run::panics::CheckedBuild;
use crate::run::process::{Limits, MB, Program};
use crate::scratch;
use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::Package;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

struct Built {
    path: PathBuf,
    warnings: String,
}

/// The package around the current folder, which is asked for only when needed: `judge test
/// --command` works without one.
#[derive(Default)]
pub struct Surroundings {
    selection: Selection,
    project: OnceCell<Result<Project>>,
    /// For `--watch`: the files, and the folders of cases, that the result depends on.
    used: RefCell<BTreeSet<PathBuf>>,
    has_failed_build: Cell<bool>,
    /// The folders of the executables that were set apart.
    copies: RefCell<Vec<TempDir>>,
}

impl Surroundings {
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

    pub fn note_use(&self, paths: impl IntoIterator<Item = PathBuf>) {
        self.used
            .borrow_mut()
            .extend(paths.into_iter().flat_map(std::path::absolute));
    }

    pub fn used(&self) -> BTreeSet<PathBuf> {
        self.used.borrow().clone()
    }

    pub fn note_failed_build(&self) {
        self.has_failed_build.set(true);
    }

    pub fn has_failed_build(&self) -> bool {
        self.has_failed_build.get()
    }

    /// The cargo build of a binary and its warnings, or a refusal with the compiler's errors.
    fn build(&self, binary: &Binary, profile: Profile) -> Result<Built> {
        let built = self.project()?.build(binary, profile);
        let Some(path) = built.executable(binary) else {
            self.note_failed_build();
            bail!(Refusal(format!(
                "{} does not compile:\n{}",
                binary.name(),
                built.errors
            )));
        };
        self.note_use(built.sources);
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

    /// The program that a CMD stands for. Relative paths in it start from `folder`, if given.
    /// `home` is the package of the solution that it serves.
    pub fn program(
        &self,
        command: &str,
        folder: Option<&Path>,
        home: Option<&Package>,
    ) -> Result<Program> {
        let base = std::path::absolute(folder.unwrap_or(Path::new(".")))?;
        let has_folder = |word: &str| word.contains(std::path::is_separator);
        // A path with a space needs no quotes if it is the whole command.
        let is_one_path = has_folder(command) && base.join(command).is_file();
        let words = if is_one_path {
            Some(vec![command.into()])
        } else {
            shlex::split(command)
        };
        let words =
            words.with_context(|| format!("the command `{command}` has an unclosed quote"))?;
        let (first, arguments) = words.split_first().context("a command is empty")?;
        self.note_use(
            words
                .iter()
                .map(|word| base.join(word))
                .filter(|path| !path.is_dir()),
        );
        let path = if has_folder(first) {
            base.join(first).components().collect()
        } else if let Ok(project) = self.project()
            && let Some(binary) = project.helper(first, home)?
        {
            // A helper that does not compile is a fault of the set-up, not a failed solution.
            self.build(&binary, Profile::Release)
                .map_err(|error| anyhow!("{error}"))?
                .path
        } else {
            first.into()
        };
        Ok(Program {
            path,
            arguments: arguments.iter().map(Into::into).collect(),
            folder: folder.map(PathBuf::from),
            ..Program::default()
        })
    }

    /// The rules from `flags`, then from the `problem.toml` in `folder`, then from the judge: the
    /// one given, or else the one that the file names.
    pub fn rules(
        &self,
        flags: &RuleFlags,
        folder: &Path,
        judge: Option<&Judge>,
        home: Option<&Package>,
    ) -> Result<Rules> {
        let problem = Problem::load(folder)?.unwrap_or_default();
        let program = |flag: &Option<String>, stored: &Option<String>| match (flag, stored) {
            (Some(command), _) => self.program(command, None, home).map(Some),
            (None, Some(command)) => self.program(command, Some(folder), home).map(Some),
            (None, None) => Ok(None),
        };
        if problem.interactive == Some(true)
            && flags.interactor.is_none()
            && problem.interactor.is_none()
        {
            bail!(NoInteractor(shown(&folder.join(problem::FILE_NAME))));
        }
        let comparison = comparison(flags, &problem, judge)?;
        Ok(Rules {
            limits: limits(flags, &problem),
            comparison,
            checker: program(&flags.checker, &problem.checker)?,
            interactor: program(&flags.interactor, &problem.interactor)?,
            style: flags
                .checker_style
                .or(problem.checker_style)
                .unwrap_or_default(),
        })
    }
}

/// The `problem.toml` of an interactive problem that cannot be tested yet.
#[derive(Debug)]
pub struct NoInteractor(String);

impl std::fmt::Display for NoInteractor {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "the problem is interactive: give --interactor, or set `interactor` in {}",
            self.0
        )
    }
}

pub fn limits(flags: &RuleFlags, problem: &Problem) -> Limits {
    let usual = Limits::default();
    let bytes = |megabytes: u32| u64::from(megabytes) * MB;
    Limits {
        time: flags
            .time_limit
            .or(problem.time_limit)
            .map_or(usual.time, Duration::from_secs_f64),
        memory: flags
            .memory_limit
            .or(problem.memory_limit)
            .map_or(usual.memory, bytes),
        output: problem.output_limit.map_or(usual.output, bytes),
        ..usual
    }
}

fn comparison(flags: &RuleFlags, problem: &Problem, given: Option<&Judge>) -> Result<Comparison> {
    let judge = match (given, &problem.judge) {
        (Some(judge), _) => judge.clone(),
        (None, None) => Judge::plain(),
        (None, Some(name)) => Judges::load()?
            .named(name)
            .cloned()
            .unwrap_or_else(|unknown| {
                warn(format!("how the judge compares is not known: {unknown}"));
                Judge::plain()
            }),
    };
    let tolerance = flags.float.or(problem.float);
    if let Some(large @ 1.0..) = tolerance {
        warn(format!(
            "a tolerance of {large} accepts nearly any number; is a minus sign missing, as in 1e-6?"
        ));
    }
    Ok(Comparison {
        mode: flags.compare.or(problem.compare).unwrap_or(judge.compare),
        tolerance,
        numbers: judge.numbers,
    })
}

/// The judge of this name, or the plain profile.
pub fn judge(name: Option<&str>) -> Result<Judge> {
    Ok(named_judge(name)?.unwrap_or_else(Judge::plain))
}

/// The judge of this name, if one is given.
pub fn named_judge(name: Option<&str>) -> Result<Option<Judge>> {
    name.map(|name| Judges::load()?.named(name).cloned())
        .transpose()
}
