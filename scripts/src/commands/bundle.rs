//! `judge bundle`

use super::Status;
use crate::files::{self, shown};
use crate::judge_file::{self, Options};
use crate::judges::{Judge, Language};
use crate::project::problem::Problem;
use crate::project::{Ambiguity, Binary, Project, folder_of};
use crate::report::{self, grouped, note, printable, say, warn};
use crate::setup::ProgramBuilder;
use crate::setup::gate::{self, OnFailure};
use crate::{cli, desktop};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub fn run(arguments: &cli::Bundle) -> Result<Status> {
    let judge = arguments
        .judge
        .as_deref()
        .map_or(Ok(Judge::plain()), Judge::named)?;
    let (project, binary) = locate(arguments)?;
    project.check_features(std::slice::from_ref(&binary))?;
    let builder = ProgramBuilder::of(project);
    let project = builder.project()?;
    let options = Options {
        minify_library: arguments.minify,
        compile: !arguments.no_check,
    };
    let judge_file = judge_file::make(project, &binary, &judge, options)?;
    match judge_file.check_size(&judge) {
        Err(too_large) if arguments.no_check => warn(too_large),
        other => other?,
    }
    if judge.language == Language::C && !arguments.no_check {
        let refuse = OnFailure::Refuse("`--no-check` makes the file all the same");
        gate::check(&judge_file, &binary, &judge, &builder, refuse)?;
    }
    let source = judge_file.source();
    match &arguments.output {
        Some(path) => {
            let is_source = is_a_source(path, project, &judge_file.bundle.files);
            ensure!(
                !is_source,
                "{} belongs to the package's sources, and is not overwritten",
                shown(path)
            );
            files::replace(path, source.as_bytes())?;
        }
        None => report::print(source.as_bytes())?,
    }
    let limit = judge
        .limit()
        .map(|limit| format!(" (the limit is {limit})"))
        .unwrap_or_default();
    let check = if arguments.no_check {
        "not compiled".into()
    } else {
        format!("compiles as {}", judge_file.checked_with())
    };
    let theirs = judge
        .rustc
        .as_ref()
        .map(|version| format!("; {} has {version}", judge.name))
        .unwrap_or_default();
    say(format!(
        "{}: {} bytes{limit}, {check}{theirs}",
        binary.name(),
        grouped(source.len())
    ));
    if arguments.judge.is_none()
        && let Ok(Some(Problem {
            judge: Some(named), ..
        })) = Problem::load(&binary.testdata())
    {
        let named = printable(named.as_bytes());
        note(format!(
            "problem.toml names the judge {named}; `--judge {named}` fits the file to it"
        ));
    }
    if arguments.copy {
        ensure!(
            desktop::copy(source),
            "nothing was copied: the clipboard needs a display, and wl-copy, xclip or xsel"
        );
        say("copied to the clipboard");
    }
    Ok(Status::Passed)
}

fn locate(arguments: &cli::Bundle) -> Result<(Project, Binary)> {
    let find = |project: Project| {
        let project = project.select(arguments.build.selection())?;
        let binary = project.solution(&arguments.name)?;
        anyhow::Ok((project, binary))
    };
    match (Project::here().and_then(find), &arguments.fallback_package) {
        (Err(error), Some(folder)) if !error.is::<Ambiguity>() => {
            Project::around(folder).and_then(find)
        }
        (found, _) => found,
    }
}

/// Whether `path` is an existing manifest, source or case, whether or not this bundle used it.
fn is_a_source(path: &Path, project: &Project, used: &[PathBuf]) -> bool {
    let Ok(path) = path.canonicalize() else {
        return false;
    };
    let mut protected = used.to_vec();
    for package in project.members() {
        let root = folder_of(package);
        protected.extend(["testdata", "bin", "src", "template.rs"].map(|name| root.join(name)));
        for file in package
            .targets
            .iter()
            .map(|target| target.src_path.as_std_path())
        {
            protected.push(
                file.parent()
                    .filter(|&folder| folder != root)
                    .unwrap_or(file)
                    .into(),
            );
        }
    }
    let is_manifest = path.ends_with("Cargo.toml") || path.ends_with("Cargo.lock");
    is_manifest
        || protected
            .iter()
            .filter_map(|place| place.canonicalize().ok())
            .any(|place| path.starts_with(place))
}
