//! Cargo rebuilds only for a source that is dated after its last build. `mv older.rs a.rs`, `cp -p`
//! and unpacked archives bring earlier dates, and would leave the old program in place, as would a
//! package of the same name in a shared target folder. This finds such sources, and dates them now.

use crate::files::{self, shown};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

/// What tells one version of a file from another, without reading it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    modified: SystemTime,
    created: Option<SystemTime>,
    /// When it was last written, moved or given another date.
    changed: Option<SystemTime>,
    len: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self {
            modified: file.modified().ok()?,
            created: file.created().ok(),
            changed: time_of_change(&file),
            len: file.len(),
        })
    }
}

#[cfg(unix)]
fn time_of_change(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let since = std::time::Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + since)
}

#[cfg(not(unix))]
fn time_of_change(_: &Metadata) -> Option<SystemTime> {
    None
}

#[derive(Serialize, Deserialize)]
struct Sighting {
    stamp: Stamp,
    /// When the last build that used this version ended.
    at: SystemTime,
}

/// What cargo has made of one target of a package on this machine.
pub struct Output {
    pub file: PathBuf,
    /// The target's root source.
    pub root: PathBuf,
    pub was_reused: bool,
}

impl Output {
    /// The root, which may lie in a linked folder, and the links where its modules would be.
    fn possible_links(&self) -> impl Iterator<Item = PathBuf> {
        let folder = self.root.parent().unwrap_or(&self.root);
        let depth = if folder.join("Cargo.toml").exists() {
            1
        } else {
            usize::MAX
        };
        let entries = WalkDir::new(folder).max_depth(depth).into_iter().flatten();
        let links = entries.filter(|entry| entry.path_is_symlink());
        links
            .map(|entry| entry.into_path())
            .chain([self.root.clone()])
    }

    fn built(&self) -> Option<SystemTime> {
        Stamp::of(&self.file).map(|stamp| stamp.modified)
    }
}

/// The sources and outputs of our earlier builds, as they were then.
#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    sources: BTreeMap<PathBuf, Sighting>,
    /// The date of each output, by the root that it was built from. Programs of one name in
    /// several packages of a workspace take turns at one file.
    outputs: BTreeMap<PathBuf, BTreeMap<PathBuf, Option<SystemTime>>>,
    /// Where each symbolic link among the sources led. Cargo remembers only that place.
    links: BTreeMap<PathBuf, PathBuf>,
}

impl Ledger {
    /// A ledger that is missing or damaged is an empty one.
    pub fn open(path: &Path) -> Self {
        serde_json::from_slice(&std::fs::read(path).unwrap_or_default()).unwrap_or_default()
    }

    /// Before a build: redates each source that has changed, yet claims to be older than our last
    /// sight of it. This sees whole folders swapped, too.
    pub fn redate_replaced(&mut self) -> Result<()> {
        let was_left = |&(link, place): &(&PathBuf, &PathBuf)| {
            link.canonicalize().ok().as_ref() != Some(place)
        };
        let left: Vec<_> = self
            .links
            .iter()
            .filter(was_left)
            .map(|(_, place)| place.clone())
            .collect();
        self.links.retain(|_, place| !left.contains(place));
        for (path, seen) in &self.sources {
            let is_left = left.iter().any(|place| path.starts_with(place));
            let is_hidden = |now: Stamp| is_left || (now != seen.stamp && now.modified <= seen.at);
            if Stamp::of(path).is_some_and(is_hidden) {
                redate(path)?;
            }
        }
        Ok(())
    }

    /// After a build in a target folder that other workspaces may share: redates each target of
    /// `workspace` whose reused output we did not see built from it. Says whether there was one.
    pub fn redate_foreign(&self, outputs: &[Output], workspace: &Path) -> Result<bool> {
        let is_foreign = |output: &&Output| {
            let seen = self
                .outputs
                .get(&output.file)
                .and_then(|dates| dates.get(&output.root));
            output.was_reused && output.root.starts_with(workspace) && seen != Some(&output.built())
        };
        redate_all(outputs.iter().filter(is_foreign).map(|output| &output.root))
    }

    /// Failing to write it is no error: the build that it follows is right either way.
    pub fn save_with(mut self, sources: &[PathBuf], outputs: &[Output], path: &Path) {
        let at = SystemTime::now();
        self.sources.retain(|path, _| path.exists());
        for path in sources {
            self.sources
                .extend(Stamp::of(path).map(|stamp| (path.clone(), Sighting { stamp, at })));
        }
        for link in outputs.iter().flat_map(Output::possible_links) {
            let place = link.canonicalize().ok().filter(|place| *place != link);
            self.links.extend(place.map(|place| (link, place)));
        }
        for output in outputs {
            let dates = self.outputs.entry(output.file.clone()).or_default();
            dates.insert(output.root.clone(), output.built());
        }
        if let (Some(folder), Ok(json)) = (path.parent(), serde_json::to_vec(&self)) {
            let _ = std::fs::create_dir_all(folder);
            let _ = files::replace(path, &json);
        }
    }
}

/// After a build, for what others have built: redates each source that was put in place after an
/// output that cargo has reused, with a date before it. Says whether there was one.
pub fn redate_moved(sources: &[PathBuf], outputs: &[Output]) -> Result<bool> {
    let reused = outputs.iter().filter(|output| output.was_reused);
    let built: Vec<_> = reused.filter_map(Output::built).collect();
    let hides = |source: Stamp| {
        built
            .iter()
            .any(|&built| source.modified <= built && Some(built) < source.changed)
    };
    redate_all(
        sources
            .iter()
            .filter(|path| Stamp::of(path).is_some_and(hides)),
    )
}

fn redate_all<'a>(mut paths: impl Iterator<Item = &'a PathBuf>) -> Result<bool> {
    paths.try_fold(false, |_, path| redate(path).and(Ok(true)))
}

fn redate(path: &Path) -> Result<()> {
    // Windows needs the right to write; elsewhere that would fail on a read-only file.
    let file = File::options().read(true).write(cfg!(windows)).open(path);
    file.and_then(|file| file.set_modified(SystemTime::now()))
        .with_context(|| {
            format!(
                "{} was replaced, but keeps a date that makes cargo ignore that; run `cargo clean`",
                shown(path)
            )
        })
}

/// The local files that an executable is made from, as cargo lists them beside it.
pub fn sources_of(executable: &Path) -> Vec<PathBuf> {
    let rule = std::fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
    let words = rule.lines().next().unwrap_or_default().replace("\\ ", "\0");
    let sources = words
        .split(' ')
        .skip(1)
        .map(|word| PathBuf::from(word.replace('\0', " ")));
    sources.filter(|path| path.is_file()).collect()
}
