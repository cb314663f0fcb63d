//! Receives the browser extension's posts on loopback.

use super::companion::Posted;
use crate::report::warn;
use anyhow::{Context, Result, bail};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use ureq::http::StatusCode;

const MAX_BODY: u64 = 16 << 20;
const MAX_HEAD: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(10);
const EXTENSION_ORIGINS: &[&str] = &[
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

/// Starts listening, and returns the port and the problems as they arrive.
pub fn listen(port: u16) -> Result<(u16, Receiver<Posted>)> {
    let bind = |address: IpAddr, port| match TcpListener::bind((address, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use by another program; choose another with --port")
        }
        other => Ok(other),
    };
    let first = bind(Ipv4Addr::LOCALHOST.into(), port)?
        .with_context(|| format!("cannot listen on port {port}"))?;
    let port = first.local_addr()?.port();
    // `localhost` may mean either address, but not every machine has IPv6.
    let second = bind(Ipv6Addr::LOCALHOST.into(), port)?.ok();
    let (sender, problems) = mpsc::channel();
    for listener in std::iter::once(first).chain(second) {
        let sender = sender.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let sender = sender.clone();
                std::thread::spawn(move || serve(&stream, &sender));
            }
        });
    }
    Ok((port, problems))
}

struct Rejection(StatusCode, String);

impl From<io::Error> for Rejection {
    fn from(error: io::Error) -> Self {
        Self(StatusCode::BAD_REQUEST, error.to_string())
    }
}

/// Answers before the work is done: the extension gives up after half a second.
fn serve(mut stream: &TcpStream, problems: &Sender<Posted>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let (status, reason) = match receive(stream) {
        Ok(None) => return Ok(()),
        Ok(Some(posted)) => {
            let _ = problems.send(posted);
            (StatusCode::OK, String::new())
        }
        Err(Rejection(status, reason)) => {
            warn(format!("refused a request: {reason}"));
            (status, reason)
        }
    };
    write!(
        stream,
        "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{reason}",
        reason.len()
    )?;
    // Closing with data unread would reset the connection before the answer is read.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(4 * MAX_BODY), &mut io::sink()).map(drop)
}

/// `None` if the client left without a word.
fn receive(mut stream: &TcpStream) -> Result<Option<Posted>, Rejection> {
    let reject = |status, reason: &str| Err(Rejection(status, reason.into()));
    let mut reader = BufReader::new(stream).take(MAX_HEAD);
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") && reader.read_until(b'\n', &mut head)? > 0 {}
    if head.is_empty() {
        return Ok(None);
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    if !request
        .parse(&head)
        .is_ok_and(|status| status.is_complete())
    {
        return reject(StatusCode::BAD_REQUEST, "it is not HTTP");
    }
    let header = |name: &str| {
        let found = request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };
    // Any web page can post to localhost, but its browser then names it as the origin.
    if header("origin").is_some_and(|origin| {
        !EXTENSION_ORIGINS
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    }) {
        return reject(
            StatusCode::FORBIDDEN,
            "it comes from a web page, not from the extension",
        );
    }
    if request.method != Some("POST") {
        return reject(StatusCode::METHOD_NOT_ALLOWED, "it is not a POST");
    }
    let length = match header("content-length").and_then(|length| length.parse().ok()) {
        None => return reject(StatusCode::LENGTH_REQUIRED, "it has no Content-Length"),
        Some(length) if length > MAX_BODY => {
            return reject(StatusCode::PAYLOAD_TOO_LARGE, "its body is over 16 MB");
        }
        Some(length) => length,
    };
    if header("expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = Vec::new();
    reader.set_limit(length);
    reader.read_to_end(&mut body)?;
    // On CHelper's port, the extension puts this line first.
    let json = body.strip_prefix(b"json\n").unwrap_or(&body);
    serde_json::from_slice(json).map(Some).map_err(|error| {
        Rejection(
            StatusCode::BAD_REQUEST,
            format!("it is not a problem: {error}"),
        )
    })
}
