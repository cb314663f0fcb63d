//! Makes a package for solutions, with its own copy of the library.

use super::{fill_in, manifest};
use crate::files::{self, shown};
use crate::interrupt;
use crate::judges::Judge;
use crate::project::problem::{self, Problem};
use crate::report::note;
use anyhow::{Result, ensure};
use cargo_metadata::Edition;
use include_dir::{Dir, DirEntry};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Value};

/// Cargo needs a package to have a target.
pub const EXAMPLE: &str = "example";

/// The files of the `ojkit` package, as they were when the tool was built.
pub struct Library {
    pub sources: &'static Dir<'static>,
    pub manifest: &'static str,
    pub manual: &'static str,
    pub template: &'static str,
}

struct NewFile {
    path: PathBuf,
    content: Vec<u8>,
}

fn file(path: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> NewFile {
    NewFile {
        path: path.into(),
        content: content.into(),
    }
}

pub fn create(folder: &Path, library: &Library, judge: Option<&Judge>) -> Result<()> {
    ensure!(
        !folder.is_file(),
        "{} is a file, not a folder",
        shown(folder)
    );
    for taken in ["Cargo.toml", "ojkit"].map(|name| folder.join(name)) {
        ensure!(
            taken.symlink_metadata().is_err(),
            "{} exists already, so nothing was changed; give another folder",
            shown(&taken)
        );
    }
    let files = contents(library, judge)?;
    let _whole = interrupt::hold_off();
    for NewFile { path, content } in files {
        let path = folder.join(path);
        if !files::create(&path, &content)? {
            note(format!(
                "{} exists already, and is kept as it is",
                shown(&path)
            ));
        }
    }
    Ok(())
}

fn contents(library: &Library, judge: Option<&Judge>) -> Result<Vec<NewFile>> {
    let original: DocumentMut = library.manifest.parse()?;
    let version_of = |name: &str| original["dependencies"][name].to_string();
    let fill = |template: &str| {
        template
            .replace(
                "{{version}}",
                original["package"]["version"].to_string().trim(),
            )
            .replace("{{itertools}}", version_of("itertools").trim())
            .replace("{{proconio}}", version_of("proconio").trim())
    };
    let edition = judge.map_or(Edition::E2021, |judge| judge.edition_for(Edition::E2021));
    let judge_line = judge.map(|judge| format!("judge = {}\n", Value::from(&judge.name)));
    let own_manifest = fill(include_str!("templates/package.toml.txt"))
        .replace("{{edition}}", edition.as_str())
        .replace("{{judge}}\n", &judge_line.unwrap_or_default());
    let (source, testdata) = (
        format!("bin/{EXAMPLE}.rs"),
        Path::new("testdata").join(EXAMPLE),
    );
    let problem = Problem {
        judge: judge.map(|judge| judge.name.clone()),
        ..Problem::default()
    };
    let mut files = vec![
        file(
            "ojkit/Cargo.toml",
            fill(include_str!("templates/library.toml.txt")),
        ),
        file("ojkit/docs/library.md", library.manual),
        file("template.rs", library.template),
        file(".gitignore", "/target\n"),
        file(&source, fill_in(library.template, EXAMPLE, &problem)),
        file(
            testdata.join(problem::FILE_NAME),
            toml_edit::ser::to_string(&problem)?,
        ),
        file(testdata.join("sample.in"), "3\n5 -1 2\n"),
        file(testdata.join("sample.out"), "-1 2 5\n"),
    ];
    let mut pending: Vec<_> = library.sources.entries().iter().collect();
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(source) => files.push(file(
                Path::new("ojkit/src").join(source.path()),
                source.contents(),
            )),
        }
    }
    files.push(file(
        "Cargo.toml",
        manifest::with_binary(&own_manifest, EXAMPLE, &source)?,
    ));
    Ok(files)
}
