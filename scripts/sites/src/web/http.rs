//! HTTP with the care that accounts need: HTTPS only, cookies kept to their origin, no request
//! ever repeated, and no redirect followed to another origin.

use super::url::Url;
use super::{proxy, secret};
use anyhow::{Result, anyhow, bail};
use ojkit_base::config;
use ojkit_statement::html;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::time::Duration;
use ureq::http::request::Builder;
use ureq::http::{HeaderName, Method, Request, Response, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::multipart::Form;
use ureq::{Agent, Body, SendBody};

const USUAL_REPLY_TIMEOUT: u32 = 30;
pub(super) const MAX_REDIRECTS: usize = 5;
const MAX_REPLY: u64 = 16 << 20;
const MAX_WORDS: usize = 400;
/// Keeps the tool away from real judges, as its tests need.
const LOOPBACK_ONLY: &str = "OJKIT_LOOPBACK_ONLY";

pub struct Post {
    content_type: String,
    /// Its position tells how much of it has been sent.
    body: Cursor<Vec<u8>>,
    headers: Vec<(HeaderName, String)>,
}

impl Post {
    fn new(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            content_type: content_type.into(),
            body: Cursor::new(body.into()),
            headers: Vec::new(),
        }
    }

    pub fn json(value: &serde_json::Value) -> Self {
        Self::new("application/json", value.to_string())
    }

    pub fn multipart(mut form: Form) -> Result<Self> {
        let mut body = Vec::new();
        form.read_to_end(&mut body)?;
        let boundary = form.boundary();
        Ok(Self::new(
            &format!("multipart/form-data; boundary={boundary}"),
            body,
        ))
    }

    pub fn form<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let body = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(fields)
            .finish();
        Self::new("application/x-www-form-urlencoded", body)
    }

    pub fn with(mut self, name: HeaderName, value: String) -> Self {
        self.headers.push((name, value));
        self
    }

    /// False if the connection failed first, whether in DNS, a proxy or the TLS handshake.
    pub fn has_left(&self) -> bool {
        self.body.position() > 0
    }
}

pub struct Reply {
    pub url: Url,
    pub status: StatusCode,
    pub location: Option<String>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn page(&self) -> html::Document {
        html::Document::parse(&self.text())
    }

    pub fn words(&self) -> String {
        self.page().content().words()
    }

    /// The status and the start of the text, for a message.
    pub fn summary(&self) -> String {
        // Redacted before it is cut, so that no half of a secret is left.
        let words: String = secret::redact(&self.words())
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
        let parsed = serde_json::from_slice(&self.body)
            .ok()
            .filter(|_| self.status.is_success());
        parsed.ok_or_else(|| anyhow!("unexpected reply: {}", self.summary()))
    }
}

/// What the session's time-out is for.
pub(super) enum Patience {
    Whole,
    /// A large file may take any time, as long as it keeps coming.
    EachPart,
}

pub struct Session {
    agent: Agent,
    timeout: Duration,
    /// The value of an `Authorization` header, for sessions that talk to one host only.
    pub authorization: Option<String>,
    /// By origin, then by name.
    cookies: BTreeMap<String, BTreeMap<String, String>>,
}

impl Session {
    /// `timeout` is for one reply, in seconds.
    pub fn new(timeout: Option<u32>, user_agent: &str) -> Result<Self> {
        // The other provider adds post-quantum key exchange, and a large C library to the first build.
        #[allow(deprecated)]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let timeout = Duration::from_secs(timeout.unwrap_or(USUAL_REPLY_TIMEOUT).into());
        // A network that inspects TLS has put its own root among the system's.
        let roots = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            // A reused connection may turn out to be closed, which would look like a lost submission.
            .max_idle_connections(0)
            .max_redirects(0)
            .http_status_as_error(false)
            .tls_config(roots.build())
            .proxy(proxy::from_environment()?)
            .timeout_global(Some(timeout))
            .user_agent(user_agent);
        Ok(Self {
            agent: config.build().into(),
            timeout,
            authorization: None,
            cookies: BTreeMap::new(),
        })
    }

    pub fn get(&mut self, url: &Url) -> Result<Reply> {
        let reply = self.exchange(url, None)?;
        self.follow(reply)
    }

    pub fn post(&mut self, url: &Url, mut post: Post) -> Result<Reply> {
        let reply = self.exchange(url, Some(&mut post))?;
        self.follow(reply)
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

    /// One request and its reply, which may be a redirect.
    pub fn exchange(&mut self, url: &Url, post: Option<&mut Post>) -> Result<Reply> {
        let mut request = self.request(url);
        let response = match post {
            None => self.run(url, request.body(SendBody::none())?, Patience::Whole)?,
            Some(post) => {
                for (name, value) in &post.headers {
                    request = request.header(name, value);
                }
                let request = request
                    .method(Method::POST)
                    .header(header::CONTENT_TYPE, &post.content_type)
                    .header(header::CONTENT_LENGTH, post.body.get_ref().len());
                self.run(
                    url,
                    request.body(SendBody::from_reader(&mut post.body))?,
                    Patience::Whole,
                )?
            }
        };
        self.reply(url, response)
    }

    pub(super) fn request(&mut self, url: &Url) -> Builder {
        let jar = self.cookies.entry(url.origin()).or_default();
        let mut request = Request::builder().uri(url.uri());
        if !jar.is_empty() {
            let pairs: Vec<_> = jar
                .iter()
                .map(|(name, value)| format!("{name}={value}"))
                .collect();
            request = request.header(header::COOKIE, pairs.join("; "));
        }
        if let Some(value) = &self.authorization {
            request = request.header(header::AUTHORIZATION, value);
        }
        request
    }

    pub(super) fn reply(&mut self, url: &Url, mut response: Response<Body>) -> Result<Reply> {
        let jar = self.cookies.entry(url.origin()).or_default();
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
        let body = response.body_mut().with_config().limit(MAX_REPLY);
        let body = body.read_to_vec().map_err(|error| match error {
            ureq::Error::BodyExceedsLimit(_) => anyhow!("the reply is over 16 MB"),
            other => other.into(),
        })?;
        Ok(Reply {
            url: url.clone(),
            status: response.status(),
            location,
            body,
        })
    }

    pub(super) fn run(
        &self,
        url: &Url,
        request: Request<SendBody>,
        patience: Patience,
    ) -> Result<Response<Body>> {
        // No name under `.invalid` exists, so only a test's own proxy can answer for one.
        let is_real = !url.is_loopback() && !url.host().ends_with(".invalid");
        if is_real && config::is_set(LOOPBACK_ONLY) {
            bail!("{LOOPBACK_ONLY} forbids a request to {}", url.host());
        }
        let mut request = self.agent.configure_request(request);
        // Plain HTTP is allowed on loopback because it never leaves the machine, so no proxy for it.
        if url.is_loopback() {
            request = request.proxy(None);
        }
        if let Patience::EachPart = patience {
            let timeout = Some(self.timeout);
            request = request
                .timeout_global(None)
                .timeout_resolve(timeout)
                .timeout_connect(timeout)
                .timeout_per_read(timeout);
        }
        Ok(self.agent.run(request.build())?)
    }
}
