//! Cargo builds, and what they produce.

use super::freshness::{self, Ledger, Output};
use super::{Binary, Project};
use crate::run::platform::run_tool;
use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, Message, PackageId};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    /// With overflow checks, debug assertions and line numbers. It is optimised all the same, so
    /// that it gets through large cases.
    Checked,
}

impl Profile {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Release => &["--release"],
            Self::Checked => &[
                "--profile=judge-debug",
                "--config=profile.judge-debug.inherits='release'",
                "--config=profile.judge-debug.overflow-checks=true",
                "--config=profile.judge-debug.debug-assertions=true",
                "--config=profile.judge-debug.debug='line-tables-only'",
                "--config=profile.judge-debug.strip=false",
                "--config=profile.judge-debug.lto=false",
                "--config=profile.judge-debug.panic='unwind'",
            ],
        }
    }
}

#[derive(Default)]
pub struct Artifacts {
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
    /// What the compiler and cargo said, if the build failed.
    pub errors: String,
    /// About the binary itself, not about its libraries.
    pub warnings: String,
    /// The local files that went into it, if it was built.
    pub sources: Vec<PathBuf>,
}

impl Artifacts {
    pub fn executable(&self, binary: &Binary) -> Option<PathBuf> {
        let mut own = self.artifacts.iter().filter(|artifact| {
            artifact.package_id == binary.package.id && artifact.target.name == binary.name()
        });
        own.find_map(|artifact| artifact.executable.clone())
            .map(PathBuf::from)
    }

    fn local_outputs(&self) -> Vec<Output> {
        let is_local = |artifact: &&Artifact| artifact.package_id.repr.contains("path+file:");
        let output = |artifact: &Artifact| {
            Some(Output {
                file: artifact.filenames.first()?.into(),
                root: artifact.target.src_path.clone().into(),
                was_reused: artifact.fresh,
            })
        };
        self.artifacts
            .iter()
            .filter(is_local)
            .filter_map(output)
            .collect()
    }

    pub fn script_of(&self, package: &PackageId) -> Option<&BuildScript> {
        self.scripts
            .iter()
            .find(|script| script.package_id == *package)
    }

    pub fn library_of(&self, package: &PackageId) -> Option<&Utf8Path> {
        let own = self.artifacts.iter().filter(|artifact| {
            artifact.package_id == *package && !artifact.target.is_custom_build()
        });
        // A second, unoptimised build of the crate may exist for build scripts.
        let library = own.max_by_key(|artifact| artifact.profile.opt_level != "0")?;
        library
            .filenames
            .iter()
            .find(|file| file.extension() != Some("rmeta"))
            .map(|file| file.as_path())
    }
}

impl Project {
    /// Builds one binary. A failure leaves it without an executable, and its errors in the result.
    pub fn build(&self, binary: &Binary, profile: Profile) -> Artifacts {
        self.build_from_current_sources(binary, profile)
            .unwrap_or_else(|error| Artifacts {
                errors: format!("{error:#}"),
                ..Artifacts::default()
            })
    }

    fn build_from_current_sources(&self, binary: &Binary, profile: Profile) -> Result<Artifacts> {
        let ledger_file = self.target_folder().join("judge").join("builds.json");
        let mut ledger = Ledger::open(&ledger_file);
        ledger.redate_replaced()?;
        let mut built = self.run_cargo_build(binary, profile)?;
        let (outputs, workspace) = (
            built.local_outputs(),
            self.workspace.workspace_root.as_std_path(),
        );
        let mut is_stale = freshness::redate_moved(&built.sources, &outputs)?;
        if !self.target_folder().starts_with(workspace) || self.target_folder().is_symlink() {
            is_stale |= ledger.redate_foreign(&outputs, workspace)?;
        }
        if is_stale {
            built = self.run_cargo_build(binary, profile)?;
        }
        ledger.save_with(&built.sources, &built.local_outputs(), &ledger_file);
        Ok(built)
    }

    fn run_cargo_build(&self, binary: &Binary, profile: Profile) -> Result<Artifacts> {
        let mut command = self.cargo_for("build", binary);
        command.args(profile.flags());
        let kind = if binary.target.is_example() {
            "--example"
        } else {
            "--bin"
        };
        command.args(["--keep-going", "--message-format=json", kind, binary.name()]);
        let output = run_tool(&mut command).context("cannot run cargo")?;
        let mut built = Artifacts::default();
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => built.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => built.scripts.push(script),
                Message::CompilerMessage(said) => {
                    let text = said.message.rendered.as_deref().unwrap_or_default();
                    let is_own = said.target.is_bin() || said.target.is_example();
                    match said.message.level {
                        DiagnosticLevel::Error => built.errors += text,
                        DiagnosticLevel::Warning if is_own => built.warnings += text,
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        if built.errors.is_empty() {
            built.errors = String::from_utf8_lossy(&output.stderr).into_owned();
        }
        built.errors.truncate(built.errors.trim_end().len());
        built.sources = built
            .executable(binary)
            .map(|path| freshness::sources_of(&path))
            .unwrap_or_default();
        Ok(built)
    }
}
