//! Makes a package for solutions, with its own copy of the library.

use crate::library::Library;
use crate::manifest;
use crate::scaffold::fill_in;
use anyhow::{Result, ensure};
use cargo_metadata::Edition;
use ojkit_base::terminal::note;
use ojkit_base::{files, interrupt, shown};
use ojkit_problems::{Judge, Problem};
use std::path::{Path, PathBuf};
use toml_edit::Value;

/// Cargo needs a package to have a target.
pub const EXAMPLE: &str = "example";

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
            "{} exists already, so nothing was changed; give another folder, or `--update` its library",
            shown(&taken)
        );
    }
    let files = contents(library, judge)?;
    let _whole = interrupt::hold_off();
    let mut batch = files::Batch::default();
    for NewFile { path, content } in files {
        let path = folder.join(path);
        if !batch.create(&path, &content)? {
            note(format!(
                "{} exists already, and is kept as it is",
                shown(&path)
            ));
        }
    }
    batch.keep();
    Ok(())
}

fn contents(library: &Library, judge: Option<&Judge>) -> Result<Vec<NewFile>> {
    let edition = judge.map_or(Edition::E2021, |judge| judge.edition_for(Edition::E2021));
    let judge_line = judge.map(|judge| format!("judge = {}\n", Value::from(&judge.name)));
    let own_manifest = include_str!("templates/package.toml.txt")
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
        file(".gitignore", "/target\n"),
        file(&source, fill_in(library.template, EXAMPLE, &problem, None)),
        file(
            Problem::file_in(&testdata),
            toml_edit::ser::to_string(&problem)?,
        ),
        file(testdata.join("sample.in"), "3\n5 -1 2\n"),
        file(testdata.join("sample.out"), "-1 2 5\n"),
    ];
    files.extend(
        library
            .files()
            .into_iter()
            .map(|(path, text)| file(path, text)),
    );
    files.push(file(
        "Cargo.toml",
        manifest::with_binary(own_manifest.as_bytes(), EXAMPLE, &source)?,
    ));
    Ok(files)
}
