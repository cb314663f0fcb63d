//! `judge listen`

use super::Status;
use crate::import::{Scaffold, companion};
use crate::judges::Judges;
use crate::project::Project;
use crate::{cli, report};
use anyhow::Result;

pub fn run(arguments: &cli::Listen) -> Result<Status> {
    let judges = Judges::load()?;
    // A wrong folder should show now, not when the contest starts.
    Scaffold::new(&Project::here()?, "any")?;
    let (port, problems) = companion::listen(arguments.port)?;
    report::say(format!(
        "listening for Competitive Companion on localhost:{port}; Ctrl-C ends"
    ));
    for posted in problems {
        if let Err(error) = posted.import(&judges) {
            report::error(&error);
        }
    }
    Ok(Status::Passed)
}
