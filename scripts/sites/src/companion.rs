//! Receives what the Competitive Companion browser extension posts.

use crate::web::loopback::{self, Rejection, Request, reject};
use anyhow::{Context, Result, bail};
use ojkit_problems::{Incoming, Judges, Problem, Protocol, Sample, check_seconds};
use serde::Deserialize;
use std::io::ErrorKind;
use std::sync::mpsc::{self, Receiver};
use ureq::http::StatusCode;

/// Starts listening, and returns the port and the problems as they arrive.
pub fn listen(port: u16) -> Result<(u16, Receiver<Posted>)> {
    let (sender, problems) = mpsc::channel();
    // Answers before the work is done: the extension gives up after half a second.
    let served = loopback::serve(port, move |mut request| {
        let _ = sender.send(read(&mut request)?);
        Ok(request.answer("{}")?)
    });
    match served {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use by another program; choose another with --port")
        }
        other => Ok((
            other.with_context(|| format!("cannot listen on port {port}"))?,
            problems,
        )),
    }
}

fn read(request: &mut Request) -> Result<Posted, Rejection> {
    if request.method() != "POST" {
        return reject(StatusCode::METHOD_NOT_ALLOWED, "it is not a POST");
    }
    let body = request.body()?;
    // On CHelper's port, the extension puts this line first.
    let json = body.strip_prefix(b"json\n").unwrap_or(&body);
    serde_json::from_slice(json).or_else(|error| {
        reject(
            StatusCode::BAD_REQUEST,
            format!("it is not a problem: {error}"),
        )
    })
}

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

    pub fn uses_named_files(&self) -> bool {
        let mut streams = self.input.iter().chain(&self.output);
        streams.any(|stream| !stream.r#type.starts_with("std"))
    }

    pub fn incoming(&self, judges: &Judges) -> Incoming {
        let sample = |test: &Test| Sample::new(&*test.input, &*test.output);
        Incoming {
            problem: self.problem(judges),
            samples: self.tests.iter().map(sample).collect(),
        }
    }
}
