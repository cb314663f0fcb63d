//! `judge listen`

use crate::cli;
use ojkit_base::{Failure, terminal};
use ojkit_problems::Judges;
use ojkit_project::import::import;
use ojkit_project::{Project, Scaffold};
use ojkit_sites::listener::{USERSCRIPT_PATH, listen};

pub fn run(arguments: &cli::Listen) -> Result<(), Failure> {
    let judges = Judges::load()?;
    // A wrong folder should show now, not when the contest starts.
    Scaffold::new(&Project::here()?, "any")?;
    let (port, problems) = listen(arguments.port, judges.clone())?;
    terminal::stderr_line(format!(
        "listening for Competitive Companion on localhost:{port}; Ctrl-C ends\n\
         for reads and constraints from the statement, install the userscript at http://127.0.0.1:{port}{USERSCRIPT_PATH}"
    ));
    for incoming in problems {
        let problem = &incoming.problem;
        if let Err(error) = import(&incoming, &judges) {
            terminal::error(error);
        } else if problem.input_file.is_some() || problem.output_file.is_some() {
            terminal::note(
                "it uses the files that its problem.toml names; `ojkit::redirect` opens them",
            );
        }
    }
    Ok(())
}
