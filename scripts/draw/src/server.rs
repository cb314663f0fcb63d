//! A reader that stays alive, and makes one drawing for each line on its stdin. It answers each with a
//! zero byte. Starting a process would take longer than a small drawing does.

use anyhow::Result;
use ojkit_base::Program;
use ojkit_base::process::{Finished, Limits, Running};
use std::io::Write;
use std::process::{ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

const MOST_TIME: Duration = Duration::from_secs(30);
/// Nothing watches its time and memory for so long. A longer drawing is its last, and is watched.
const QUICK: Duration = Duration::from_millis(30);
/// So that the quick ones together stay far below `MOST_TIME`.
const MOST_DRAWINGS: u32 = 300;

pub struct Server {
    running: Running,
    /// It ends when this is closed.
    stdin: Option<ChildStdin>,
    answers: Receiver<()>,
    drawings: u32,
}

impl Server {
    pub fn start(program: &Program) -> Result<Self> {
        let limits = Limits {
            time: MOST_TIME,
            // For its next request.
            waiting: Duration::from_secs(u32::MAX.into()),
            ..Limits::default()
        };
        let (mut running, (answer, answers)) = (
            Running::start(program, Stdio::piped(), limits)?,
            mpsc::channel(),
        );
        running.read_stdout(move |bytes| {
            if bytes.contains(&0) {
                let _ = answer.send(());
            }
        });
        Ok(Self {
            stdin: running.take_stdin(),
            running,
            answers,
            drawings: 0,
        })
    }

    /// Says whether it has made the drawing, and is ready for another. If not, `finish` waits for it.
    pub fn draw(&mut self) -> bool {
        self.drawings += 1;
        let is_asked = (self.stdin.as_mut()).is_some_and(|it| it.write_all(b"\n").is_ok());
        is_asked && self.answers.recv_timeout(QUICK).is_ok() && self.drawings < MOST_DRAWINGS
    }

    pub fn finish(self) -> Result<Finished> {
        drop(self.stdin);
        self.running.finish()
    }
}
