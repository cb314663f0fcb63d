//! `judge test --watch`

use super::{Status, test};
use crate::cli;
use crate::project::{Project, folder_of};
use crate::report::{self, FAINT, say};
use anyhow::{Context, Result};
use notify::{Event, RecursiveMode, Watcher};
use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor's save is several events in quick succession.
const SETTLE: Duration = Duration::from_millis(100);

pub fn run(arguments: &cli::Test) -> Result<Status> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).context("cannot watch for changes")?;
    let mut is_first_run = true;
    loop {
        // Looked up each time, since a save may add a folder or a dependency.
        let files = named_files(arguments);
        let folders = folders(arguments, &files);
        for (folder, &mode) in &folders {
            watcher
                .watch(folder, mode)
                .with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        match test::run(arguments) {
            Err(error) if is_first_run => return Err(error),
            Err(error) => report::error(&error),
            Ok(_) => {}
        }
        is_first_run = false;
        say(format!("{FAINT}waiting for changes; Ctrl-C ends{FAINT:#}"));
        let matters = |event: &Event| {
            let is_source = |path: &PathBuf| files.contains(path) || is_source_or_case(path);
            !event.kind.is_access() && event.paths.iter().any(is_source)
        };
        events
            .iter()
            .flatten()
            .find(matters)
            .context("the watcher stopped")?;
        while events.recv_timeout(SETTLE).is_ok() {}
        if std::io::stdout().is_terminal() && !arguments.json {
            // Clears the screen.
            report::print(b"\x1b[2J\x1b[H")?;
        }
    }
}

/// Not what a program may write as it runs, or it would start itself again without end.
fn is_source_or_case(path: &Path) -> bool {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("out" | "ans") => path.with_extension("in").exists(),
        // Python and shell scripts may be the checkers that problem.toml names.
        other => matches!(other, Some("rs" | "toml" | "in" | "py" | "sh")),
    }
}

/// The scripts and programs that the commands name.
fn named_files(arguments: &cli::Test) -> Vec<PathBuf> {
    let commands = [
        &arguments.command,
        &arguments.rules.checker,
        &arguments.rules.interactor,
    ]
    .into_iter()
    .flatten();
    let words = commands.flat_map(|command| {
        shlex::split(command)
            .into_iter()
            .flatten()
            .chain([command.clone()])
    });
    words
        .filter_map(|word| PathBuf::from(word).canonicalize().ok())
        .filter(|path| path.is_file())
        .collect()
}

fn folders(arguments: &cli::Test, files: &[PathBuf]) -> BTreeMap<PathBuf, RecursiveMode> {
    // Editors replace a file when they save it, so its folder is what has to be watched.
    let mut folders: BTreeMap<_, _> = files
        .iter()
        .filter_map(|file| Some((file.parent()?.into(), RecursiveMode::NonRecursive)))
        .collect();
    if let Ok(project) = Project::here() {
        let dependencies = project
            .members()
            .iter()
            .flat_map(|package| &package.dependencies);
        let by_path = dependencies
            .filter_map(|dependency| dependency.path.clone())
            .map(PathBuf::from);
        for root in project.members().iter().map(folder_of).chain(by_path) {
            for entry in root.read_dir().into_iter().flatten().flatten() {
                let is_build_output = entry.file_name() == "target"
                    || project.target_folder().starts_with(entry.path());
                if entry.path().is_dir()
                    && !is_build_output
                    && !entry.file_name().to_string_lossy().starts_with('.')
                {
                    folders.insert(entry.path(), RecursiveMode::Recursive);
                }
            }
            folders.entry(root).or_insert(RecursiveMode::NonRecursive);
        }
    }
    let cases = arguments.cases.iter().cloned().chain(["testdata".into()]);
    folders.extend(
        cases
            .filter_map(|folder| folder.canonicalize().ok())
            .map(|folder| (folder, RecursiveMode::Recursive)),
    );
    folders
}
