//! Runs rustc on a bundle as the judge would.

use super::Request;
use super::load::graph::{Graph, Role};
use crate::project::Artifacts;
use crate::run::platform::run_tool;
use crate::scratch;
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Compiler {
    pub edition: Edition,
    program: OsString,
    /// Where to run it, so that the package's `rust-toolchain.toml` applies.
    folder: PathBuf,
    /// Supplies the crates that the judge provides.
    crate_flags: Vec<String>,
}

const MAX_ERROR_LINES: usize = 30;

impl Compiler {
    pub(super) fn new<'a>(
        request: &Request,
        graph: &Graph,
        edition: Edition,
        artifacts: &dyn Fn() -> &'a Artifacts,
    ) -> Self {
        let mut crate_flags = Vec::new();
        let needs_them = request.executable.is_some()
            || graph
                .ids()
                .any(|id| graph[id].is_authors() && graph[id].edition() < edition);
        for krate in graph
            .ids()
            .map(|id| &graph[id])
            .filter(|krate| needs_them && krate.role == Role::Provided)
        {
            if request.judge.provides(&krate.package, &krate.features)
                && let Some(library) = artifacts().library_of(&krate.package.id)
            {
                crate_flags.push(format!("--extern={}={library}", krate.name()));
                crate_flags.extend(
                    library
                        .parent()
                        .map(|folder| format!("-Ldependency={folder}")),
                );
            }
        }
        // Libraries that cargo has built fit cargo's own compiler only.
        let configured = request
            .judge
            .compiler
            .clone()
            .filter(|_| crate_flags.is_empty());
        let program = configured
            .map(PathBuf::into_os_string)
            .or_else(|| std::env::var_os("RUSTC"));
        Self {
            edition,
            program: program.unwrap_or("rustc".into()),
            folder: request.binary.folder(),
            crate_flags,
        }
    }

    /// Such as "edition 2021 with rustc 1.75.0".
    pub fn describe(&self) -> String {
        let output = run_tool(
            Command::new(&self.program)
                .arg("--version")
                .current_dir(&self.folder),
        );
        let version = output
            .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
            .unwrap_or_default();
        format!(
            "edition {} with rustc {}",
            self.edition,
            version.split(' ').nth(1).unwrap_or("?")
        )
    }

    pub fn run(
        &self,
        source: &str,
        edition: Edition,
        configure: impl FnOnce(&mut Command),
    ) -> Result<Output> {
        let folder = scratch::folder()?;
        let file = folder.path().join("main.rs");
        std::fs::write(&file, source)?;
        let mut command = Command::new(&self.program);
        command
            .current_dir(&self.folder)
            .arg(file)
            .arg(format!("--edition={edition}"))
            .args(&self.crate_flags);
        command
            .arg("--remap-path-prefix")
            .arg(format!("{}=bundle", folder.path().display()));
        configure(&mut command);
        run_tool(&mut command).with_context(|| format!("cannot run {}", self.program.display()))
    }

    /// Returns the errors, if there are any.
    pub fn compile(&self, source: &str, executable: &Path) -> Result<Option<String>> {
        let output = self.run(source, self.edition, |command| {
            // The long format would quote whole minified lines.
            command
                .args(["-O", "-Awarnings", "--error-format=short", "-o"])
                .arg(executable);
        })?;
        let errors = String::from_utf8_lossy(&output.stderr);
        Ok((!output.status.success()).then(|| {
            errors
                .lines()
                .take(MAX_ERROR_LINES)
                .collect::<Vec<_>>()
                .join("\n")
        }))
    }
}
