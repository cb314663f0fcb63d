//! Kattis, by the protocol of its official client.

use super::credentials::{Account, Secret};
use super::http::{Post, Session};
use super::url::Url;
use super::{Client, Final, NotSent, State, Submission, html, number_after};
use crate::files;
use crate::judges::Judge;
use anyhow::{Context, Result, anyhow, ensure};
use configparser::ini::Ini;
use serde::Deserialize;
use std::path::PathBuf;
use ureq::http::StatusCode;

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
        let setting = |section, key| settings.get(section, key).filter(|value| !value.is_empty());
        let url = |key, path: &str| match (
            &judge.address,
            setting("kattis", key),
            setting("kattis", "hostname"),
        ) {
            (Some(address), ..) => Url::parse(address)?.and(path),
            (None, Some(url), _) => Url::parse(&url),
            (None, None, host) => {
                let host = host.context("there is no usable ~/.kattisrc: download yours from https://open.kattis.com/download/kattisrc")?;
                Url::parse(&format!("https://{host}{path}"))
            }
        };
        let issued = Account {
            username: setting("user", "username"),
            password: setting("user", "password").map(Secret::from),
            token: setting("user", "token").map(Secret::from),
        };
        Ok(Self {
            login: url("loginurl", "/login")?,
            submit: url("submissionurl", "/submit")?,
            submissions: url("submissionsurl", "/submissions")?,
            account: Account::stored(judge)?.or(issued).completed(judge)?,
            session: Session::new(judge, USER_AGENT),
        })
    }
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
        let fields = [
            ("submit", "true"),
            ("submit_ctr", "2"),
            ("script", "true"),
            ("language", "Rust"),
            ("problem", submission.problem),
        ];
        let reply = self
            .session
            .submit(&self.submit, multipart(&fields, submission.source))?;
        match number_after(&html::text(&reply.body), "Submission ID:") {
            Some(id) if reply.status.is_success() => Ok(id),
            // A rate limit or an unknown problem comes as plain text with status 200.
            _ if reply.status == StatusCode::OK && !reply.body.trim().is_empty() => {
                Err(NotSent::Refused(reply.summary()))
            }
            _ => Err(reply.unrecognised()),
        }
    }

    fn poll(&mut self, id: u64) -> Result<State> {
        let status: Status = self
            .session
            .get(&self.submissions.and(&format!("/{id}?json"))?)?
            .json()?;
        let (row, done) = (
            status.row_html.unwrap_or_default(),
            status.testcase_index.unwrap_or(0),
        );
        // One icon for each case, and one more.
        let cases = html::document(&row)
            .tags
            .iter()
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
            html::find(&row, |tag| tag.attribute("data-type") == kind)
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
        let compiler = html::find(&status.feedback_html.unwrap_or_default(), |tag| {
            tag.is("pre")
        });
        verdict.extend(compiler.map(|output| format!("\n{}", output.text.trim_end())));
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

fn multipart(fields: &[(&str, &str)], source: &str) -> Post {
    let mut boundaries = (0u64..).map(|number| format!("ojkit-boundary-{number:016}"));
    let is_unused = |boundary: &String| {
        !source.contains(boundary) && fields.iter().all(|(_, value)| !value.contains(boundary))
    };
    let boundary = boundaries.find(is_unused).expect("numbers never run out");
    let part = |headers: &str, content: &str| {
        format!("--{boundary}\r\nContent-Disposition: form-data; {headers}\r\n\r\n{content}\r\n")
    };
    let mut body: String = fields
        .iter()
        .map(|(name, value)| part(&format!("name=\"{name}\""), value))
        .collect();
    body += &part(
        "name=\"sub_file[]\"; filename=\"main.rs\"\r\nContent-Type: application/octet-stream",
        source,
    );
    body += &format!("--{boundary}--\r\n");
    Post {
        content_type: format!("multipart/form-data; boundary={boundary}"),
        body: body.into(),
        headers: Vec::new(),
    }
}
