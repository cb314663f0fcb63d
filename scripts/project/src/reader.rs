//! Compiles a reader against the library that the tool carries. That happens in the user's cache, so
//! their package needs no ojkit, and stays as it is.

use crate::library::LIBRARY;
use crate::workspace::{cargo, output_of};
use anyhow::{Context, Result};
use cargo_metadata::Message;
use ojkit_base::platform::run_tool;
use ojkit_base::terminal::note;
use ojkit_base::{config, files, hash, scratch};
use std::cmp::Reverse;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;

const MAIN: &str = include_str!("templates/reader_main.rs.txt");
const MOST_PROGRAMS: usize = 100;
/// Each version of the tool has its own.
const MOST_LIBRARIES: usize = 3;

fn key(content: impl Hash) -> String {
    format!("{:016x}", hash(content))
}

/// The program of these statements, or rustc's errors, which call their file `reader.rs`.
pub fn build(statements: &str) -> Result<Result<PathBuf, String>> {
    let library = LIBRARY.files();
    let cache = config::cache().context("there is no folder for a cache: set XDG_CACHE_HOME")?;
    let home = cache.join("readers").join(key((&library, MAIN)));
    let programs = home.join("programs");
    let program = programs.join(key(statements) + std::env::consts::EXE_SUFFIX);
    if program.exists() {
        return Ok(Ok(program));
    }
    let package = home.join("ojkit");
    if !package.join("Cargo.lock").exists() {
        note("building the library for readers, once");
        for (path, text) in &library {
            let workspace = if path.ends_with("Cargo.toml") {
                "\n[workspace]\n"
            } else {
                ""
            };
            files::create(&home.join(path), format!("{text}{workspace}").as_bytes())?;
        }
        forget_the_oldest(&cache.join("readers"), MOST_LIBRARIES)?;
    }
    let folder = scratch::folder()?;
    fs::write(folder.path().join("main.rs"), MAIN)?;
    fs::write(
        folder.path().join("reader.rs"),
        format!("{{{statements}\n;Ok(())}}"),
    )?;
    // From the library's folder, so that the same toolchain applies.
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(&package).args(crates_of(&package)?);
    rustc.args([
        "--edition=2021",
        "-Copt-level=1",
        "-Cdebug-assertions=off",
        "-Coverflow-checks=on",
        "-Cstrip=symbols",
    ]);
    rustc.arg(format!("--remap-path-prefix={}=", folder.path().display()));
    let built = folder.path().join("reader.exe");
    let output = run_tool(
        rustc
            .arg(folder.path().join("main.rs"))
            .arg("-o")
            .arg(&built),
    )
    .context("cannot run rustc")?;
    if !output.status.success() {
        return Ok(Err(String::from_utf8_lossy(&output.stderr)
            .trim_end()
            .into()));
    }
    // Whole or not at all, as another `judge` may want it meanwhile.
    fs::create_dir_all(&programs)?;
    let draft = program.with_extension(std::process::id().to_string());
    fs::copy(built, &draft)?;
    fs::rename(draft, &program)?;
    forget_the_oldest(&programs, MOST_PROGRAMS)?;
    Ok(Ok(program))
}

/// Builds the library if need be, and returns the flags with which rustc finds it.
fn crates_of(package: &Path) -> Result<Vec<String>> {
    let build = |flags: &[&str]| {
        let mut build = cargo(package, "build");
        build.args([
            "--release",
            "--features=draw",
            "--message-format=json-render-diagnostics",
        ]);
        // Whatever the user has set for their own builds.
        build.arg("--config=profile.release.opt-level=2");
        output_of(build.args(["--target-dir", "target"]).args(flags))
    };
    // During a contest, the crates that are here already will do.
    let messages = build(&["--offline"]).or_else(|_| build(&[]));
    let messages = messages.context("cannot build the library for readers")?;
    let mut flags = Vec::new();
    for message in Message::parse_stream(messages.as_bytes()).flatten() {
        if let Message::CompilerArtifact(it) = message
            && let Some(file) = it
                .filenames
                .iter()
                .find(|it| it.extension() == Some("rlib"))
        {
            flags.push(format!("--extern={}={file}", it.target.name));
            flags.push(format!("-Ldependency={}", file.with_file_name("")));
        }
    }
    Ok(flags)
}

fn forget_the_oldest(folder: &Path, kept: usize) -> Result<()> {
    let mut all = Vec::from_iter(folder.read_dir()?.flatten());
    all.sort_by_cached_key(|it| Reverse(it.metadata().and_then(|it| it.modified()).ok()));
    for old in all.iter().skip(kept) {
        // It may be running, or gone.
        let _ = fs::remove_file(old.path()).or_else(|_| fs::remove_dir_all(old.path()));
    }
    Ok(())
}
