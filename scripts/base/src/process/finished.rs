//! How a program has ended.

use super::limits::{Limits, MB, Resource};
use crate::platform::{self, Usage};
use std::process::ExitStatus;
use std::time::Duration;

pub struct Finished {
    pub status: ExitStatus,
    pub exceeded: Option<Resource>,
    pub limits: Limits,
    pub usage: Usage,
    pub wall: Duration,
    /// What counts against the time limit: CPU time, and the time asleep.
    pub charged: Duration,
    pub stdout: Vec<u8>,
    /// Only the end of it.
    pub stderr: Vec<u8>,
}

impl Finished {
    /// The exit code, unless a limit or a signal ended the program.
    pub fn code(&self) -> Option<i32> {
        self.status.code().filter(|_| self.exceeded.is_none())
    }

    /// Whether other programs beside it may be why it ended so.
    pub fn may_be_crowded_out(&self) -> bool {
        match self.exceeded {
            Some(resource) => resource != Resource::Output,
            // As the system does when it runs out of memory.
            None => platform::was_killed(self.status),
        }
    }

    /// How it ended, in words.
    pub fn ending(&self) -> String {
        match self.exceeded {
            Some(Resource::Time) => "went over the time limit".into(),
            Some(Resource::Memory) => "went over the memory limit".into(),
            Some(Resource::Output) => format!(
                "went over the output limit of {} MB, which `output_limit` in problem.toml can raise",
                self.limits.output / MB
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

/// Whether the runtime of Rust or C++ aborted over an allocation that the system refused at once.
/// Words alone decide nothing: it takes the abort, and the runtime's whole line just before it.
pub fn was_refused_memory(status: ExitStatus, stderr: &[u8], limit: u64) -> bool {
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
