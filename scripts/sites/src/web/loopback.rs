//! A small HTTP server that only this machine's browser extensions may talk to.

use ojkit_base::terminal::warn;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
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

pub struct Rejection(StatusCode, String);

pub fn reject<T>(status: StatusCode, reason: impl Into<String>) -> Result<T, Rejection> {
    Err(Rejection(status, reason.into()))
}

impl From<io::Error> for Rejection {
    fn from(error: io::Error) -> Self {
        Self(StatusCode::BAD_REQUEST, error.to_string())
    }
}

pub struct Request<'a> {
    head: httparse::Request<'a, 'a>,
    rest: BufReader<&'a TcpStream>,
}

impl Request<'_> {
    pub fn method(&self) -> &str {
        self.head.method.unwrap_or_default()
    }

    pub fn path(&self) -> &str {
        self.head.path.unwrap_or_default()
    }

    /// The one that it has come to.
    pub fn port(&self) -> io::Result<u16> {
        Ok(self.rest.get_ref().local_addr()?.port())
    }

    pub fn header(&self, name: &str) -> Option<String> {
        let mut headers = self.head.headers.iter();
        let found = headers.find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(found.value).into())
    }

    pub fn body(&mut self) -> Result<Vec<u8>, Rejection> {
        let length = match self.header("content-length").and_then(|it| it.parse().ok()) {
            None => return reject(StatusCode::LENGTH_REQUIRED, "it has no Content-Length"),
            Some(length) if length > MAX_BODY => {
                return reject(StatusCode::PAYLOAD_TOO_LARGE, "its body is over 16 MB");
            }
            Some(length) => length,
        };
        if self.header("expect").is_some() {
            let stream = self.rest.get_mut();
            stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = Vec::new();
        self.rest.by_ref().take(length).read_to_end(&mut body)?;
        Ok(body)
    }

    /// Answers with status 200.
    pub fn answer(&mut self, json: &str) -> io::Result<()> {
        self.answer_as("application/json", json)
    }

    pub fn answer_as(&mut self, kind: &str, body: &str) -> io::Result<()> {
        // Only an extension's request comes this far.
        let permits = self.header("origin").map(|origin| {
            format!(
                "Access-Control-Allow-Origin: {origin}\r\nAccess-Control-Allow-Methods: GET, POST\r\n\
                 Access-Control-Allow-Headers: content-type, cph-submit\r\nAccess-Control-Allow-Private-Network: true\r\n"
            )
        });
        let headers = permits.unwrap_or_default() + "Content-Type: " + kind;
        respond(self.rest.get_ref(), StatusCode::OK, &headers, body)
    }
}

/// Hands each request to `handler`, which answers or rejects it, until the program ends. Returns
/// the port, which the system chooses if `port` is 0.
pub fn serve(
    port: u16,
    handler: impl Fn(Request) -> Result<(), Rejection> + Send + Sync + 'static,
) -> io::Result<u16> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let port = first.local_addr()?.port();
    // `localhost` may mean either address, but not every machine has IPv6.
    let second = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
        other => other.ok(),
    };
    let handler = Arc::new(handler);
    for listener in std::iter::once(first).chain(second) {
        let handler = handler.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let handler = handler.clone();
                std::thread::spawn(move || converse(&stream, &*handler));
            }
        });
    }
    Ok(port)
}

type Handler = dyn Fn(Request) -> Result<(), Rejection>;

fn converse(stream: &TcpStream, handler: &Handler) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    if let Err(Rejection(status, reason)) = receive(stream, handler) {
        warn(format!("refused a request: {reason}"));
        respond(stream, status, "Content-Type: text/plain", &reason)?;
    }
    // Closing with data unread would reset the connection before the answer is read.
    io::copy(&mut stream.take(4 * MAX_BODY), &mut io::sink()).map(drop)
}

fn receive(stream: &TcpStream, handler: &Handler) -> Result<(), Rejection> {
    let mut reader = BufReader::new(stream).take(MAX_HEAD);
    let mut text = Vec::new();
    while !text.ends_with(b"\r\n\r\n") && reader.read_until(b'\n', &mut text)? > 0 {}
    if text.is_empty() {
        return Ok(());
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut head = httparse::Request::new(&mut headers);
    if !head.parse(&text).is_ok_and(|status| status.is_complete()) {
        return reject(StatusCode::BAD_REQUEST, "it is not HTTP");
    }
    let rest = reader.into_inner();
    let mut request = Request { head, rest };
    // Any web page can post to localhost, but its browser then names it as the origin.
    let is_extension = |origin: String| EXTENSION_ORIGINS.iter().any(|it| origin.starts_with(it));
    if !request.header("origin").is_none_or(is_extension) {
        return reject(
            StatusCode::FORBIDDEN,
            "it comes from a web page, not from the extension",
        );
    }
    // A browser may ask first whether the extension is welcome.
    if request.method() == "OPTIONS" && request.header("origin").is_some() {
        return Ok(request.answer("")?);
    }
    handler(request)
}

fn respond(
    mut stream: &TcpStream,
    status: StatusCode,
    headers: &str,
    body: &str,
) -> io::Result<()> {
    let length = body.len();
    let reply = format!(
        "HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {length}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n{body}"
    );
    stream.write_all(reply.as_bytes())?;
    // A client that has its answer may be gone already.
    let _ = stream.shutdown(Shutdown::Write);
    Ok(())
}
