//! `judge test --watch`. It compares snapshots of the files, since the system's notifications go
//! silent for a folder that is removed and restored.

use crate::builder::ProgramBuilder;
use ojkit_base::Failure;
use ojkit_base::terminal::{self, FAINT, stderr_line};
use ojkit_project::{Project, Selection, folder_of};
use ojkit_runner::cases::{self, Folder};
use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const PAUSE: Duration = Duration::from_millis(50);
/// In a large package, the pause grows so that looking takes at most this part of the time.
const PAUSE_PER_LOOK: u32 = 10;

type Snapshot = BTreeMap<PathBuf, Stamp>;

/// What tells one version of a file from another, without reading it.
#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    created: Option<SystemTime>,
    /// When it was last written, moved or given another date.
    #[cfg(unix)]
    changed: [i64; 2],
    len: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let file = path.metadata().ok()?;
        Some(Self {
            modified: file.modified().ok()?,
            created: file.created().ok(),
            #[cfg(unix)]
            changed: [file.ctime(), file.ctime_nsec()],
            len: file.len(),
        })
    }
}

#[derive(Default)]
struct Watched {
    packages: BTreeSet<PathBuf>,
    /// All that a run has used so far: sources, included files, checkers, and folders of cases.
    used: BTreeSet<PathBuf>,
    /// After a failed build, a new file of any kind may be the one that it lacked.
    wants_new_files: bool,
}

/// Runs `test` again after each change, until Ctrl-C.
pub fn repeat(
    selection: &Selection,
    clears_screen: bool,
    test: impl Fn(&ProgramBuilder) -> Result<(), Failure>,
) -> Result<Infallible, Failure> {
    let here = std::env::current_dir()?;
    let mut watched = Watched::default();
    for round in 0u64.. {
        // The folder may be another one of the same name by now.
        let _ = std::env::set_current_dir(&here);
        let builder = ProgramBuilder::new(selection.clone());
        watched
            .packages
            .extend(builder.project().into_iter().flat_map(package_folders));
        let before = watched.snapshot();
        match test(&builder) {
            Ok(()) | Err(Failure::Shown) => {}
            Err(failure) if round == 0 => return Err(failure),
            Err(failure) => failure.report(),
        }
        let was_watched = |path: &Path| watched.roots().any(|root| path.starts_with(root));
        let newly_watched: Vec<_> = builder
            .inputs
            .paths()
            .into_iter()
            .filter(|path| !was_watched(path))
            .collect();
        watched.used.extend(builder.inputs.paths());
        watched.wants_new_files = builder.inputs.has_failed_build();
        let after = watched.snapshot();
        let is_news = |path: &&PathBuf| !newly_watched.iter().any(|new| path.starts_with(new));
        let was_saved_meanwhile = changes(&before, &after)
            .filter(is_news)
            .any(|path| watched.is_input(path));
        if !was_saved_meanwhile {
            stderr_line(format!("{FAINT}waiting for changes; Ctrl-C ends{FAINT:#}"));
            watched.wait(after);
        }
        if clears_screen {
            terminal::stdout_bytes(b"\x1b[2J\x1b[H")?;
        }
    }
    unreachable!("only Ctrl-C ends it")
}

fn package_folders(project: &Project) -> Vec<PathBuf> {
    let dependencies = project
        .members()
        .iter()
        .flat_map(|package| &package.dependencies);
    let by_path = dependencies.filter_map(|dependency| dependency.path.clone());
    project
        .members()
        .iter()
        .map(folder_of)
        .chain(by_path.map(PathBuf::from))
        .collect()
}

/// The files that were changed, added or removed.
fn changes<'a>(old: &'a Snapshot, new: &'a Snapshot) -> impl Iterator<Item = &'a PathBuf> {
    old.keys()
        .chain(new.keys())
        .filter(|path| old.get(*path) != new.get(*path))
}

impl Watched {
    fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.packages.iter().chain(&self.used)
    }

    fn snapshot(&self) -> Snapshot {
        let is_outermost = |path: &&PathBuf| {
            !path
                .ancestors()
                .skip(1)
                .any(|above| self.packages.contains(above))
        };
        let found = self
            .roots()
            .filter(is_outermost)
            .flat_map(|root| cases::files_in(root));
        // A file that is used counts even if it is hidden.
        let files = found.chain(self.used.iter().filter(|path| path.is_file()).cloned());
        files
            .filter_map(|path| Some((path.clone(), Stamp::of(&path)?)))
            .collect()
    }

    /// Returns once something that matters has changed, and the files are at rest again.
    fn wait(&self, mut known: Snapshot) {
        let (mut pause, mut is_due) = (PAUSE, false);
        loop {
            std::thread::sleep(pause);
            let started = Instant::now();
            let now = self.snapshot();
            pause = PAUSE.max(started.elapsed() * PAUSE_PER_LOOK);
            let is_busy = changes(&known, &now).any(|path| {
                self.is_input(path)
                    || (!now.contains_key(path) && self.folder_of_cases(path).is_some())
                    || (self.wants_new_files && !known.contains_key(path))
            });
            if is_due && !is_busy {
                return;
            }
            (is_due, known) = (is_due || is_busy, now);
        }
    }

    /// Not what a program may write as it runs, or it would start itself again without end.
    fn is_input(&self, path: &Path) -> bool {
        let is_in_a_case = |folder: &Path| {
            let cases = Folder::read(folder)
                .map(|folder| folder.cases)
                .unwrap_or_default();
            cases
                .iter()
                .any(|case| case.files().any(|file| file == path))
        };
        // A checker may import other scripts.
        let is_code = path
            .extension()
            .is_some_and(|it| ["rs", "toml", "py", "sh"].iter().any(|code| it == *code));
        is_code || self.used.contains(path) || self.folder_of_cases(path).is_some_and(is_in_a_case)
    }

    fn folder_of_cases<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors()
            .skip(1)
            .find(|folder| self.used.contains(*folder))
    }
}
