//! `judge listen`

use crate::cli;
use ojkit_base::{Failure, terminal};
use ojkit_problems::Judges;
use ojkit_project::import::import;
use ojkit_project::{Project, Scaffold};
use ojkit_sites::companion;

pub fn run(arguments: &cli::Listen) -> Result<(), Failure> {
    let judges = Judges::load()?;
    // A wrong folder should show now, not when the contest starts.
    Scaffold::new(&Project::here()?, "any")?;
    let (port, problems) = companion::listen(arguments.port)?;
    terminal::stderr_line(format!(
        "listening for Competitive Companion on localhost:{port}; Ctrl-C ends"
    ));
    for posted in problems {
        if let Err(error) = import(&posted.incoming(&judges)) {
            terminal::error(error);
        } else if posted.uses_named_files() {
            terminal::warn(
                "on the judge this problem uses named files; set `input_file` and `output_file` in its problem.toml",
            );
        }
    }
    Ok(())
}
