//! `judge listen` in the background, and the browser extension's part.

use super::{Background, Sandbox, eventually};
use std::io::{Read, Write};
use std::net::TcpStream;

pub struct Listener {
    pub port: u16,
    _judge: Background,
}

impl Listener {
    pub fn start(sandbox: &Sandbox) -> Self {
        let log = std::fs::File::create(sandbox.path("../log")).unwrap();
        let judge = sandbox
            .judge_command("listen --port 0")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        let _judge = Background(judge);
        eventually("the listener", || sandbox.read("../log").contains("Ctrl-C"));
        let port = sandbox
            .read("../log")
            .split([':', ';'])
            .nth(1)
            .unwrap()
            .parse()
            .unwrap();
        Self { port, _judge }
    }

    /// Returns the status of the reply.
    pub fn post(&self, headers: &str, body: &str) -> String {
        self.ask("POST /", headers, body)[9..12].into()
    }

    /// Returns the whole reply.
    pub fn ask(&self, request: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        write!(
            stream,
            "{request} HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    /// Posts a problem or its page, and waits until it has been imported.
    pub fn import(&self, sandbox: &Sandbox, problem: &serde_json::Value) {
        let request = if problem.get("html").is_some() {
            "POST /page"
        } else {
            "POST /"
        };
        let imported = || sandbox.read("../log").matches(" sample(s) of ").count();
        let before = imported();
        assert_eq!(&self.ask(request, "", &problem.to_string())[9..12], "200");
        eventually("the import", || imported() > before);
    }
}
