//! Gets a file that may be too large for memory.

use super::http::{MAX_REDIRECTS, Patience, Reply, Session};
use super::url::Url;
use anyhow::{Context, Result, bail, ensure};
use ojkit_base::process::MB;
use ojkit_base::shown;
use ojkit_base::terminal::Progress;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use ureq::SendBody;
use ureq::http::{StatusCode, header};

const MAX_FILE: u64 = 1024 * MB;
/// A smaller file gets no progress of its own.
const LARGE: u64 = 2 * MB;

impl Session {
    /// Adds the rest to `path`, or writes it anew if the server cannot do that. The reply has a body
    /// only if it is no success.
    pub fn get_into(&mut self, url: &Url, path: &Path, shows_progress: bool) -> Result<Reply> {
        let (mut url, mut had) = (url.clone(), path.metadata().map_or(0, |file| file.len()));
        for _ in 0..=MAX_REDIRECTS {
            let mut request = self.request(&url);
            if had > 0 {
                request = request.header(header::RANGE, format!("bytes={had}-"));
            }
            let mut response =
                self.run(&url, request.body(SendBody::none())?, Patience::EachPart)?;
            let range = response.headers().get(header::CONTENT_RANGE);
            let goes_on = range.is_some_and(|it| {
                it.as_bytes()
                    .starts_with(format!("bytes {had}-").as_bytes())
            });
            match response.status() {
                StatusCode::OK => had = 0,
                StatusCode::PARTIAL_CONTENT if goes_on => {}
                StatusCode::PARTIAL_CONTENT | StatusCode::RANGE_NOT_SATISFIABLE if had > 0 => {
                    had = 0;
                    continue;
                }
                _ => {
                    let reply = self.reply(&url, response)?;
                    ensure!(
                        !reply.status.is_success(),
                        "unexpected reply: {}",
                        reply.summary()
                    );
                    let Some(location) = &reply.location else {
                        return Ok(reply);
                    };
                    url = url.redirected(location)?;
                    continue;
                }
            }
            let length = response.body().content_length();
            let progress = (shows_progress && length.is_none_or(|it| it >= LARGE))
                .then(|| Progress::counting("MB", length.map(|it| it.div_ceil(MB))));
            ensure!(
                had + length.unwrap_or(0) <= MAX_FILE,
                "the file is over 1 GB"
            );
            append(response.body_mut().as_reader(), path, had, progress)?;
            return Ok(Reply {
                url,
                status: StatusCode::OK,
                location: None,
                body: Vec::new(),
            });
        }
        bail!("it redirects without end")
    }
}

fn append(
    mut body: impl Read,
    path: &Path,
    mut size: u64,
    progress: Option<Progress>,
) -> Result<()> {
    let file = File::options()
        .create(true)
        .write(true)
        .append(size > 0)
        .truncate(size == 0)
        .open(path);
    let mut file = file.with_context(|| format!("cannot write {}", shown(path)))?;
    loop {
        match io::copy(&mut body.by_ref().take(MB), &mut file)? {
            0 => return Ok(()),
            more => size += more,
        }
        ensure!(size <= MAX_FILE, "the file is over 1 GB");
        progress.iter().for_each(Progress::advance);
    }
}
