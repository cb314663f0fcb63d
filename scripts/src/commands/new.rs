//! `judge new`

use crate::cli;
use ojkit_base::failure::Failure;
use ojkit_problems::judges::Judges;
use ojkit_problems::problem::Problem;
use ojkit_project::scaffold::Scaffold;
use ojkit_project::workspace::Project;

pub fn run(arguments: &cli::New) -> Result<(), Failure> {
    let problem = match &arguments.url {
        Some(url) => Judges::load()?.problem_at(url),
        None => Problem::default(),
    };
    Scaffold::new(&Project::here()?, &arguments.name)?.create(&problem)?;
    Ok(())
}
