//! Turns what the Competitive Companion browser extension posts into a solution with samples.

use super::{Scaffold, package_of};
use crate::files::{self, shown};
use crate::judges::{Judges, Protocol};
use crate::project::problem::{Problem, check_seconds};
use crate::project::state::State;
use crate::project::{Preferences, Project};
use crate::report::{printable, show, warn};
use anyhow::Result;
use serde::Deserialize;
use std::path::Path;

const MAX_NAME: usize = 48;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Posted {
    name: String,
    #[serde(default)]
    url: String,
    #[serde(default)]
    interactive: bool,
    /// In MB.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    #[serde(default)]
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    r#type: String,
}

impl Posted {
    fn problem(&self, judges: &Judges) -> Problem {
        let mut problem = Problem {
            title: Some(self.name.clone()),
            time_limit: self
                .time_limit
                .and_then(|milliseconds| check_seconds(milliseconds / 1000.0).ok()),
            memory_limit: self
                .memory_limit
                .map(|megabytes| megabytes as u32)
                .filter(|&megabytes| megabytes > 0),
            interactive: self.interactive.then_some(true),
            ..judges.problem_at(&self.url)
        };
        // UVa's pages have an internal number in their address, and the public one in their title.
        let number = self
            .name
            .split_once(" - ")
            .map(|(number, _)| number)
            .filter(|number| number.parse::<u32>().is_ok());
        problem.id = problem.id.or(number.map(String::from));
        // UVa states no memory limit, and its PDFs no time limit: the extension makes them up.
        let judge = problem
            .judge
            .as_ref()
            .and_then(|name| judges.named(name).ok());
        if judge.is_some_and(|judge| judge.protocol == Protocol::Uva) {
            problem.memory_limit = None;
            let path = self.url.split(['?', '#']).next().unwrap_or_default();
            problem
                .time_limit
                .take_if(|_| path.to_lowercase().ends_with(".pdf"));
        }
        problem
    }

    pub fn import(&self, judges: &Judges) -> Result<()> {
        let problem = self.problem(judges);
        // Asked anew each time, since the problem before has changed the manifest.
        let project = Project::here()?;
        let package = package_of(&project)?;
        let id = problem.id.as_deref().unwrap_or_default();
        let full_id = match &problem.contest {
            Some(contest) if problem.has_index_as_id() => format!("{contest}_{id}"),
            _ => id.into(),
        };
        let choices = match Preferences::of(package)?.name_by_id {
            true => [&full_id, &self.name, "problem"],
            false => [&self.name, id, "problem"],
        };
        let stem = choices.map(slug).into_iter().find(|slug| !slug.is_empty());
        let stem = stem.unwrap_or_default();
        for name in
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")))
        {
            let scaffold = Scaffold::new(&project, &name)?;
            let stored = Problem::load(&scaffold.testdata()).ok().flatten();
            let is_same = stored.is_some_and(|stored| is_same_problem(&stored, &problem));
            match scaffold.obstacle() {
                None if is_same || !scaffold.testdata().exists() => scaffold.create(&problem)?,
                Some(_) if is_same => {
                    show(format!("{name} exists already, and is kept"));
                    State::of(package).note_import(&problem)?;
                }
                _ => continue,
            }
            return self.add_samples(&scaffold);
        }
        unreachable!("numbers never run out")
    }

    fn add_samples(&self, scaffold: &Scaffold) -> Result<()> {
        for (number, sample) in (1..).zip(&self.tests) {
            let input = scaffold.testdata().join(format!("sample-{number}.in"));
            // An answer must not land beside an input that the user has changed.
            let answer = input.with_extension("out");
            if store(&input, &sample.input)? {
                store(&answer, &sample.output)?;
            } else {
                set_aside(&answer, &sample.output)?;
            }
        }
        show(format!(
            "{}: {} sample(s) of \"{}\"",
            scaffold.name,
            self.tests.len(),
            printable(self.name.as_bytes())
        ));
        if [&self.input, &self.output]
            .into_iter()
            .flatten()
            .any(|stream| !stream.r#type.starts_with("std"))
        {
            warn("on the judge this problem uses named files; here its cases use stdin and stdout");
        }
        Ok(())
    }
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
fn store(path: &Path, text: &str) -> Result<bool> {
    let is_stored = files::create(path, text.as_bytes())?
        || files::read_clean(path)? == *files::clean(text.as_bytes());
    if !is_stored {
        set_aside(path, text)?;
    }
    Ok(is_stored)
}

fn set_aside(path: &Path, text: &str) -> Result<()> {
    let mut aside = path.as_os_str().to_owned();
    aside.push(".new");
    files::replace(aside.as_ref(), text.as_bytes())?;
    warn(format!(
        "the sample that was posted differs from {0}, which is kept; to take the new one, rename {0}.new",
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
