//! A reader that stays alive, and makes one drawing for each line on its stdin. It answers each with a
//! zero byte. Starting a process would take longer than a small drawing does.

use anyhow::{Result, anyhow};
use ojkit_base::process::{Finished, Limits, Resource, Running};
use ojkit_base::{Program, lock};
use std::io::Write;
use std::process::{ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// For one drawing.
const MOST_TIME: Duration = Duration::from_secs(30);

pub struct Server {
    /// It ends when this is closed.
    stdin: Option<ChildStdin>,
    answers: Receiver<()>,
    deadline: Arc<Mutex<Option<Instant>>>,
    watcher: JoinHandle<Result<Finished>>,
}

impl Server {
    pub fn start(program: Program) -> Self {
        let deadline = Arc::new(Mutex::new(None));
        let ((give_stdin, stdin), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        let shared = deadline.clone();
        // On Linux a child dies with the thread that has started it.
        let watcher = std::thread::spawn(move || {
            let limits = Limits {
                time: Duration::from_secs(u32::MAX.into()),
                ..Limits::default()
            };
            let mut running = Running::start(&program, Stdio::piped(), limits)?;
            running.read_stdout(move |bytes| {
                if bytes.contains(&0) {
                    let _ = answer.send(());
                }
            });
            let _ = give_stdin.send(running.take_stdin());
            let is_late = || lock(&shared).is_some_and(|deadline| Instant::now() > deadline);
            running.wait(|| is_late().then_some(Resource::Time));
            running.finish()
        });
        Self {
            stdin: stdin.recv().ok().flatten(),
            answers,
            deadline,
            watcher,
        }
    }

    /// Says whether it has made the drawing, and is ready for another.
    pub fn draw(&mut self) -> bool {
        *lock(&self.deadline) = Some(Instant::now() + MOST_TIME);
        let is_asked = (self.stdin.as_mut()).is_some_and(|it| it.write_all(b"\n").is_ok());
        let has_answered = is_asked && self.answers.recv().is_ok();
        *lock(&self.deadline) = None;
        has_answered
    }

    pub fn finish(self) -> Result<Finished> {
        drop(self.stdin);
        (self.watcher.join()).map_err(|_| anyhow!("watching the reader has failed"))?
    }
}
