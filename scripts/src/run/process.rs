//! Runs one program under limits.

use super::platform::{self, ExitWatch, Sampler, Usage};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const MB: u64 = 1 << 20;
const SAMPLE_EVERY: Duration = Duration::from_millis(5);
/// However busy the machine, a program gets at most this many times its limit of wall time.
const WALL_FACTOR: u32 = 10;
/// How long to wait for a pipe that something we could not kill holds open.
const PIPE_GRACE: Duration = Duration::from_secs(2);
const STDERR_KEPT: usize = 4096;
/// How runtimes report an allocation so large that the system refuses it at once.
const OUT_OF_MEMORY: &[&str] = &["memory allocation of ", "std::bad_alloc", "MemoryError"];

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<PathBuf>,
}

impl Program {
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            ..Self::default()
        }
    }

    pub fn with<T: Into<OsString>>(&self, more: impl IntoIterator<Item = T>) -> Self {
        let mut program = self.clone();
        program.arguments.extend(more.into_iter().map(Into::into));
        program
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// Wall time on top of `time`, for waiting on an interactor.
    pub waiting: Duration,
    /// In bytes, as is `output`.
    pub memory: u64,
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            waiting: Duration::ZERO,
            memory: 1024 * MB,
            output: 64 * MB,
        }
    }
}

