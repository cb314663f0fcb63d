//! The Cargo package that a heuristic contest hands out, with its generator, scorer and tester.

use crate::workspace::state::State;
use crate::workspace::{cargo, output_of};
use anyhow::{Context, Result};
use cargo_metadata::Message;
use ojkit_base::terminal::note;
use ojkit_base::{files, shown};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;
use walkdir::WalkDir;

pub struct Tools(PathBuf);

impl Tools {
    /// The package in `folder`, if it has that binary.
    pub fn with_binary(folder: &Path, name: &str) -> Option<Self> {
        let source = folder.join("src/bin").join(format!("{name}.rs"));
        source.is_file().then(|| Self(folder.into()))
    }

    /// Builds a copy, as cargo refuses a package that was unpacked inside another's workspace.
    pub fn build(&self, state: &State, name: &str) -> Result<PathBuf> {
        let key = crc32fast::hash(self.0.canonicalize()?.as_os_str().as_encoded_bytes());
        let copy = state.folder()?.join("tools").join(format!("{key:08x}"));
        let is_new = !copy.join("target").exists();
        self.copy_to(&copy)?;
        if is_new {
            note(format!("building {} for the first time", shown(&self.0)));
        }
        let mut build = cargo(&copy, "build");
        build.args(["--release", "--message-format=json-render-diagnostics"]);
        build.args(["--target-dir", "target", "--bin", name]);
        let context = || format!("cannot build `{name}` of {}", shown(&self.0));
        let messages = output_of(&mut build).with_context(context)?;
        let executable = Message::parse_stream(messages.as_bytes()).find_map(|it| match it {
            Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
            _ => None,
        });
        Ok(executable.with_context(context)?.into())
    }

    /// Writes only what differs, so that cargo builds only then.
    fn copy_to(&self, copy: &Path) -> Result<()> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() != 1 || entry.file_name() == "src" || entry.path().is_file()
        };
        let entries = WalkDir::new(&self.0).follow_links(true).into_iter();
        for entry in entries.filter_entry(is_wanted) {
            let original = entry?.into_path();
            let name = original.strip_prefix(&self.0)?;
            if original.is_dir() {
                std::fs::create_dir_all(copy.join(name))?;
                continue;
            }
            let mut content = files::read(&original)?;
            if name == Path::new("Cargo.toml") {
                let manifest = String::from_utf8_lossy(&files::clean(&content)).parse();
                let mut manifest: DocumentMut =
                    manifest.with_context(|| format!("in {}", shown(&original)))?;
                manifest.entry("workspace").or_insert(toml_edit::table());
                content = manifest.to_string().into();
            }
            if std::fs::read(copy.join(name)).ok().as_ref() != Some(&content) {
                files::replace(&copy.join(name), &content)?;
            }
        }
        Ok(())
    }
}
