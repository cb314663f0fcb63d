//! Runs the program that reads the input: on a plan, for a trace, or on a text, to check it.

use crate::places::Places;
use crate::plan::{Given, Guesses, Plan, Request};
use crate::server::Server;
use crate::trace::Trace;
use anyhow::{Context, Result, bail};
use ojkit::drawing::{Ending, Lack};
use ojkit_base::process::{self, Finished, Limits};
use ojkit_base::scratch::{self, TempDir};
use ojkit_base::{Program, indented, lock};
use std::collections::HashMap;
use std::fs::{self, File};
use std::process::Stdio;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::Duration;

/// The library's status for bad input.
const BAD_INPUT: i32 = 2;
/// How long a reader may go without a read.
const PATIENCE: Duration = Duration::from_secs(2);
/// A check gets one second more for so many bytes.
const BYTES_A_SECOND: usize = 2_000_000;
pub const UNSTATED: &str = "Not stated here:";

pub struct Reader {
    program: Program,
    kind: Kind,
    /// The constraints that it is known not to keep.
    unstated: Vec<String>,
    /// Each thread has its own, as on Linux a child dies with the thread that has started it.
    idle: Mutex<HashMap<ThreadId, Desk>>,
}

enum Kind {
    OnlyReads(Places),
    /// It may crash, overrun or return before it has read all.
    Solution(Limits),
}

/// The folder that a drawing runs in, with the process that waits there.
struct Desk {
    server: Option<Server>,
    folder: TempDir,
}

impl Reader {
    pub fn new(program: Program, places: Places, unstated: Vec<String>) -> Self {
        Self::of(program, Kind::OnlyReads(places), unstated)
    }

    /// `program` is the solution's drawing build.
    pub fn of_solution(program: Program, limits: Limits, unstated: Vec<String>) -> Self {
        Self::of(program, Kind::Solution(limits), unstated)
    }

    fn of(program: Program, kind: Kind, unstated: Vec<String>) -> Self {
        Self {
            program,
            kind,
            unstated,
            idle: Mutex::default(),
        }
    }

    pub fn is_solution(&self) -> bool {
        matches!(self.kind, Kind::Solution(_))
    }

    /// Ends the processes that wait. While any runs, the daemons of a build would count as its strays.
    pub(crate) fn rest(&self) {
        for server in lock(&self.idle).drain().filter_map(|(_, desk)| desk.server) {
            let _ = server.finish();
        }
    }

    fn translate(&self, text: &str) -> String {
        match &self.kind {
            Kind::OnlyReads(places) => places.translate(text),
            Kind::Solution(_) => text.into(),
        }
    }

    /// Why it does not take all of the text, if it does not. That names the line and the constraint.
    pub fn objection_to(&self, text: &[u8]) -> Result<Option<String>> {
        let folder = scratch::folder()?;
        let file = folder.path().join("input");
        fs::write(&file, text)?;
        let limits = Limits {
            time: PATIENCE + Duration::from_secs((text.len() / BYTES_A_SECOND) as u64),
            ..Limits::default()
        };
        let program = self.program.moved_to(folder.path(), &[])?;
        let run = process::run(&program, File::open(file)?.into(), limits)?;
        Ok(match run.code() {
            Some(0) => None,
            Some(BAD_INPUT) => Some(String::from_utf8_lossy(&run.stderr).trim().into()),
            // That is a finding.
            _ if self.is_solution() => None,
            Some(_) => Some(format!("the reader {}", self.trouble(&run))),
            // That says nothing of the text. A trace tells where it hangs.
            None => {
                let trace = self.trace_of(&String::from_utf8_lossy(text))?;
                bail!("the reader{} {}", trace.last_read(), self.trouble(&run))
            }
        })
    }

    pub(crate) fn trace_of(&self, text: &str) -> Result<Trace> {
        self.run(
            &Plan::for_reading(text),
            Given::Verbatim(text),
            &Guesses::new(),
        )
    }

    /// What it takes on trust in this input, one line each.
    pub fn assumptions_about(&self, text: &str) -> Result<Vec<String>> {
        Ok(self.assumptions_in(&self.trace_of(text)?))
    }

