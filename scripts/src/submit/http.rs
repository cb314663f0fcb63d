//! HTTP with the care that accounts need: HTTPS only, cookies kept to their origin, no request
//! ever repeated, and no redirect followed to another origin.

use super::{NotSent, html};
use crate::judges::Judge;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::IpAddr;
use std::time::Duration;
use ureq::http::{HeaderName, Method, Request, StatusCode, Uri, header};
use ureq::{Agent, Timeout};

const USUAL_REPLY_TIMEOUT: u32 = 30;
const MAX_REDIRECTS: usize = 5;
const MAX_WORDS: usize = 400;

/// An address that is safe to send credentials to.
#[derive(Clone)]
pub struct Url(Uri);

impl Url {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(
            !text
                .split('/')
                .nth(2)
                .is_some_and(|host| host.contains('@')),
            "a judge's address must not hold a user name"
        );
        let url = Self(
            text.parse()
                .with_context(|| format!("`{text}` is not an address"))?,
        );
        match url.0.scheme_str() {
            Some("https") => Ok(url),
            Some("http") if url.is_loopback() => Ok(url),
            _ => bail!("`{text}` is not an HTTPS address, and nothing is sent to any other"),
        }
    }

    /// A configured address; `key` names the setting.
    pub fn configured(address: &Option<String>, key: &str) -> Result<Self> {
        Self::parse(
            address
                .as_deref()
                .with_context(|| format!("this judge has no `{key}` in config.toml"))?,
        )
    }

    /// This address with `rest` after it.
    pub fn and(&self, rest: &str) -> Result<Self> {
        Self::parse(&format!("{}{rest}", self.to_string().trim_end_matches('/')))
    }

    fn is_loopback(&self) -> bool {
        let host = self.0.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost"
            || host
                .parse::<IpAddr>()
                .is_ok_and(|address| address.is_loopback())
    }

    fn origin(&self) -> String {
        let authority = self
            .0
            .authority()
            .map_or("", |authority| authority.as_str());
        format!(
            "{}://{}",
            self.0.scheme_str().unwrap_or_default(),
            authority.to_lowercase()
        )
    }

    /// Where a `Location` header leads, if that is on the same origin.
    fn redirected(&self, location: &str) -> Result<Self> {
        let location = location
            .split('#')
            .next()
            .unwrap_or_default()
            .replace(' ', "%20");
        let (origin, path) = (self.origin(), self.0.path());
        let target = match location.as_bytes() {
            [b'/', b'/', ..] => format!("{}:{location}", self.0.scheme_str().unwrap_or_default()),
            [b'/', ..] => format!("{origin}{location}"),
            [b'?', ..] => format!("{origin}{path}{location}"),
            _ if location
                .split('?')
                .next()
                .is_some_and(|start| start.contains("://")) =>
            {
                location
            }
            _ => format!(
                "{origin}{}/{location}",
                path.rsplit_once('/').unwrap_or_default().0
            ),
        };
        Self::parse(&target)
            .ok()
            .filter(|target| target.origin() == origin)
            .context("it redirects to another host, which is not followed")
    }
}

impl std::fmt::Display for Url {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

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
        let mut request = Request::builder().uri(&url.0);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_https_and_loopback_are_addresses() {
        for good in [
            "https://judge.example",
            "http://localhost:1",
            "http://127.0.0.2:1/x",
            "http://[::1]:1",
        ] {
            assert!(Url::parse(good).is_ok(), "{good}");
        }
        for bad in [
            "http://judge.example",
            "http://127.0.0.1.judge.example",
            "http://localhost@judge.example",
            "ftp://localhost",
            "judge",
        ] {
            assert!(Url::parse(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn redirects_stay_on_their_origin() {
        let start = Url::parse("https://judge.example/a/b?c").unwrap();
        for (location, path) in [
            ("/x", "/x"),
            ("y?to=http://z", "/a/y?to=http://z"),
            ("?d", "/a/b?d"),
            ("//JUDGE.example/x y#z", "/x%20y"),
        ] {
            assert_eq!(
                start
                    .redirected(location)
                    .unwrap()
                    .0
                    .path_and_query()
                    .unwrap(),
                path
            );
        }
        for location in [
            "//other.example/",
            "https://judge.example:8443/",
            "http://judge.example/",
            "https://judge.example.other.example/",
        ] {
            assert!(start.redirected(location).is_err(), "{location}");
        }
    }
}
