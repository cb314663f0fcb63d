//! `judge download`

use super::Status;
use crate::download::{self, Download};
use crate::import::Scaffold;
use crate::judges::Judges;
use crate::project::Project;
use crate::{cli, report};
use anyhow::{Result, ensure};

pub fn run(arguments: &cli::Download) -> Result<Status> {
    let (judges, project) = (Judges::load()?, Project::here()?);
    // A wrong folder or name should show before the judge is asked.
    let scaffold = Scaffold::new(&project, arguments.name.as_deref().unwrap_or("any"))?;
    let download = Download::of(&judges, &arguments.url)?;
    ensure!(
        arguments.name.is_none() || !download.is_contest(),
        "NAME is for one problem, and this is a whole contest"
    );
    let mut status = Status::Passed;
    for incoming in download.problems()? {
        if incoming.samples.is_empty() {
            report::error(&download::refusal(&incoming.problem, "none were found").into());
            status = Status::Failed;
        } else if arguments.name.is_some() {
            incoming.import_as(&scaffold)?;
        } else {
            incoming.import()?;
        }
    }
    Ok(status)
}
