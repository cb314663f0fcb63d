//! The Cargo package around the current folder, as cargo describes it.

mod build;
pub mod freshness;
mod names;
pub mod pitfalls;
pub mod problem;
pub mod state;

pub use build::{Artifacts, Profile};
pub use names::Doubt;

use crate::report::alternatives;
use crate::run::platform::run_tool;
use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::{Metadata, Package, Target};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};

pub struct Project {
    folder: PathBuf,
    /// The workspace without its dependencies, which is quick to get.
    workspace: Metadata,
    resolved: OnceLock<Metadata>,
}

#[derive(Clone)]
pub struct Binary {
    pub package: Arc<Package>,
    pub target: Target,
}

impl Binary {
    pub fn name(&self) -> &str {
        &self.target.name
    }

    pub fn folder(&self) -> PathBuf {
        folder_of(&self.package)
    }

    pub fn testdata(&self) -> PathBuf {
        self.folder().join("testdata").join(self.name())
    }
}

pub fn folder_of(package: &Package) -> PathBuf {
    package
        .manifest_path
        .parent()
        .map(PathBuf::from)
        .unwrap_or_default()
}

/// `[package.metadata.ojkit]`, which `judge init` writes.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// Imported problems are named by their id, not by their title.
    pub name_by_id: bool,
    /// For new problems that come without an address.
    pub judge: Option<String>,
}

impl Preferences {
    pub fn of(package: &Package) -> Result<Self> {
        let table = serde_json::from_value::<Option<Self>>(package.metadata["ojkit"].clone());
        Ok(table
            .context("in [package.metadata.ojkit] of Cargo.toml")?
            .unwrap_or_default())
    }
}

impl Project {
    pub fn here() -> Result<Self> {
        Self::around(&std::env::current_dir()?)
    }

    pub fn around(folder: &Path) -> Result<Self> {
        let in_package = folder
            .ancestors()
            .any(|folder| folder.join("Cargo.toml").is_file());
        ensure!(
            in_package,
            "there is no Cargo package in {} or above it",
            folder.display()
        );
        let workspace = metadata(folder, &["--no-deps"])?;
        Ok(Self {
            folder: folder.into(),
            workspace,
            resolved: OnceLock::new(),
        })
    }

    /// The innermost package around the folder. `None` at the root of a workspace without one.
    pub fn package(&self) -> Option<&Package> {
        let around = self
            .workspace
            .packages
            .iter()
            .filter(|package| self.folder.starts_with(folder_of(package)));
        around.max_by_key(|package| package.manifest_path.components().count())
    }

    pub fn binaries(&self) -> Vec<Binary> {
        let packages = self
            .package()
            .map_or(&self.workspace.packages[..], std::slice::from_ref);
        let mut binaries = Vec::new();
        for package in packages.iter().cloned().map(Arc::new) {
            let targets = package.targets.iter().filter(|target| target.is_bin());
            binaries.extend(targets.map(|target| Binary {
                package: package.clone(),
                target: target.clone(),
            }));
        }
        binaries
    }

    /// The binary of exactly this name.
    pub fn binary(&self, name: &str) -> Result<Binary> {
        let binaries = self.binaries();
        let found = binaries
            .iter()
            .find(|binary| binary.name() == name)
            .cloned();
        found.ok_or_else(|| {
            anyhow!(
                "this package has no binary `{name}`; {}",
                alternatives(name, binaries.iter().map(Binary::name))
            )
        })
    }

    pub fn members(&self) -> &[Package] {
        &self.workspace.packages
    }

    pub fn target_folder(&self) -> &Path {
        self.workspace.target_directory.as_std_path()
    }

    pub fn resolved_metadata(&self) -> Result<&Metadata> {
        if let Some(known) = self.resolved.get() {
            return Ok(known);
        }
        // Offline, the crates of other platforms may be missing.
        let resolved = metadata(&self.folder, &[]).or_else(|error| {
            metadata(&self.folder, &["--filter-platform=host-tuple"]).map_err(|_| error)
        })?;
        Ok(self.resolved.get_or_init(|| resolved))
    }

    /// A cargo command for the package of `binary`, with the features that it requires.
    pub fn cargo_for(&self, subcommand: &str, binary: &Binary) -> Command {
        let mut command = cargo(&self.folder, subcommand);
        command.arg("--package").arg(&binary.package.id.repr);
        command.args(
            binary
                .target
                .required_features
                .iter()
                .map(|feature| format!("--features={feature}")),
        );
        command
    }
}

fn cargo(folder: &Path, subcommand: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder).args([subcommand, "--quiet"]);
    command
}

fn metadata(folder: &Path, flags: &[&str]) -> Result<Metadata> {
    let json = output_of(
        cargo(folder, "metadata")
            .arg("--format-version=1")
            .args(flags),
    )?;
    serde_json::from_str(&json).context("cannot understand `cargo metadata`")
}

pub fn output_of(cargo: &mut Command) -> Result<String> {
    let output = run_tool(cargo).context("cannot run cargo")?;
    ensure!(
        output.status.success(),
        "cargo failed:\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(String::from_utf8(output.stdout)?)
}
