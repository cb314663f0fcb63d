//! Completion in shells. Their script calls the tool at each Tab, which knows the names of today.

use super::Cli;
use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::env::Shells;
use clap_complete::{CompleteEnv, CompletionCandidate, Shell};
use ojkit_problems::Judges;
use ojkit_project::Project;

const VARIABLE: &str = "OJKIT_COMPLETE";

/// If a script is calling, answers it and exits.
pub fn answer_a_shell() {
    CompleteEnv::with_factory(Cli::command)
        .var(VARIABLE)
        .complete();
}

pub fn script(shell: Shell) -> Result<Vec<u8>> {
    let (shells, mut script) = (Shells::builtins(), Vec::new());
    let completer = shells.completer(&shell.to_string());
    let completer = completer.with_context(|| format!("there is no script for {shell}"))?;
    completer.write_registration(VARIABLE, "judge", "judge", "judge", &mut script)?;
    Ok(script)
}

pub fn solutions() -> Vec<CompletionCandidate> {
    let binaries = Project::here().map(|project| project.binaries());
    binaries
        .iter()
        .flatten()
        .map(|binary| binary.name().into())
        .collect()
}

pub fn judges() -> Vec<CompletionCandidate> {
    let judges = Judges::load();
    judges
        .iter()
        .flat_map(Judges::all)
        .map(|judge| judge.name.as_str().into())
        .collect()
}
