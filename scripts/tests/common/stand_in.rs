//! A small HTTP server that records what it is sent.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Request {
    /// Such as `GET /path?query`.
    pub line: String,
    headers: HashMap<String, String>,
    pub body: String,
}

impl Request {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", String::as_str)
    }

    pub fn form(&self) -> HashMap<String, String> {
        form_urlencoded::parse(self.body.as_bytes())
            .into_owned()
            .collect()
    }
}

#[derive(Clone)]
pub enum Reply {
    With {
        status: u16,
        header: String,
        body: Vec<u8>,
    },
    /// A success whose connection breaks after `sent` bytes of the body.
    CutShort {
        body: Vec<u8>,
        sent: usize,
    },
    Drop,
    Hang,
}

pub fn reply(status: u16, body: impl AsRef<[u8]>) -> Reply {
    reply_with(status, "Server: stand-in", body)
}

pub fn reply_with(status: u16, header: &str, body: impl AsRef<[u8]>) -> Reply {
    Reply::With {
        status,
        header: header.into(),
        body: body.as_ref().into(),
    }
}

/// Gives these replies in turn, and then the last one again and again.
pub fn in_turn(replies: Vec<Reply>) -> impl FnMut() -> Reply + Send {
    let mut next = 0;
    move || {
        next += 1;
        replies[next.min(replies.len()) - 1].clone()
    }
}

pub struct StandIn {
    pub address: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl StandIn {
    pub fn start(answer: impl FnMut(&Request) -> Reply + Send + 'static) -> Self {
        Self::behind("http", |stream| stream, answer)
    }

    /// `wrap` may put a layer, such as TLS, on each connection.
    pub fn behind<S: Read + Write>(
        scheme: &str,
        wrap: impl Fn(TcpStream) -> S + Send + 'static,
        mut answer: impl FnMut(&Request) -> Reply + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, requests) = (
            format!("{scheme}://{}", listener.local_addr().unwrap()),
            Arc::new(Mutex::new(Vec::new())),
        );
        let log = requests.clone();
        std::thread::spawn(move || {
            let mut held = Vec::new();
            for mut stream in listener.incoming().flatten().map(wrap) {
                let Some(request) = read(&mut stream) else {
                    continue;
                };
                log.lock().unwrap().push(request.clone());
                match answer(&request) {
                    Reply::With {
                        status,
                        header,
                        body,
                    } => {
                        let length = body.len();
                        let head = format!(
                            "HTTP/1.1 {status} X\r\n{header}\r\nContent-Length: {length}\r\n\r\n"
                        );
                        // The client hangs up on a reply that is too long.
                        let _ = stream.write_all(&[head.as_bytes(), &body].concat());
                    }
                    Reply::CutShort { body, sent } => {
                        let head =
                            format!("HTTP/1.1 200 X\r\nContent-Length: {}\r\n\r\n", body.len());
                        let _ = stream.write_all(&[head.as_bytes(), &body[..sent]].concat());
                    }
                    Reply::Hang => held.push(stream),
                    Reply::Drop => {}
                }
            }
        });
        Self { address, requests }
    }

    /// The requests whose first line has `part` in it.
    pub fn received(&self, part: &str) -> Vec<Request> {
        self.requests
            .lock()
            .unwrap()
            .iter()
            .filter(|request| request.line.contains(part))
            .cloned()
            .collect()
    }
}

/// `None` if the client gives up first.
pub fn read(stream: impl Read) -> Option<Request> {
    let mut reader = BufReader::new(stream);
    let mut lines = reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty());
    let line = lines.next()?.trim_end_matches(" HTTP/1.1").into();
    let header = |line: String| {
        line.split_once(": ")
            .map(|(name, value)| (name.to_lowercase(), value.into()))
    };
    let mut request = Request {
        line,
        headers: lines.filter_map(header).collect(),
        body: String::new(),
    };
    reader
        .take(request.header("content-length").parse().unwrap_or(0))
        .read_to_string(&mut request.body)
        .ok()?;
    Some(request)
}
