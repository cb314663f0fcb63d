//! `judge init`

use super::Status;
use crate::cli;
use crate::import::package::{self, EXAMPLE, Library};
use crate::judges::Judge;
use crate::report::show;
use anyhow::Result;

pub fn run(arguments: &cli::Init, library: &Library) -> Result<Status> {
    let judge = arguments.judge.as_deref().map(Judge::named).transpose()?;
    package::create(&arguments.folder, library, judge.as_ref())?;
    show(format!(
        "created a package in {}. There:\n  \
         judge test {EXAMPLE}    builds bin/{EXAMPLE}.rs, so that later builds are quick\n  \
         judge listen          imports problems from Competitive Companion\n  \
         judge new NAME        starts one by hand",
        std::path::absolute(&arguments.folder)?.display()
    ));
    Ok(Status::Passed)
}
