//! Optimised cargo builds, and what they produce.

use super::{Binary, Project};
use cargo_metadata::camino::Utf8Path;
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, Message, PackageId};
use std::path::PathBuf;

#[derive(Default)]
pub struct Artifacts {
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
    /// What the compiler and cargo said, if the build failed.
    pub errors: String,
}

impl Artifacts {
    pub fn executable(&self, binary: &Binary) -> Option<PathBuf> {
        let mut own = self.artifacts.iter().filter(|artifact| {
            artifact.package_id == binary.package.id && artifact.target.name == binary.name()
        });
        own.find_map(|artifact| artifact.executable.clone())
            .map(PathBuf::from)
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
    pub fn build(&self, binary: &Binary) -> Artifacts {
        let mut command = self.cargo_for("build", binary);
        command.args([
            "--release",
            "--keep-going",
            "--message-format=json",
            "--bin",
            binary.name(),
        ]);
        let mut built = Artifacts::default();
        let output = match command.output() {
            Ok(output) => output,
            Err(error) => {
                return Artifacts {
                    errors: format!("cannot run cargo: {error}"),
                    ..built
                };
            }
        };
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => built.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => built.scripts.push(script),
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    built.errors += said.message.rendered.as_deref().unwrap_or_default();
                }
                _ => {}
            }
        }
        if built.errors.is_empty() {
            built.errors = String::from_utf8_lossy(&output.stderr).into_owned();
        }
        built.errors.truncate(built.errors.trim_end().len());
        built
    }
}