impl Limits {
    /// For the programs around a solution: checkers, generators, brute forces.
    pub fn for_helpers(self) -> Self {
        let usual = Self::default();
        Self {
            time: usual.time.max(self.time * 2),
            memory: usual.memory.max(self.memory),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Time,
    Memory,
    Output,
}

pub struct Finished {
    pub status: ExitStatus,
    pub exceeded: Option<Resource>,
    pub usage: Usage,
    pub wall: Duration,
    pub stdout: Vec<u8>,
    /// Only the end of it.
    pub stderr: Vec<u8>,
}

impl Finished {
    /// The exit code, unless a limit or a signal ended the program.
    pub fn code(&self) -> Option<i32> {
        self.status.code().filter(|_| self.exceeded.is_none())
    }

    /// How it ended, in words.
    pub fn ending(&self) -> String {
        match (self.exceeded, platform::signal_name(self.status)) {
            (Some(resource), _) => format!(
                "went over the {} limit",
                format!("{resource:?}").to_lowercase()
            ),
            (None, Some(signal)) => format!("was killed by {signal}"),
            (None, None) => format!("exited with status {}", self.status.code().unwrap_or(-1)),
        }
    }
}

enum Event {
    Exited,
    TooMuchOutput,
    PipeClosed,
}

type Shared = Arc<Mutex<Vec<u8>>>;

pub struct Running {
    child: Child,
    limits: Limits,
    started: Instant,
    exit: ExitWatch,
    sender: Sender<Event>,
    events: Receiver<Event>,
    open_pipes: usize,
    stdout: Shared,
    stderr: Shared,
}

/// Runs a program to its end, and collects its output.
pub fn run(program: &Program, stdin: Stdio, limits: Limits) -> Result<Finished> {
    let mut running = Running::start(program, stdin, limits)?;
    let stdout = running.stdout.clone();
    running.read_stdout(move |bytes| lock(&stdout).extend_from_slice(bytes));
    running.finish()
}

impl Running {
    pub fn start(program: &Program, stdin: Stdio, limits: Limits) -> Result<Self> {
        let mut command = Command::new(&program.path);
        command
            .args(&program.arguments)
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // A backtrace would push the panic's message out of the end of stderr.
        command.env_remove("RUST_BACKTRACE");
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        // A little more stack than memory makes endless recursion MLE, not a crash just before.
        let child = platform::spawn(&mut command, limits.memory + 16 * MB);
        let mut child =
            child.with_context(|| format!("cannot run `{}`", program.path.display()))?;
        let started = Instant::now();
        let (sender, events) = mpsc::channel();
        let exit = ExitWatch::start(&child, sender.clone(), Event::Exited);
        let pipe = child.stderr.take().expect("stderr is piped");
        let (stdout, stderr) = (Shared::default(), Shared::default());
        let mut running = Self {
            child,
            limits,
            started,
            exit,
            sender,
            events,
            open_pipes: 0,
            stdout,
            stderr: stderr.clone(),
        };
        running.drain(pipe, u64::MAX, move |bytes| {
            keep_end(&mut lock(&stderr), bytes, STDERR_KEPT)
        });
        Ok(running)
    }

    pub fn take_stdin(&mut self) -> Option<std::process::ChildStdin> {
        self.child.stdin.take()
    }

    /// Hands the output to `take` as it arrives. `take` is dropped when the output ends.
    pub fn read_stdout(&mut self, take: impl FnMut(&[u8]) + Send + 'static) {
        let pipe = self
            .child
            .stdout
            .take()
            .expect("stdout is piped, and read once");
        self.drain(pipe, self.limits.output, take);
    }

    fn drain(
        &mut self,
        pipe: impl Read + Send + 'static,
        mut allowance: u64,
        mut take: impl FnMut(&[u8]) + Send + 'static,
    ) {
        let sender = self.sender.clone();
        self.open_pipes += 1;
        std::thread::spawn(move || {
            // Unlike a zeroed buffer, this one touches only the pages that it fills.
            let mut pipe = BufReader::with_capacity(1 << 16, pipe);
            loop {
                match pipe.fill_buf() {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Ok([]) | Err(_) => break,
                    Ok(bytes) if bytes.len() as u64 > allowance => {
                        break drop(sender.send(Event::TooMuchOutput));
                    }
                    Ok(bytes) => {
                        let length = bytes.len();
                        allowance -= length as u64;
                        take(bytes);
                        pipe.consume(length);
                    }
                }
            }
            drop(take);
            let _ = sender.send(Event::PipeClosed);
        });
    }

    /// Kills the program at once.
    pub fn abandon(mut self) -> Result<()> {
        platform::finish(&mut self.child)?;
        Ok(())
    }

    /// Waits until the program ends or goes over a limit, then kills what is left of it.
    pub fn finish(mut self) -> Result<Finished> {
        let (mut exceeded, sampled) = self.watch();
        let wall = self.started.elapsed();
        let (status, usage) = platform::finish(&mut self.child)?;
        while self.open_pipes > 0 {
            match self.events.recv_timeout(PIPE_GRACE) {
                Ok(Event::PipeClosed) => self.open_pipes -= 1,
                Ok(Event::TooMuchOutput) => exceeded = exceeded.or(Some(Resource::Output)),
                Ok(Event::Exited) => {}
                Err(_) => break,
            }
        }
        let usage = usage.max(sampled);
        let (stdout, stderr) = (
            std::mem::take(&mut *lock(&self.stdout)),
            std::mem::take(&mut *lock(&self.stderr)),
        );
        let last_words = String::from_utf8_lossy(&stderr);
        let was_refused_memory = !status.success()
            && OUT_OF_MEMORY
                .iter()
                .any(|message| last_words.contains(message));
        let exceeded = exceeded
            .or(self.over_limit(usage))
            .or(was_refused_memory.then_some(Resource::Memory));
        Ok(Finished {
            status,
            exceeded,
            usage,
            wall,
            stdout,
            stderr,
        })
    }

    fn watch(&mut self) -> (Option<Resource>, Usage) {
        let mut sampler = Sampler::new(self.child.id());
        let mut peak = Usage::default();
        loop {
            match self.events.recv_timeout(SAMPLE_EVERY) {
                Ok(Event::Exited) | Err(RecvTimeoutError::Disconnected) => return (None, peak),
                Ok(Event::TooMuchOutput) => return (Some(Resource::Output), peak),
                Ok(Event::PipeClosed) => self.open_pipes -= 1,
                Err(RecvTimeoutError::Timeout) if self.exit.has_exited(&mut self.child) => {
                    return (None, peak);
                }
                Err(RecvTimeoutError::Timeout) => {
                    // Sleeping counts against a program. Waiting for a free processor does not.
                    let (wall, allowed) = (
                        self.started.elapsed(),
                        self.limits.time + self.limits.waiting,
                    );
                    peak = peak.max(sampler.usage());
                    let is_late = wall > allowed
                        && (wall > allowed + sampler.time_queued() || wall > allowed * WALL_FACTOR);
                    if let Some(resource) =
                        self.over_limit(peak).or(is_late.then_some(Resource::Time))
                    {
                        return (Some(resource), peak);
                    }
                }
            }
        }
    }

    fn over_limit(&self, usage: Usage) -> Option<Resource> {
        let memory = (usage.memory > self.limits.memory).then_some(Resource::Memory);
        memory.or((usage.cpu > self.limits.time).then_some(Resource::Time))
    }
}

pub fn lock<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Appends `bytes`, and keeps only the last `most` of the result.
pub fn keep_end(kept: &mut Vec<u8>, bytes: &[u8], most: usize) {
    kept.extend_from_slice(&bytes[bytes.len().saturating_sub(most)..]);
    kept.drain(..kept.len().saturating_sub(most));
}
