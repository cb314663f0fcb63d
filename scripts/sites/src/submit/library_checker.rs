//! Library Checker, by its published API.

use super::{Client, Final, NotSent, State, Submission, post_once};
use crate::credentials::Account;
use crate::web::http::{Post, Session};
use crate::web::url::Url;
use crate::web::{USER_AGENT, for_display};
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use ojkit_base::terminal::stderr_line;
use ojkit_problems::Judge;
use serde::Deserialize;

const SITE: &str = "https://judge.yosupo.jp";

pub struct LibraryChecker {
    session: Session,
    api: Url,
    submit: Url,
}

impl LibraryChecker {
    pub fn new(judge: &Judge) -> Result<Self> {
        let api = Url::configured(&judge.address, "address")?;
        let mut session = Session::new(judge.reply_timeout, USER_AGENT)?;
        // Without one, the submission is anonymous.
        let token = Account::stored(judge)?.token;
        session.authorization = token.map(|token| format!("Bearer {}", token.expose()));
        Ok(Self {
            session,
            submit: api.and("/submit")?,
            api,
        })
    }
}

#[derive(Deserialize)]
struct Login {
    user: Option<User>,
}

#[derive(Deserialize)]
struct User {
    name: String,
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
    /// A stale token is not refused: it would make the submission anonymous.
    fn log_in(&mut self) -> Result<()> {
        if self.session.authorization.is_some() {
            let login: Login = self
                .session
                .get(&self.api.and("/auth/current_user")?)?
                .json()?;
            let user = login.user.context(
                "the token is stale, as each is after about an hour; renew it, or remove it to submit anonymously",
            )?;
            stderr_line(for_display(&format!("logged in as {}", user.name)));
        }
        Ok(())
    }

    fn send(&mut self, submission: &Submission) -> Result<u64, NotSent> {
        let body = serde_json::json!({ "problem": submission.problem, "source": submission.source, "lang": "rust" });
        let reply = post_once(&mut self.session, &self.submit, Post::json(&body))?;
        reply
            .json()
            .map(|Receipt { id }| id)
            .map_err(|_| NotSent::unrecognised(&reply))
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
