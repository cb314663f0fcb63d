//! HTTP with the care that accounts need: HTTPS only, cookies kept to their origin, no request
//! ever repeated, and no redirect followed to another origin.

use super::url::Url;
use super::{NotSent, html};
use crate::judges::Judge;
use anyhow::{Result, anyhow, bail};
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::time::Duration;
use ureq::http::{HeaderName, Method, Request, StatusCode, header};
use ureq::{Agent, Timeout};

const USUAL_REPLY_TIMEOUT: u32 = 30;
const MAX_REDIRECTS: usize = 5;
const MAX_WORDS: usize = 400;

pub struct Post {
    pub content_type: String,
    pub body: Vec<u8>,
    pub headers: Vec<(HeaderName, String)>,
}

impl Post {
    pub fn form<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let body = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(fields)
            .finish()
            .into();
        Self {
            content_type: "application/x-www-form-urlencoded".into(),
            body,
            headers: Vec::new(),
        }
    }

    pub fn with(mut self, name: HeaderName, value: String) -> Self {
        self.headers.push((name, value));
        self
    }
}

pub struct Reply {
    url: Url,
    pub status: StatusCode,
    pub location: Option<String>,
    pub body: String,
}

impl Reply {
    /// The status and the start of the text, for a message.
    pub fn summary(&self) -> String {
        // Redacted before it is cut, so that no half of a secret is left.
        let words: String = super::credentials::redact(&html::text(&self.body))
            .chars()
            .take(MAX_WORDS)
            .collect();
        match (self.status, words.is_empty()) {
            (StatusCode::OK, false) => words,
            (status, true) => format!("HTTP {status}"),
            (status, false) => format!("HTTP {status}: {words}"),
        }
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        let parsed = serde_json::from_str(&self.body)
            .ok()
            .filter(|_| self.status.is_success());
        parsed.ok_or_else(|| anyhow!("unexpected reply: {}", self.summary()))
    }

    /// What a reply to a submission means when the protocol does not recognise it.
    pub fn unrecognised(&self) -> NotSent {
        if self.status.is_client_error() && self.status != StatusCode::REQUEST_TIMEOUT {
            return NotSent::Refused(self.summary());
        }
        NotSent::Unknown(format!("the judge replied: {}", self.summary()))
    }
}

pub struct Session {
    agent: Agent,
    /// By origin, then by name.
    cookies: BTreeMap<String, BTreeMap<String, String>>,
}

impl Session {
    pub fn new(judge: &Judge, user_agent: &str) -> Self {
        // The other provider adds post-quantum key exchange, and a large C library to the first build.
        #[allow(deprecated)]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let timeout =
            Duration::from_secs(judge.reply_timeout.unwrap_or(USUAL_REPLY_TIMEOUT).into());
        // A reused connection may turn out to be closed, which would look like a lost submission.
        let config = Agent::config_builder()
            .max_idle_connections(0)
            .max_redirects(0)
            .http_status_as_error(false);
        Self {
            agent: config
                .timeout_global(Some(timeout))
                .user_agent(user_agent)
                .build()
                .into(),
            cookies: BTreeMap::new(),
        }
    }

    pub fn get(&mut self, url: &Url) -> Result<Reply> {
        let reply = self.exchange(url, None)?;
        self.follow(reply)
    }

    pub fn post(&mut self, url: &Url, post: Post) -> Result<Reply> {
        let reply = self.exchange(url, Some(post))?;
        self.follow(reply)
    }

    /// Posts a submission, and tells a request that never left from one that may have.
    pub fn submit(&mut self, url: &Url, post: Post) -> Result<Reply, NotSent> {
        self.exchange(url, Some(post)).map_err(|error| {
            let never_left = match &error {
                ureq::Error::Io(error) => error.kind() == ErrorKind::ConnectionRefused,
                ureq::Error::Timeout(stage) => matches!(stage, Timeout::Resolve | Timeout::Connect),
                other => matches!(
                    other,
                    ureq::Error::HostNotFound
                        | ureq::Error::ConnectionFailed
                        | ureq::Error::Http(_)
                ),
            };
            if never_left {
                NotSent::Refused(format!("cannot connect ({error})"))
            } else {
                NotSent::Unknown(format!("no reply came ({error})"))
            }
        })
    }

    /// Follows redirects with GET only, so that nothing is posted twice.
    pub fn follow(&mut self, mut reply: Reply) -> Result<Reply> {
        for _ in 0..MAX_REDIRECTS {
            let Some(location) = &reply.location else {
                return Ok(reply);
            };
            reply = self.exchange(&reply.url.redirected(location)?, None)?;
        }
        bail!("it redirects without end")
    }

    fn exchange(&mut self, url: &Url, post: Option<Post>) -> Result<Reply, ureq::Error> {
        let jar = self.cookies.entry(url.origin()).or_default();
        let mut request = Request::builder().uri(url.uri());
        if !jar.is_empty() {
            let pairs: Vec<_> = jar
                .iter()
                .map(|(name, value)| format!("{name}={value}"))
                .collect();
            request = request.header(header::COOKIE, pairs.join("; "));
        }
        let mut response = match post {
            None => run(&self.agent, url, request.body(())?)?,
            Some(post) => {
                request = request
                    .method(Method::POST)
                    .header(header::CONTENT_TYPE, post.content_type);
                let request = post
                    .headers
                    .into_iter()
                    .fold(request, |request, (name, value)| {
                        request.header(name, value)
                    });
                run(&self.agent, url, request.body(post.body)?)?
            }
        };
        let values = |name| {
            response
                .headers()
                .get_all(name)
                .iter()
                .map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
        };
        for cookie in values(header::SET_COOKIE) {
            let pair = cookie
                .split(';')
                .next()
                .and_then(|pair| pair.split_once('='));
            jar.extend(pair.map(|(name, value)| (name.trim().into(), value.trim().into())));
        }
        let location = values(header::LOCATION)
            .next()
            .filter(|_| response.status().is_redirection());
        let body = String::from_utf8_lossy(&response.body_mut().read_to_vec()?).into_owned();
        Ok(Reply {
            url: url.clone(),
            status: response.status(),
            location,
            body,
        })
    }
}

fn run(
    agent: &Agent,
    url: &Url,
    request: Request<impl ureq::AsSendBody>,
) -> Result<ureq::http::Response<ureq::Body>, ureq::Error> {
    // Plain HTTP is allowed on loopback because it never leaves the machine, so no proxy for it.
    let proxy = agent
        .config()
        .proxy()
        .cloned()
        .filter(|_| !url.is_loopback());
    agent.run(agent.configure_request(request).proxy(proxy).build())
}
