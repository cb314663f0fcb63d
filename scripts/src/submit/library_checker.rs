//! Library Checker, by its published API.

use super::credentials::{Account, Secret};
use super::http::{Post, Session};
use super::url::Url;
use super::{Client, Final, NotSent, State, Submission, USER_AGENT};
use crate::judges::Judge;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use ureq::http::header::AUTHORIZATION;

const SITE: &str = "https://judge.yosupo.jp";

pub struct LibraryChecker {
    session: Session,
    api: Url,
    submit: Url,
    /// Without one, the submission is anonymous.
    token: Option<Secret>,
}

impl LibraryChecker {
    pub fn new(judge: &Judge) -> Result<Self> {
        let api = Url::configured(&judge.address, "address")?;
        Ok(Self {
            session: Session::new(judge, USER_AGENT),
            submit: api.and("/submit")?,
            api,
            token: Account::stored(judge)?.token,
        })
    }
}

#[derive(Deserialize)]
struct Receipt {
    id: u64,
}

#[derive(Deserialize)]
struct Details {
    overview: Overview,
    /// In base 64.
    compile_error: Option<String>,
}

#[derive(Deserialize)]
struct Overview {
    status: String,
    /// In seconds; negative if nothing ran.
    time: Option<f64>,
}

impl Client for LibraryChecker {
    fn log_in(&mut self) -> Result<()> {
        Ok(())
    }

    fn send(&mut self, submission: &Submission) -> Result<u64, NotSent> {
        let body = serde_json::json!({ "problem": submission.problem, "source": submission.source, "lang": "rust" });
        let headers = self
            .token
            .iter()
            .map(|token| (AUTHORIZATION, format!("Bearer {}", token.expose())))
            .collect();
        let reply = self.session.submit(
            &self.submit,
            Post {
                content_type: "application/json".into(),
                body: body.to_string().into(),
                headers,
            },
        )?;
        reply
            .json()
            .map(|Receipt { id }| id)
            .map_err(|_| reply.unrecognised())
    }

    fn poll(&mut self, id: u64) -> Result<State> {
        let details: Details = self
            .session
            .get(&self.api.and(&format!("/submissions/{id}"))?)?
            .json()?;
        let Overview { status, time } = details.overview;
        match status.as_str() {
            "WJ" | "-" | "" => return Ok(State::Pending("Waiting for the judge".into())),
            // Progress reads `3/20`.
            _ if ["Fetching", "Compiling"].contains(&status.as_str()) || status.contains('/') => {
                return Ok(State::Pending(status));
            }
            _ => {}
        }
        let mut verdict = status.clone();
        verdict.extend(
            time.filter(|&seconds| seconds >= 0.0)
                .map(|seconds| format!(", {:.0} ms", seconds * 1000.0)),
        );
        let compiler = details
            .compile_error
            .filter(|_| status == "CE")
            .and_then(|encoded| BASE64_STANDARD.decode(encoded).ok());
        verdict.extend(
            compiler.map(|output| format!("\n{}", String::from_utf8_lossy(&output).trim_end())),
        );
        Ok(State::Final(Final {
            accepted: status == "AC",
            verdict,
        }))
    }

    fn page(&self, id: Option<u64>) -> String {
        id.map_or(format!("{SITE}/submissions"), |id| {
            format!("{SITE}/submission/{id}")
        })
    }
}
