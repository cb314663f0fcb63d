//! Runs one program under limits.

use crate::platform::{self, Sampler, Usage};
use crate::program::Program;
use crate::sync::lock;
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const MB: u64 = 1 << 20;
const SAMPLE_EVERY: Duration = Duration::from_millis(5);
/// How long to wait for a pipe that something we could not kill holds open.
const PIPE_GRACE: Duration = Duration::from_secs(2);
const STDERR_KEPT: usize = 64 << 10;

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
    /// A little more stack than memory makes endless recursion MLE, not a crash just before.
    pub fn stack(self) -> u64 {
        self.memory + 16 * MB
    }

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
        match self.exceeded {
            Some(resource) => format!(
                "went over the {} limit",
                format!("{resource:?}").to_lowercase()
            ),
            None => ending(self.status),
        }
    }
}

pub fn ending(status: ExitStatus) -> String {
    match platform::cause_of_death(status) {
        Some(cause) => format!("was killed by {cause}"),
        None => format!("exited with status {}", status.code().unwrap_or(-1)),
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
        let mut command = platform::with_stack(program, limits.stack());
        command
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // A backtrace would bury the panic's message.
        if !program.environment.contains_key("RUST_BACKTRACE") {
            command.env_remove("RUST_BACKTRACE");
        }
        let child = platform::spawn(&mut command);
        let mut child =
            child.with_context(|| format!("cannot run `{}`", program.path.display()))?;
        let started = Instant::now();
        let (sender, events) = mpsc::channel();
        let exit_sender = sender.clone();
        platform::on_exit(&child, move || _ = exit_sender.send(Event::Exited))?;
        let pipe = child.stderr.take().expect("stderr is piped");
        let (stdout, stderr) = (Shared::default(), Shared::default());
        let mut running = Self {
            child,
            limits,
            started,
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
        let reader = std::thread::Builder::new().name(platform::PIPE_READER.into());
        let started = reader.spawn(move || {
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
        started.expect("a thread can be started");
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
        let [stdout, stderr] =
            [&self.stdout, &self.stderr].map(|it| std::mem::take(&mut *lock(it)));
        let was_refused_memory = was_refused_memory(status, &stderr, self.limits.memory);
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
                Err(RecvTimeoutError::Timeout) => {
                    // Sleeping counts against a program. Waiting for a free processor does not.
                    peak = peak.max(sampler.usage());
                    let charged = self.started.elapsed().min(sampler.time_asleep() + peak.cpu);
                    let is_late = charged > self.limits.time + self.limits.waiting;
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

/// Whether the runtime of Rust or C++ aborted over an allocation that the system refused at once.
/// Words alone decide nothing: it takes the abort, and the runtime's whole line just before it.
fn was_refused_memory(status: ExitStatus, stderr: &[u8], limit: u64) -> bool {
    let is_report = |line: &str| {
        let size = line
            .strip_prefix("memory allocation of ")
            .and_then(|rest| rest.strip_suffix(" bytes failed"));
        size.is_some_and(|size| size.parse().is_ok_and(|size: u64| size > limit))
            || line == "terminate called after throwing an instance of 'std::bad_alloc'"
    };
    platform::was_aborted(status)
        && String::from_utf8_lossy(stderr)
            .lines()
            .rev()
            .take(2)
            .any(is_report)
}

/// Appends `bytes`, and keeps only the last `most` of the result.
pub fn keep_end(kept: &mut Vec<u8>, bytes: &[u8], most: usize) {
    kept.extend_from_slice(&bytes[bytes.len().saturating_sub(most)..]);
    kept.drain(..kept.len().saturating_sub(most));
}
