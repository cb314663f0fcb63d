//! The file that a judge gets, and the programs compiled from it.

use crate::bundle::{self, Bundle, Request};
use crate::c_form::{self, Goal};
use crate::judges::{Judge, Language};
use crate::project::{Binary, Project};
use crate::report::{Refusal, warn};
use crate::run::process::Program;
use crate::scratch;
use anyhow::Result;
use std::collections::BTreeMap;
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

pub struct JudgeFile {
    pub bundle: Bundle,
    /// For a judge without Rust.
    c_form: Option<String>,
    is_checked_as_c: bool,
    programs: Vec<Program>,
    _folder: TempDir,
}

pub fn make(
    project: &Project,
    binary: &Binary,
    judge: &Judge,
    options: Options,
) -> Result<JudgeFile> {
    let folder = scratch::folder()?;
    let executable = folder
        .path()
        .join(format!("solution{}", std::env::consts::EXE_SUFFIX));
    let executable = options.compile.then_some(executable);
    let request = Request {
        project: &project.resolving_for(binary),
        binary,
        judge,
        minify_library: options.minify_library,
        executable: executable.as_deref(),
    };
    let bundle = bundle::bundle(&request)?;
    let goal = match options.minify_library {
        true => Goal::Size,
        false => Goal::Speed,
    };
    let c_form = (judge.language == Language::C)
        .then(|| c_form::translate(&bundle, binary.name(), goal))
        .transpose()?;
    let (mut executables, mut is_checked_as_c) = (Vec::from_iter(executable), false);
    if let Some(source) = &c_form
        && options.compile
    {
        match c_form::check::obstacle() {
            Some(reason) => warn(format!(
                "the C form cannot be checked, as {reason}; the Rust bundle that it is made from is checked instead"
            )),
            None => {
                (executables, is_checked_as_c) =
                    (c_form::check::compile(source, folder.path())?, true)
            }
        }
    }
    let variables = judge.env.iter();
    let environment: BTreeMap<_, _> = variables
        .map(|(name, value)| (name.clone(), value.into()))
        .collect();
    let program = |path| Program {
        environment: environment.clone(),
        ..Program::at(path)
    };
    Ok(JudgeFile {
        bundle,
        c_form,
        is_checked_as_c,
        programs: executables.into_iter().map(program).collect(),
        _folder: folder,
    })
}

impl JudgeFile {
    pub fn source(&self) -> &str {
        self.c_form.as_ref().unwrap_or(&self.bundle.source)
    }

    /// One for each way in which the judge may compile it, with the judge's variables.
    pub fn programs(&self) -> Vec<Program> {
        self.programs.clone()
    }

    pub fn check_size(&self, judge: &Judge) -> Result<()> {
        let Some(source) = &self.c_form else {
            return self.bundle.check_size(judge);
        };
        c_form::warn_of_size(source);
        judge
            .excess(source)
            .map_or(Ok(()), |excess| Err(Refusal(excess).into()))
    }

    /// What it was compiled as.
    pub fn checked_with(&self) -> String {
        if self.is_checked_as_c {
            "ANSI C and as C++11".into()
        } else {
            self.bundle.compiler.describe()
        }
    }
}
