//! `judge new`

use crate::cli;
use ojkit_base::Failure;
use ojkit_problems::{Judges, Problem};
use ojkit_project::{Project, Scaffold};

pub fn run(arguments: &cli::New) -> Result<(), Failure> {
    let problem = match &arguments.url {
        Some(url) => Judges::load()?.problem_at(url),
        None => Problem::default(),
    };
    Scaffold::new(&Project::here()?, &arguments.name)?.create(&problem, None)?;
    Ok(())
}
