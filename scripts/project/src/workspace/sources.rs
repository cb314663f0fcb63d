//! Keeps a bundle from being written over a source.

use super::state::State;
use super::{Project, folder_of};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use ojkit_base::{files, shown};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

impl Project {
    /// Writes a bundle of `package`, which was made from the `used` files, but not over a source.
    pub fn write_bundle(
        &self,
        path: &Path,
        text: &str,
        package: &Package,
        used: &[PathBuf],
    ) -> Result<()> {
        let state = State::of(package);
        let is_used = path.canonicalize().is_ok_and(|it| used.contains(&it));
        ensure!(
            !is_used && (!self.is_a_source(path) || state.is_a_bundle(path)),
            "{} belongs to the package's sources, and is not overwritten",
            shown(path)
        );
        files::replace(path, text.as_bytes())?;
        if self.is_a_source(path) {
            state.note_bundle(text.as_bytes())?;
        }
        Ok(())
    }

    /// Whether `path` is an existing manifest, case or source. A source may be of any program or path
    /// dependency, and behind any `cfg`.
    fn is_a_source(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        let mut search = Search::default();
        let mut places = Vec::new();
        search.take(&self.root().join("Cargo.toml"));
        for package in self.members() {
            let root = folder_of(package);
            places.extend(["testdata", "bin", "src", "template.rs"].map(|name| root.join(name)));
            search.take(package.manifest_path.as_ref());
            for target in &package.targets {
                let file = target.src_path.as_std_path();
                search.take(file);
                places.extend(file.parent().filter(|&it| it != root).map(PathBuf::from));
            }
        }
        let places = places.iter().filter_map(|place| place.canonicalize().ok());
        path.ends_with("Cargo.toml")
            || path.ends_with("Cargo.lock")
            || places.chain(search.found).any(|it| path.starts_with(it))
    }
}

/// Follows whatever looks like a reference to a file. It searches plain text, since another solution may be
/// half written.
#[derive(Default)]
struct Search {
    /// Files, and folders of sources.
    found: BTreeSet<PathBuf>,
}

impl Search {
    fn take(&mut self, file: &Path) {
        let real = file.canonicalize().ok().filter(|it| it.is_file());
        if !real.is_some_and(|real| self.found.insert(real)) {
            return;
        }
        let is_manifest = file.ends_with("Cargo.toml");
        let is_code = file.extension().is_some_and(|it| it == "rs");
        let bytes = (is_manifest || is_code).then(|| std::fs::read(file).unwrap_or_default());
        let (bytes, folder) = (bytes.unwrap_or_default(), file.with_file_name(""));
        let text = String::from_utf8_lossy(&bytes);
        let strings = text.split(['"', '\'']).filter(|it| !it.contains('\n'));
        if is_manifest {
            let folders = ["src", "examples", "tests", "benches"].map(|it| folder.join(it));
            self.found
                .extend(folders.iter().flat_map(|it| it.canonicalize()));
            for name in ["src/lib.rs", "build.rs"].into_iter().chain(strings) {
                self.take(&folder.join(name));
                self.take(&folder.join(name).join("Cargo.toml"));
            }
            return;
        }
        // A module's file lies beside this one, or under the name of a module around it.
        let mut folders = BTreeSet::from([folder, file.with_extension("")]);
        let words = text.split(|c: char| !c.is_alphanumeric() && !"_#".contains(c));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let modules = words.windows(2).filter(|pair| pair[0] == "mod");
        for name in modules.map(|pair| pair[1].trim_start_matches("r#")) {
            for inner in Vec::from_iter(folders.iter().map(|folder| folder.join(name))) {
                self.take(&inner.with_extension("rs"));
                self.take(&inner.join("mod.rs"));
                folders.extend(inner.is_dir().then_some(inner));
            }
        }
        for name in strings {
            folders.iter().for_each(|it| self.take(&it.join(name)));
        }
    }
}