    pub(crate) fn assumptions_in(&self, trace: &Trace) -> Vec<String> {
        let guessed = trace.sites.iter().filter(|site| site.lack != Lack::Nothing);
        let mut guessed = Vec::from_iter(guessed.map(ToString::to_string));
        guessed.dedup();
        let guesses = (!guessed.is_empty()).then(|| format!("Guessed: {}", guessed.join(", ")));
        let unstated = self.unstated.iter().map(|it| format!("{UNSTATED} {it}"));
        guesses.into_iter().chain(unstated).collect()
    }

    pub(crate) fn run(&self, plan: &Plan, given: Given, guesses: &Guesses) -> Result<Trace> {
        let mut request = Request {
            plan,
            given,
            guesses,
            patience: match self.kind {
                Kind::Solution(limits) if !plan.is_small => limits.time.max(PATIENCE),
                _ => PATIENCE,
            },
            is_buffered: true,
        };
        let (mut trace, mut end) = self.run_once(&request)?;
        // An abort or an exit loses the end of the trace.
        if trace.ending == Ending::Unknown
            && trace.faults.is_empty()
            && end.as_ref().is_some_and(|it| it.exceeded.is_none())
        {
            request.is_buffered = false;
            (trace, end) = self.run_once(&request)?;
        }
        let who = if self.is_solution() {
            "solution"
        } else {
            "reader"
        };
        trace.stop = match (trace.ending, end) {
            (Ending::UnknownPlan, _) => bail!(
                "the package's library is not the one that this `judge` draws with; run `judge init --update`"
            ),
            (Ending::WantsText, _) => bail!(
                "the {who} reads with more than the forms of `read!`{}, such as with `input.line()`, `input!` or a type of its own",
                trace.last_read()
            ),
            (Ending::Idle, _) => Some(format!("the {who} does not get on{}", trace.last_read())),
            (_, Some(run)) if run.code() != Some(0) => Some(format!(
                "the {who}{} {}",
                trace.last_read(),
                self.trouble(&run)
            )),
            _ => None,
        };
        // Each further try would take as long.
        if !self.is_solution()
            && trace.faults.is_empty()
            && trace.ending != Ending::Returned
            && let Some(stop) = &trace.stop
        {
            bail!("{stop}");
        }
        Ok(trace)
    }

    /// With how the process has ended, if it has.
    fn run_once(&self, request: &Request) -> Result<(Trace, Option<Finished>)> {
        let idle = lock(&self.idle).remove(&thread::current().id());
        let mut desk = match idle {
            Some(desk) => desk,
            None => Desk {
                server: None,
                folder: scratch::folder()?,
            },
        };
        let (folder, file) = (desk.folder.path(), desk.folder.path().join("trace"));
        fs::write(folder.join("plan"), request.to_string())?;
        let mut program = self.program.moved_to(folder, &[])?;
        program
            .environment
            .insert("OJKIT_DRAW".into(), folder.into());
        let end = match self.kind {
            Kind::Solution(limits) => {
                let time = 2 * limits.time + PATIENCE;
                Some(process::run(
                    &program,
                    Stdio::null(),
                    Limits { time, ..limits },
                )?)
            }
            Kind::OnlyReads(_) => {
                let mut server = desk
                    .server
                    .take()
                    .map_or_else(|| Server::start(&program), Ok)?;
                if server.draw() {
                    desk.server = Some(server);
                    None
                } else {
                    Some(server.finish()?)
                }
            }
        };
        let text = fs::read(&file)
            .ok()
            .context("it does not read with `read!` inside ojkit's `run`")?;
        // A file system may write one that is cut to nothing to the disk at once.
        fs::remove_file(file)?;
        fs::remove_file(folder.join("plan"))?;
        lock(&self.idle).insert(thread::current().id(), desk);
        let trace = Trace::parse(&String::from_utf8_lossy(&text), &|place| {
            self.translate(place)
        });
        Ok((trace.context("its trace is damaged")?, end))
    }

    fn trouble(&self, run: &Finished) -> String {
        let stderr = String::from_utf8_lossy(&run.stderr);
        let lines = stderr
            .lines()
            .filter(|it| !it.is_empty() && !it.starts_with("note: "));
        let lines = Vec::from_iter(lines);
        run.ending()
            + &indented(&self.translate(&lines[lines.len().saturating_sub(3)..].join("\n")))
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.rest();
    }
}
