//! Kattis, by the protocol of its official client.

use super::{Client, Final, NotSent, State, Submission, number_after, post_once};
use crate::credentials::Account;
use crate::web::http::{Post, Session};
use crate::web::secret::Secret;
use crate::web::url::Url;
use anyhow::{Context, Result, anyhow, ensure};
use configparser::ini::Ini;
use ojkit_base::{Failure, files};
use ojkit_problems::{Judge, Problem};
use ojkit_statement::html::Document;
use serde::Deserialize;
use std::path::PathBuf;
use ureq::http::{StatusCode, Uri};
use ureq::unversioned::multipart::{Form, Part};

/// What the official client sends. Whether the server needs it is not known.
const USER_AGENT: &str = "kattis-cli-submit";
const ACCEPTED: u32 = 16;
const LAST_PENDING: u32 = 5;

pub struct Kattis {
    session: Session,
    account: Account,
    login: Url,
    submit: Url,
    submissions: Url,
}

impl Kattis {
    pub fn new(judge: &Judge) -> Result<Self> {
        let settings = read_kattisrc()?;
        let url = |key, path| {
            endpoint(judge, &settings, key, path)?.context("there is no usable ~/.kattisrc: download yours from https://open.kattis.com/download/kattisrc")
        };
        let issued = Account {
            username: setting(&settings, "user", "username"),
            password: setting(&settings, "user", "password").map(Secret::from),
            token: setting(&settings, "user", "token").map(Secret::from),
        };
        Ok(Self {
            login: url("loginurl", "/login")?,
            submit: url("submissionurl", "/submit")?,
            submissions: url("submissionsurl", "/submissions")?,
            account: Account::stored(judge)?.or(issued).completed(judge)?,
            session: Session::new(judge.reply_timeout, USER_AGENT)?,
        })
    }
}

/// Each Kattis host has its own accounts and problems, so an id may mean another problem elsewhere.
pub fn host(judge: &Judge, problem: &Problem) -> Result<Option<String>, Failure> {
    let settings = read_kattisrc()?;
    let Some(submit) = endpoint(judge, &settings, "submissionurl", "/submit")? else {
        return Ok(None);
    };
    let ours = submit.host();
    let named = setting(&settings, "kattis", "hostname").unwrap_or_default();
    let uri = problem.url.as_ref().and_then(|url| url.parse::<Uri>().ok());
    if let Some(theirs) = uri.as_ref().and_then(Uri::host)
        && ![&ours, &named]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(theirs))
    {
        return Err(Failure::Refused(format!(
            "the problem is on {theirs}, but your account is on {ours}, so nothing was sent. \
             Save https://{theirs}/download/kattisrc as ~/.kattisrc, or change `url` in problem.toml"
        )));
    }
    Ok(Some(ours))
}

fn setting(settings: &Ini, section: &str, key: &str) -> Option<String> {
    settings.get(section, key).filter(|value| !value.is_empty())
}

/// `None` if nothing names a host.
fn endpoint(judge: &Judge, settings: &Ini, key: &str, path: &str) -> Result<Option<Url>> {
    if let Some(address) = &judge.address {
        return Url::parse(address)?.and(path).map(Some);
    }
    let by_host =
        setting(settings, "kattis", "hostname").map(|host| format!("https://{host}{path}"));
    let url = setting(settings, "kattis", key).or(by_host);
    url.as_deref().map(Url::parse).transpose()
}

/// The system's file, overridden by the user's. One in a package is never read.
fn read_kattisrc() -> Result<Ini> {
    let mut settings = Ini::new();
    // As in Python's parser, `#` and `;` within a value are part of it.
    settings.set_inline_comment_symbols(Some(&[]));
    let own = std::env::home_dir().map(|home| home.join(".kattisrc"));
    for path in std::iter::once(PathBuf::from("/usr/local/etc/kattisrc")).chain(own) {
        if let Some(text) = files::read_settings(&path)? {
            settings.read_and_append(text).map_err(|_| {
                anyhow!("{} is not an INI file as Kattis issues it", path.display())
            })?;
        }
    }
    Ok(settings)
}

#[derive(Deserialize)]
struct Status {
    status_id: u32,
    testcase_index: Option<u32>,
    row_html: Option<String>,
    feedback_html: Option<String>,
}

