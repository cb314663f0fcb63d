//! `judge add`

use super::Status;
use crate::cli;
use crate::files::{self, shown};
use crate::project::Project;
use crate::project::problem::Problem;
use crate::report::{END_OF_INPUT, note, say, show, warn};
use crate::run::cases::{self, Folder};
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal, Read};

pub fn run(arguments: &cli::Add) -> Result<Status> {
    let project = Project::here()?.select(arguments.package.selection())?;
    let binary = project.solution(&arguments.name)?;
    let folder = binary.testdata();
    // A wrong name must show before the input is typed.
    let wanted = arguments
        .case
        .as_deref()
        .map(|name| name.strip_suffix(".in").unwrap_or(name));
    if let Some(name) = wanted {
        let is_plain = name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-.".contains(c));
        ensure!(
            is_plain && name.starts_with(char::is_alphanumeric) && name.len() <= 100,
            "{name:?} cannot name a case: use up to 100 letters, digits, `_`, `-` and `.`"
        );
        ensure!(
            !files::is_device(name),
            "Windows allows no file called `{name}`"
        );
        let is_taken = Folder::read(&folder)?
            .cases
            .iter()
            .any(|case| case.name.eq_ignore_ascii_case(name));
        ensure!(!is_taken, "{} has a case `{name}` already", binary.name());
    }
    if io::stdin().is_terminal() {
        say(format!(
            "type or paste the input, then press {END_OF_INPUT}"
        ));
    }
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    if input.is_empty() {
        warn("the input is empty");
    }
    let mut path = wanted.map_or_else(
        || cases::unused_input(&folder, "custom"),
        |name| folder.join(format!("{name}.in")),
    );
    while !files::create(&path, &input)? {
        path = cases::unused_input(&folder, wanted.unwrap_or("custom"));
    }
    show(format!("saved as {}", shown(&path)));
    let problem = Problem::load(&folder).ok().flatten().unwrap_or_default();
    if problem.interactor.is_none() && problem.interactive != Some(true) {
        let name = match arguments.package.package {
            Some(_) => binary.with_package(),
            None => binary.name().into(),
        };
        note(format!(
            "write its answer to {}, or let `judge test {name} --accept` save the output",
            shown(&path.with_extension("out"))
        ));
    }
    Ok(Status::Passed)
}
