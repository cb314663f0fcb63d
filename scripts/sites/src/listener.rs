//! Receives problems from the browser: from Competitive Companion, or as pages from our userscript.

use crate::companion::Posted;
use crate::pages::Task;
use crate::web::loopback::{self, Rejection, Request, reject};
use anyhow::{Context, Result, bail};
use ojkit_problems::{Incoming, Judges};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::io::ErrorKind;
use std::sync::mpsc::{self, Receiver};
use ureq::http::StatusCode;

/// A userscript manager offers to install from an address that ends so.
pub const USERSCRIPT_PATH: &str = "/ojkit.user.js";
const USERSCRIPT: &str = include_str!("ojkit.user.js");

#[derive(Deserialize)]
struct Page {
    url: String,
    html: String,
}

/// Starts listening, and returns the port and the problems as they arrive.
pub fn listen(port: u16, judges: Judges) -> Result<(u16, Receiver<Incoming>)> {
    let (sender, problems) = mpsc::channel();
    // Answers before the work is done: the extension gives up after half a second.
    let served = loopback::serve(port, move |mut request| {
        let incoming = match (request.method(), request.path()) {
            ("GET", USERSCRIPT_PATH) => {
                let script = USERSCRIPT.replace("{{port}}", &request.port()?.to_string());
                return Ok(request.answer_as("text/javascript", &script)?);
            }
            ("POST", "/page") => {
                let Page { url, html } = read(&mut request)?;
                let task = Task::on(&html)
                    .or_else(|error| reject(StatusCode::BAD_REQUEST, error.to_string()))?;
                task.with(judges.problem_at(&url))
            }
            ("POST", _) => read::<Posted>(&mut request)?.incoming(&judges),
            _ => return reject(StatusCode::METHOD_NOT_ALLOWED, "it is not a POST"),
        };
        let _ = sender.send(incoming);
        Ok(request.answer("{}")?)
    });
    match served {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use by another program; choose another with --port")
        }
        other => Ok((
            other.with_context(|| format!("cannot listen on port {port}"))?,
            problems,
        )),
    }
}

fn read<T: DeserializeOwned>(request: &mut Request) -> Result<T, Rejection> {
    let body = request.body()?;
    // On CHelper's port, the extension puts this line first.
    let json = body.strip_prefix(b"json\n").unwrap_or(&body);
    serde_json::from_slice(json).or_else(|error| {
        reject(
            StatusCode::BAD_REQUEST,
            format!("it is not a problem: {error}"),
        )
    })
}
