//! What the Competitive Companion browser extension posts.

use crate::web::for_display;
use anyhow::Result;
use ojkit_base::terminal::warn;
use ojkit_problems::{Incoming, Judges, Problem, Protocol, Sample, check_seconds};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Posted {
    name: String,
    /// The judge, and after a dash the contest or another category.
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    #[serde(default)]
    interactive: bool,
    /// In MB.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    #[serde(default)]
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Stream {
    File {
        #[serde(rename = "fileName")]
        name: String,
    },
    /// Meta Hacker Cup's: you run the program yourself, on a file that you download.
    Regex,
    #[serde(other)]
    Standard,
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
        self.identify(&mut problem, judges);
        if let Err(error) = self.name_files(&mut problem) {
            (problem.input_file, problem.output_file) = (None, None);
            warn(for_display(&format!(
                "the judge's named files are not stored: {error:#}"
            )));
        }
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

    /// Takes from the title and the group what the address does not say.
    fn identify(&self, problem: &mut Problem, judges: &Judges) {
        let letter = problem.letter_in_title().map(String::from);
        let path = self.url.split(['?', '#']).next().unwrap_or_default();
        // Codeforces can show all of a contest's problems on one page.
        if let (Some(contest), Some(letter)) = (
            path.trim_end_matches('/').strip_suffix("/problems"),
            &letter,
        ) && let own = judges.problem_at(&format!("{contest}/problem/{letter}"))
            && own.contest.is_some()
        {
            (problem.url, problem.contest, problem.id) = (own.url, own.contest, own.id);
        }
        // UVa's and yukicoder's addresses may have an internal number. The public one starts the title.
        let first_word = self.name.split(' ').next().unwrap_or_default();
        let number = first_word.trim_start_matches("No.");
        let address = judges.address(&self.url);
        if number.parse::<u32>().is_ok()
            && address.as_ref().is_some_and(|it| {
                it.place("internal_id").is_some() || it.judge.protocol == Protocol::Uva
            })
        {
            problem.id.get_or_insert(number.into());
        }
        // A letter needs a contest. One that is sent along with a submission must be the judge's own name for it.
        if letter.is_some()
            && problem.contest.is_none()
            && address.is_none_or(|it| it.judge.protocol == Protocol::ByHand)
        {
            problem.contest = self
                .group
                .split_once(" - ")
                .map(|(_, contest)| contest.into());
        }
    }

    fn name_files(&self, problem: &mut Problem) -> Result<()> {
        let name = |stream: &Option<Stream>| match stream {
            Some(Stream::File { name }) => name.rsplit(['/', '\\']).next().map(String::from),
            _ => None,
        };
        if !matches!(self.input, Some(Stream::Regex)) && !self.interactive {
            (problem.input_file, problem.output_file) = (name(&self.input), name(&self.output));
        }
        problem.check_file_names()
    }

    pub fn incoming(&self, judges: &Judges) -> Incoming {
        let sample = |test: &Test| Sample::new(&*test.input, &*test.output);
        Incoming::new(
            self.problem(judges),
            self.tests.iter().map(sample).collect(),
        )
    }
}
