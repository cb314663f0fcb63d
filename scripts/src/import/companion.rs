//! Turns what the Competitive Companion browser extension posts into a solution with samples.

use super::Scaffold;
use crate::files::{self, shown};
use crate::judges::Judges;
use crate::project::Project;
use crate::project::problem::{Problem, check_seconds};
use crate::report::{printable, show, warn};
use anyhow::Result;
use serde::Deserialize;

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
    pub fn import(&self, judges: &Judges) -> Result<()> {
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
        // Asked anew each time, since the problem before has changed the manifest.
        let project = Project::here()?;
        let stem = [
            &self.name,
            problem.id.as_deref().unwrap_or_default(),
            "problem",
        ]
        .map(slug)
        .into_iter()
        .find(|slug| !slug.is_empty());
        let stem = stem.unwrap_or_default();
        for name in
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")))
        {
            let scaffold = Scaffold::new(&project, &name)?;
            let stored = Problem::load(&scaffold.testdata()).ok().flatten();
            let is_same = stored.is_some_and(|stored| {
                stored.url == problem.url && (!self.url.is_empty() || stored.title == problem.title)
            });
            match scaffold.obstacle() {
                None if is_same || !scaffold.testdata().exists() => scaffold.create(&problem)?,
                Some(_) if is_same => show(format!("{name} exists already, and is kept")),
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
            if files::create(&input, sample.input.as_bytes())?
                || files::read(&input)? == sample.input.as_bytes()
            {
                files::create(&input.with_extension("out"), sample.output.as_bytes())?;
            } else {
                warn(format!(
                    "{} differs from the sample, and is kept",
                    shown(&input)
                ));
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
