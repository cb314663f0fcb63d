//! Finds the cases in a folder, and below it.

pub mod adding;
mod folder;
mod names;

pub use folder::{Answer, Case, Contents, Folder, files_in};

use anyhow::{Error, Result, anyhow, bail};
use ojkit_base::terminal::warn;
use ojkit_base::{alternatives, shown};
use ojkit_problems::Problem;
use std::path::Path;

const MOST_NAMED: usize = 10;

/// The cases in `folder`, with a warning of any file that is left out. A missing folder has none.
pub fn find(folder: &Path, contents: Contents) -> Result<Vec<Case>> {
    let Folder {
        cases,
        left_over,
        unread_settings,
    } = Folder::holding(folder, contents)?;
    for path in unread_settings.iter().take(MOST_NAMED) {
        warn(format!(
            "{} is not read: the settings are those in {}",
            shown(path),
            shown(&Problem::file_in(folder))
        ));
    }
    for path in left_over.iter().take(MOST_NAMED) {
        warn(format!(
            "{} looks like a part of a case, but is not run",
            shown(path)
        ));
    }
    if left_over.len() > MOST_NAMED {
        warn(format!("so do {} more files", left_over.len() - MOST_NAMED));
    }
    Ok(cases)
}

/// The cases called `name`; or else those with that name in a subfolder, or with that input file.
pub fn named<'a>(cases: &'a [Case], name: &str) -> Vec<&'a Case> {
    let exact: Vec<_> = cases.iter().filter(|case| case.name == name).collect();
    if !exact.is_empty() {
        return exact;
    }
    let fits = |case: &&Case| Path::new(&case.name).ends_with(name) || case.input.ends_with(name);
    cases
        .iter()
        .filter(|case| !name.is_empty() && fits(case))
        .collect()
}

/// The one case that `name` stands for.
pub fn one(all: &[Case], name: &str) -> Result<Case> {
    match named(all, name)[..] {
        [case] => Ok(case.clone()),
        [] => Err(unknown(name, all)),
        ref several => {
            let names: Vec<_> = several.iter().map(|case| case.name.as_str()).collect();
            bail!("`{name}` could be any of the cases {}", names.join(", "))
        }
    }
}

/// The error for a name that fits none of these cases.
pub fn unknown<'a>(name: &str, cases: impl IntoIterator<Item = &'a Case>) -> Error {
    let names = cases.into_iter().map(|case| case.name.as_str());
    anyhow!("there is no case `{name}`; {}", alternatives(name, names))
}
