//! `judge init`

use crate::cli;
use ojkit_base::Failure;
use ojkit_base::terminal::stdout_line;
use ojkit_problems::Judge;
use ojkit_project::LIBRARY;
use ojkit_project::init::{self, EXAMPLE};

pub fn run(arguments: &cli::Init) -> Result<(), Failure> {
    if arguments.update {
        return Ok(LIBRARY.update(&arguments.folder)?);
    }
    let judge = arguments.judge.as_deref().map(Judge::named).transpose()?;
    init::create(&arguments.folder, &LIBRARY, judge.as_ref())?;
    stdout_line(format!(
        "created a package in {}. There:\n  \
         judge test {EXAMPLE}    builds bin/{EXAMPLE}.rs, so that later builds are quick\n  \
         judge listen          imports problems from Competitive Companion\n  \
         judge new NAME        starts one by hand",
        std::path::absolute(&arguments.folder)?.display()
    ));
    Ok(())
}
