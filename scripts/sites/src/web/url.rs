//! A judge's address: HTTPS or loopback, and never left by a redirect.

use anyhow::{Context, Result, bail, ensure};
use oxiri::{Iri, IriRef};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::net::IpAddr;
use ureq::http::Uri;

const CONTROLS_AND_BLANK: &AsciiSet = &CONTROLS.add(b' ');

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

    /// The front page of the host in any address, by HTTPS unless it is this machine.
    pub fn on_host_of(uri: &Uri) -> Result<Self> {
        let given = Self(uri.clone());
        match given.is_loopback() {
            true => Self::parse(&given.origin()),
            false => Self::parse(&given.origin().replacen("http:", "https:", 1)),
        }
    }

    /// This address with `rest` after it.
    pub fn and(&self, rest: &str) -> Result<Self> {
        Self::parse(&format!("{}{rest}", self.to_string().trim_end_matches('/')))
    }

    pub fn uri(&self) -> &Uri {
        &self.0
    }

    pub fn host(&self) -> String {
        self.0.host().unwrap_or_default().to_lowercase()
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.host().replace(['[', ']'], "");
        host == "localhost"
            || host
                .parse::<IpAddr>()
                .is_ok_and(|address| address.is_loopback())
    }

    pub fn origin(&self) -> String {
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
    pub fn redirected(&self, location: &str) -> Result<Self> {
        // Servers send blanks and other characters as they are, and browsers take them.
        let location = utf8_percent_encode(location, CONTROLS_AND_BLANK).to_string();
        let base = Iri::parse_unchecked(self.to_string());
        Self::parse(&base.resolve_unchecked(&IriRef::parse_unchecked(location)))
            .ok()
            .filter(|target| target.origin() == self.origin())
            .context("it redirects to another host, which is not followed")
    }
}

impl std::fmt::Display for Url {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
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
            ("../c/./d?e=[é]", "/c/d?e=[%C3%A9]"),
            ("../../..", "/"),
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
            "//judge.example@other.example/",
            "https://judge.example.other.example/",
        ] {
            assert!(start.redirected(location).is_err(), "{location}");
        }
    }
}
