//! `judge new`

use super::Status;
use crate::cli;
use crate::import::Scaffold;
use crate::judges::Judges;
use crate::project::Project;
use crate::project::problem::Problem;
use anyhow::Result;

pub fn run(arguments: &cli::New) -> Result<Status> {
    let problem = match &arguments.url {
        Some(url) => Judges::load()?.problem_at(url),
        None => Problem::default(),
    };
    Scaffold::new(&Project::here()?, &arguments.name)?.create(&problem)?;
    Ok(Status::Passed)
}
