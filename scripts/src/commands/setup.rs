//! Turns flags and `problem.toml` into programs and rules.

use crate::cli::RuleFlags;
use crate::files::shown;
use crate::judges::{Judge, Judges};
use crate::project::problem::{self, Problem};
use crate::project::{Binary, Project};
use crate::run::Rules;
use crate::run::process::{Limits, MB, Program};
use anyhow::{Context, Result, anyhow, bail};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The package around the current folder, which is asked for only when needed: `judge test
/// --command` works without one.
pub struct Surroundings(OnceCell<Result<Project>>);

impl Surroundings {
    pub fn new() -> Self {
        Self(OnceCell::new())
    }

    pub fn of(project: Project) -> Self {
        Self(Ok(project).into())
    }

    pub fn project(&self) -> Result<&Project> {
        self.0
            .get_or_init(Project::here)
            .as_ref()
            .map_err(|error| anyhow!("{error:#}"))
    }

    /// The program that a CMD stands for. Relative paths in it start from `folder`, if given.
    pub fn program(&self, command: &str, folder: Option<&Path>) -> Result<Program> {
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
        let path = if has_folder(first) {
            base.join(first).components().collect()
        } else if let Some((project, binary)) = self
            .project()
            .ok()
            .and_then(|project| Some((project, project.binary(first).ok()?)))
        {
            build(project, &binary).with_context(|| format!("`{first}` does not compile"))?
        } else {
            first.into()
        };
        Ok(Program {
            path,
            arguments: arguments.iter().map(Into::into).collect(),
            folder: folder.map(PathBuf::from),
        })
    }

    /// The rules from `flags`, then from the `problem.toml` in `folder`, then the defaults.
    pub fn rules(&self, flags: &RuleFlags, folder: &Path) -> Result<Rules> {
        let problem = Problem::load(folder)?.unwrap_or_default();
        let program = |flag: &Option<String>, stored: &Option<String>| match (flag, stored) {
            (Some(command), _) => self.program(command, None).map(Some),
            (None, Some(command)) => self.program(command, Some(folder)).map(Some),
            (None, None) => Ok(None),
        };
        let usual = Limits::default();
        let bytes = |megabytes: u32| u64::from(megabytes) * MB;
        if problem.interactive == Some(true)
            && flags.interactor.is_none()
            && problem.interactor.is_none()
        {
            bail!(NoInteractor(shown(&folder.join(problem::FILE_NAME))));
        }
        Ok(Rules {
            limits: Limits {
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
            },
            tolerance: flags.float.or(problem.float),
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

/// The cargo build of a binary, or the compiler's errors.
pub fn build(project: &Project, binary: &Binary) -> Result<PathBuf> {
    let built = project.build(binary);
    built
        .executable(binary)
        .ok_or_else(|| anyhow!("{}", built.errors))
}

/// The judge of this name, or the plain profile.
pub fn judge(name: Option<&str>) -> Result<Judge> {
    name.map_or(Ok(Judge::plain()), |name| {
        Judges::load()?.named(name).cloned()
    })
}
