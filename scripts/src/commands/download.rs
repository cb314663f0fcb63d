//! `judge download`

use crate::cli;
use anyhow::anyhow;
use ojkit_base::Failure;
use ojkit_problems::Judges;
use ojkit_project::import::{import, import_as};
use ojkit_project::{Project, Scaffold};
use ojkit_sites::download::{self, Download};

pub fn run(arguments: &cli::Download) -> Result<(), Failure> {
    let (judges, project) = (Judges::load()?, Project::here()?);
    // A wrong folder or name should show before the judge is asked.
    let scaffold = Scaffold::new(&project, arguments.name.as_deref().unwrap_or("any"))?;
    let download = Download::of(&judges, &arguments.url)?;
    if arguments.name.is_some() && download.is_contest() {
        return Err(anyhow!("NAME is for one problem, and this is a whole contest").into());
    }
    let mut result = Ok(());
    for incoming in download.problems()? {
        if incoming.samples.is_empty() {
            download::refusal(&incoming.problem, "none were found").report();
            result = Err(Failure::Shown);
        } else if arguments.name.is_some() {
            import_as(&incoming, &scaffold)?;
        } else {
            import(&incoming)?;
        }
    }
    result
}
