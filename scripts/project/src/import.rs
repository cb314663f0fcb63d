//! Turns a problem from the browser extension, or from a judge, into a solution with samples.

use crate::scaffold::{Scaffold, package_of};
use crate::workspace::state::State;
use crate::workspace::{Preferences, Project};
use anyhow::{Result, bail, ensure};
use ojkit_base::terminal::{stdout_line, warn};
use ojkit_base::{files, printable, shown};
use ojkit_problems::{Incoming, Problem};
use std::path::Path;

const MAX_NAME: usize = 48;

/// Names the solution after the problem.
pub fn import(incoming: &Incoming) -> Result<()> {
    let problem = &incoming.problem;
    // Asked anew each time, since the problem before has changed the manifest.
    let project = Project::here()?;
    let package = package_of(&project)?;
    let id = problem.id.as_deref().unwrap_or_default();
    let title = problem.title.as_deref().unwrap_or_default();
    let full_id = match &problem.contest {
        Some(contest) if problem.has_index_as_id() => format!("{contest}_{id}"),
        _ => id.into(),
    };
    let choices = match Preferences::of(package)?.name_by_id {
        true => [&full_id, title, "problem"],
        false => [title, id, "problem"],
    };
    let stem = choices.map(slug).into_iter().find(|slug| !slug.is_empty());
    let stem = stem.unwrap_or_default();
    for name in std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")))
    {
        let scaffold = Scaffold::new(&project, &name)?;
        let stored = Problem::load(&scaffold.testdata()).ok().flatten();
        let is_same = stored.is_some_and(|stored| is_same_problem(&stored, problem));
        match scaffold.obstacle() {
            None if is_same || !scaffold.testdata().exists() => scaffold.create(problem)?,
            Some(_) if is_same => keep(incoming, &scaffold)?,
            _ => continue,
        }
        return add_samples(incoming, &scaffold);
    }
    unreachable!("numbers never run out")
}

/// The solution may exist, unless it is for another problem.
pub fn import_as(incoming: &Incoming, scaffold: &Scaffold) -> Result<()> {
    let stored = Problem::load(&scaffold.testdata())?.unwrap_or_default();
    let is_free = stored.id.is_none() && stored.url.is_none();
    ensure!(
        is_free || is_same_problem(&stored, &incoming.problem),
        "{} is for another problem: choose another name",
        scaffold.name
    );
    match scaffold.obstacle() {
        None => scaffold.create(&incoming.problem)?,
        Some(_) if scaffold.exists() => keep(incoming, scaffold)?,
        Some(obstacle) => bail!("{obstacle}"),
    }
    incoming.problem.add_to(&scaffold.testdata())?;
    add_samples(incoming, scaffold)
}

fn keep(incoming: &Incoming, scaffold: &Scaffold) -> Result<()> {
    stdout_line(format!("{} exists already, and is kept", scaffold.name));
    State::of(scaffold.package).note_import(&incoming.problem)
}

fn add_samples(incoming: &Incoming, scaffold: &Scaffold) -> Result<()> {
    for (number, sample) in (1..).zip(&incoming.samples) {
        let input = scaffold.testdata().join(format!("sample-{number}.in"));
        // An answer must not land beside an input that the user has changed.
        let answer = input.with_extension("out");
        if store(&input, &sample.input)? {
            store(&answer, &sample.output)?;
        } else {
            set_aside(&answer, &sample.output)?;
        }
    }
    let title = incoming
        .problem
        .title
        .as_ref()
        .or(incoming.problem.id.as_ref());
    stdout_line(format!(
        "{}: {} sample(s) of \"{}\"",
        scaffold.name,
        incoming.samples.len(),
        printable(title.map_or(&[], |title| title.as_bytes()))
    ));
    Ok(())
}

/// One problem may have several addresses.
fn is_same_problem(a: &Problem, b: &Problem) -> bool {
    let has_same_id = a.judge.is_some()
        && a.id.is_some()
        && (&a.judge, &a.contest, &a.id) == (&b.judge, &b.contest, &b.id);
    let has_address = b.url.as_ref().is_some_and(|url| !url.is_empty());
    has_same_id || (a.url == b.url && (has_address || a.title == b.title))
}

/// Writes a sample's file, and says whether it now holds `text`. Either side of a difference may be
/// the correction, so both are kept.
fn store(path: &Path, text: &[u8]) -> Result<bool> {
    let is_stored = files::create(path, text)? || files::read_clean(path)? == *files::clean(text);
    if !is_stored {
        set_aside(path, text)?;
    }
    Ok(is_stored)
}

fn set_aside(path: &Path, text: &[u8]) -> Result<()> {
    let mut aside = path.as_os_str().to_owned();
    aside.push(".new");
    files::replace(aside.as_ref(), text)?;
    warn(format!(
        "the judge's sample differs from {0}, which is kept; to take the new one, rename {0}.new",
        shown(path)
    ));
    Ok(())
}

/// The ASCII letters and digits of a title, with `_` between words.
fn slug(title: &str) -> String {
    let words: Vec<_> = title
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut slug = words.join("_").to_lowercase();
    slug.truncate(MAX_NAME);
    slug.trim_end_matches('_').into()
}
