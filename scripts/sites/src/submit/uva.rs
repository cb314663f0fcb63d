//! UVa: its login and submit forms, and the verdict from uHunt.

use super::{Client, Final, NotSent, State, Submission, number_after, post_once};
use crate::credentials::Account;
use crate::web::USER_AGENT;
use crate::web::http::{Post, Reply, Session};
use crate::web::secret::Secret;
use crate::web::url::Url;
use anyhow::{Context, Result, bail, ensure};
use ojkit_base::path_segment;
use ojkit_problems::Judge;
use ojkit_statement::html::{Content, Document, Tag};
use serde::Deserialize;
use ureq::http::header::REFERER;

const LOGIN: &str = "/index.php?option=com_comprofiler&task=login";
const FORM: &str = "/index.php?option=com_onlinejudge&Itemid=25&page=";
const OWN_SUBMISSIONS: &str = "/index.php?option=com_onlinejudge&Itemid=9";
const CPP_11: &str = "5";
const RECEIVED: &str = "Submission received with ID";
const BAD_LOGIN: &str = "Incorrect username or password";
const ACCEPTED: i64 = 90;

pub struct Uva {
    session: Session,
    account: Account,
    site: Url,
    save_submission: Url,
    uhunt: Url,
    user_id: Option<u64>,
}

impl Uva {
    pub fn new(judge: &Judge) -> Result<Self> {
        let site = Url::configured(&judge.address, "address")?;
        Ok(Self {
            save_submission: site.and(&format!("{FORM}save_submission"))?,
            site,
            uhunt: Url::configured(&judge.verdict_address, "verdict_address")?,
            account: Account {
                token: None,
                ..Account::stored(judge)?
            }
            .completed(judge)?,
            session: Session::new(judge.reply_timeout, USER_AGENT)?,
            user_id: None,
        })
    }

    fn user_id(&mut self) -> Result<u64> {
        if self.user_id.is_none() {
            let url = self
                .uhunt
                .and(&format!("/uname2uid/{}", path_segment(self.account.name())))?;
            self.user_id = Some(self.session.get(&url)?.json()?).filter(|&id| id != 0);
        }
        self.user_id
            .with_context(|| format!("uHunt does not know the user {}", self.account.name()))
    }
}

pub fn check_id(id: &str) -> Result<()> {
    let number = id.parse::<u32>().ok().map(drop);
    number.context("a UVa problem's id is its number, such as 10178")
}

/// The number that a problem is submitted under, from the one in its page's address.
pub fn public_number(judge: &Judge, internal: &str) -> Result<u32> {
    #[derive(Deserialize)]
    struct Entry {
        num: Option<u32>,
    }
    let uhunt = Url::configured(&judge.verdict_address, "verdict_address")?;
    let url = uhunt.and(&format!("/p/id/{}", path_segment(internal)))?;
    let entry: Entry = Session::new(judge.reply_timeout, USER_AGENT)?
        .get(&url)?
        .json()?;
    entry
        .num
        .with_context(|| format!("it knows no problem with the internal id {internal}"))
}

fn login_form(page: &Document) -> Option<Content<'_>> {
    page.content()
        .find(|tag| tag.is("form") && tag.attribute("id") == "mod_loginform")
}

/// What the site has to say: in the address that it redirects to, or in a box on the page.
fn message(reply: &Reply) -> Option<String> {
    let query = reply
        .location
        .as_deref()
        .and_then(|location| location.split_once('?'))
        .unwrap_or_default()
        .1;
    let in_address = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "mosmsg");
    let is_box = |tag: &Tag| tag.has_class("message") || tag.has_class("error");
    in_address
        .map(|(_, text)| text.into_owned())
        .or_else(|| Some(reply.page().content().find(is_box)?.words()))
}

#[derive(Deserialize)]
struct Submissions {
    /// Each row: submission id, problem, verdict, milliseconds, and more.
    subs: Vec<Vec<i64>>,
}

