//! `judge add`

use crate::cli;
use ojkit_base::terminal::{END_OF_INPUT, note, stderr_line, stdout_line, warn};
use ojkit_base::{Failure, shown};
use ojkit_problems::Problem;
use ojkit_project::Project;
use ojkit_runner::cases::adding;
use std::io::{self, IsTerminal, Read};

pub fn run(arguments: &cli::Add) -> Result<(), Failure> {
    let project = Project::here()?.select(arguments.package.selection())?;
    let binary = project.solution(&arguments.name)?;
    let folder = binary.testdata();
    // A wrong name must show before the input is typed.
    let wanted = arguments
        .case
        .as_deref()
        .map(|name| name.strip_suffix(".in").unwrap_or(name));
    if let Some(name) = wanted {
        adding::check_name(&folder, name)?;
    }
    if io::stdin().is_terminal() {
        stderr_line(format!(
            "type or paste the input, then press {END_OF_INPUT}"
        ));
    }
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    if input.is_empty() {
        warn("the input is empty");
    }
    let path = adding::add(&folder, wanted, &input)?;
    stdout_line(format!("saved as {}", shown(&path)));
    let problem = Problem::load(&folder).ok().flatten().unwrap_or_default();
    if problem.interactor.is_none() && problem.interactive != Some(true) && problem.score.is_none()
    {
        let name = match arguments.package.package {
            Some(_) => binary.with_package(),
            None => binary.name().into(),
        };
        note(format!(
            "write its answer to {}, or let `judge test {name} --accept` save the output",
            shown(&path.with_extension("out"))
        ));
    }
    Ok(())
}