impl Client for Kattis {
    fn log_in(&mut self) -> Result<()> {
        let secrets = [
            ("token", &self.account.token),
            ("password", &self.account.password),
        ];
        let secrets = secrets
            .into_iter()
            .filter_map(|(key, secret)| Some((key, secret.as_ref()?.expose())));
        let form = Post::form(
            [("user", self.account.name()), ("script", "true")]
                .into_iter()
                .chain(secrets),
        );
        let reply = self.session.post(&self.login, form)?;
        ensure!(
            reply.status != StatusCode::FORBIDDEN,
            "the user name or the token is wrong ({})",
            reply.summary()
        );
        ensure!(reply.status == StatusCode::OK, "{}", reply.summary());
        Ok(())
    }

    fn send(&mut self, submission: &Submission) -> Result<u64, NotSent> {
        let form = form(submission).map_err(|error| NotSent::Refused(error.to_string()))?;
        let reply = post_once(&mut self.session, &self.submit, form)?;
        match number_after(&reply.words(), "Submission ID:") {
            Some(id) if reply.status.is_success() => Ok(id),
            // A rate limit or an unknown problem comes as plain text with status 200.
            _ if reply.status == StatusCode::OK && !reply.body.trim_ascii().is_empty() => {
                Err(NotSent::Refused(reply.summary()))
            }
            _ => Err(NotSent::unrecognised(&reply)),
        }
    }

    fn poll(&mut self, id: u64) -> Result<State> {
        let status: Status = self
            .session
            .get(&self.submissions.and(&format!("/{id}?json"))?)?
            .json()?;
        let (row, done) = (
            Document::parse(&status.row_html.unwrap_or_default()),
            status.testcase_index.unwrap_or(0),
        );
        // One icon for each case, and one more.
        let cases = row
            .content()
            .tags()
            .filter(|tag| tag.is("i"))
            .count()
            .saturating_sub(1);
        let mut verdict = name_of(status.status_id);
        if cases > 0 && status.status_id != ACCEPTED {
            verdict += &format!(" ({done} of {cases} cases run)");
        }
        if status.status_id <= LAST_PENDING {
            return Ok(State::Pending(verdict));
        }
        let cell = |kind: &str| {
            row.content()
                .find(|tag| tag.attribute("data-type") == kind)
                .map(|cell| cell.words())
                .unwrap_or_default()
        };
        let (summary, time) = (cell("status"), cell("cpu"));
        verdict.extend(
            summary
                .find('(')
                .map(|score| format!(" {}", &summary[score..])),
        );
        verdict.extend((!time.is_empty()).then(|| format!(", {time}")));
        let feedback = Document::parse(&status.feedback_html.unwrap_or_default());
        let compiler = feedback.content().find(|tag| tag.is("pre"));
        verdict.extend(compiler.map(|output| format!("\n{}", output.text().trim_end())));
        Ok(State::Final(Final {
            accepted: status.status_id == ACCEPTED,
            verdict,
        }))
    }

    fn page(&self, id: Option<u64>) -> String {
        format!(
            "{}{}",
            self.submissions,
            id.map(|id| format!("/{id}")).unwrap_or_default()
        )
    }
}

fn name_of(status: u32) -> String {
    String::from(match status {
        0 | 1 => "New",
        2 => "Waiting for compile",
        3 => "Compiling",
        4 => "Waiting for run",
        5 => "Running",
        6 => "Judge Error",
        8 => "Compile Error",
        9 => "Run Time Error",
        10 => "Memory Limit Exceeded",
        11 => "Output Limit Exceeded",
        12 => "Time Limit Exceeded",
        13 => "Illegal Function",
        14 => "Wrong Answer",
        ACCEPTED => "Accepted",
        other => return format!("Status {other}"),
    })
}

fn form(submission: &Submission) -> Result<Post> {
    let mut form = Form::new()
        .text("submit", "true")
        .text("submit_ctr", "2")
        .text("script", "true")
        .text("language", "Rust")
        .text("problem", submission.problem);
    if let Some(contest) = submission.contest {
        form = form.text("contest", contest);
    }
    let file = Part::bytes(submission.source.as_bytes()).file_name("main.rs");
    Post::multipart(form.part("sub_file[]", file.mime_str("application/octet-stream")?))
}