impl Client for Uva {
    fn log_in(&mut self) -> Result<()> {
        let front = self.session.get(&self.site)?;
        let document = front.page();
        let form = login_form(&document)
            .with_context(|| format!("its front page has no login form: {}", front.summary()))?;
        let hidden = form
            .tags()
            .filter(|tag| tag.is("input") && tag.attribute("type").eq_ignore_ascii_case("hidden"));
        let hidden: Vec<_> = hidden
            .map(|tag| (tag.attribute("name"), tag.attribute("value")))
            .collect();
        let password = self.account.password.as_ref().map_or("", Secret::expose);
        let own = [
            ("username", self.account.name()),
            ("passwd", password),
            ("remember", "yes"),
            ("Submit", "Login"),
        ];
        let fields = hidden
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .chain(own);
        let page = self.session.post(
            &self.site.and(LOGIN)?,
            Post::form(fields).with(REFERER, self.site.to_string()),
        )?;
        // A refusal has status 200 too.
        ensure!(!page.text().contains(BAD_LOGIN), "{BAD_LOGIN}");
        if login_form(&page.page()).is_some() {
            bail!(
                "{}",
                message(&page).unwrap_or(
                    "it shows the login form again; check the user name and the password".into()
                )
            );
        }
        ensure!(
            page.status.is_success() && page.text().to_lowercase().contains("logout"),
            "{}",
            page.summary()
        );
        Ok(())
    }

    fn send(&mut self, submission: &Submission) -> Result<u64, NotSent> {
        let filled = [
            ("localid", submission.problem),
            ("language", CPP_11),
            ("code", submission.source),
        ];
        let form = Post::form(
            filled
                .into_iter()
                .chain(["problemid", "category", "codeupl"].map(|name| (name, ""))),
        );
        let referer = self
            .save_submission
            .to_string()
            .replace("save_submission", "submit_problem");
        let mut reply = post_once(
            &mut self.session,
            &self.save_submission,
            form.with(REFERER, referer),
        )?;
        if message(&reply).is_none() {
            reply = self.session.follow(reply).map_err(|error| {
                NotSent::Unknown(format!("the judge's reply is unclear: {error:#}"))
            })?;
        }
        let words = message(&reply).filter(|words| !words.is_empty());
        let all_words = format!("{} {}", words.as_deref().unwrap_or_default(), reply.words());
        match words {
            _ if all_words.contains("Submission received") => {
                number_after(&all_words, RECEIVED).ok_or(NotSent::Untraceable)
            }
            Some(words) if !reply.status.is_server_error() => Err(NotSent::Refused(words)),
            _ if login_form(&reply.page()).is_some() => {
                Err(NotSent::Refused("the session has lapsed".into()))
            }
            _ => Err(NotSent::unrecognised(&reply)),
        }
    }

    fn poll(&mut self, id: u64) -> Result<State> {
        let path = format!("/subs-user/{}/{}", self.user_id()?, id.saturating_sub(1));
        let Submissions { subs } = self.session.get(&self.uhunt.and(&path)?)?.json()?;
        let Some(&[_, _, code, milliseconds, ..]) = subs
            .iter()
            .map(Vec::as_slice)
            .find(|row| row.first() == Some(&(id as i64)))
        else {
            return Ok(State::Pending("Not listed on uHunt yet".into()));
        };
        let name = match code {
            0 | 20 => return Ok(State::Pending("In judge queue".into())),
            10 => "Submission error",
            15 => "Cannot be judged",
            30 => "Compilation error",
            35 => "Restricted function",
            40 => "Runtime error",
            45 => "Output limit exceeded",
            50 => "Time limit exceeded",
            60 => "Memory limit exceeded",
            70 => "Wrong answer",
            80 => "Presentation error",
            ACCEPTED => "Accepted",
            other => &format!("Verdict {other}"),
        };
        Ok(State::Final(Final {
            accepted: code == ACCEPTED,
            verdict: format!("{name}, {milliseconds} ms"),
        }))
    }

    fn page(&self, _: Option<u64>) -> String {
        self.site.to_string().trim_end_matches('/').to_owned() + OWN_SUBMISSIONS
    }
}
