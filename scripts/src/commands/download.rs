//! `judge download`

use crate::cli;
use anyhow::anyhow;
use ojkit_base::terminal::{note, stdout_line, warn};
use ojkit_base::{Failure, shown};
use ojkit_problems::{Incoming, Judges};
use ojkit_project::import::{import, import_as};
use ojkit_project::{Project, Scaffold};
use ojkit_runner::cases::Folder;
use ojkit_sites::download::{Download, Wanted};
use ojkit_sites::pages::Task;

pub fn run(arguments: &cli::Download) -> Result<(), Failure> {
    let (judges, project) = (Judges::load()?, Project::here()?);
    // A wrong folder or name should show before the judge is asked.
    let scaffold = Scaffold::new(&project, arguments.name.as_deref().unwrap_or("any"))?;
    let store = |incoming: &Incoming| {
        match arguments.name {
            Some(_) => import_as(incoming, &scaffold, &judges)?,
            None => import(incoming, &judges)?,
        }
        if incoming.samples.is_empty() && incoming.problem.interactive.is_none() && !arguments.all {
            warn("its page has no samples that can be read; `judge listen` may find some");
        }
        anyhow::Ok(())
    };
    if let Some(file) = &arguments.page {
        let problem = judges.problem_at(arguments.url.trim());
        if problem.id.is_none() {
            return Err(anyhow!(
                "`{}` is not the address of a problem, with its https://",
                arguments.url
            )
            .into());
        }
        return Ok(store(&Task::saved_in(file)?.with(problem))?);
    }
    let wanted = if arguments.all {
        Wanted::All
    } else {
        Wanted::Samples
    };
    let mut download = Download::of(&judges, &arguments.url, wanted)?;
    if arguments.name.is_some() && download.is_contest() {
        return Err(anyhow!("NAME is for one problem, and this is a whole contest").into());
    }
    download.identify()?;
    if arguments.all {
        let folder = download.full_set()?;
        let mut problems = download.problems().unwrap_or_else(|_| {
            note("the samples could not be fetched");
            vec![download.without_samples()]
        });
        for incoming in &mut problems {
            incoming.problem.whole_set = Some(true);
            store(incoming)?;
        }
        let count = Folder::read(&folder)?.cases.len();
        stdout_line(format!(
            "all {count} case(s) are in {}, and `judge test` runs them too",
            shown(&folder)
        ));
        return Ok(());
    }
    Ok(download.problems()?.iter().try_for_each(store)?)
}
