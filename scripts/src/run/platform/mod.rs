//! Everything about processes that differs between systems.
//!
//! `tree` watches and kills all that a program starts, which needs Linux. `group` starts, stops
//! and measures the program itself.

#[cfg_attr(unix, path = "group_unix.rs")]
#[cfg_attr(not(unix), path = "group_portable.rs")]
mod group;
#[cfg(target_os = "linux")]
mod sleep_linux;
#[cfg_attr(target_os = "linux", path = "tree_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "tree_portable.rs")]
mod tree;

pub use group::{ExitWatch, signal_name};
pub use tree::Sampler;

use std::io;
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The name of our threads that read a program's output, for which it may have to wait.
pub const PIPE_READER: &str = "pipe reader";

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
        }
    }
}

/// The programs now running, each the leader of a process group.
static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn leaders() -> MutexGuard<'static, Vec<u32>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn spawn(command: &mut Command, stack_bytes: u64) -> io::Result<Child> {
    let mut leaders = leaders();
    group::start_own_group(command);
    group::set_limits(command, stack_bytes);
    tree::prepare(command);
    let child = command.spawn().inspect_err(|_| _ = tree::sweep(&leaders))?;
    leaders.push(child.id());
    Ok(child)
}

/// Kills the program and all that it started, and returns how it ended and what it used.
pub fn finish(child: &mut Child) -> io::Result<(ExitStatus, Usage)> {
    group::kill(child.id());
    let mut leaders = leaders();
    let (status, mut usage) = group::reap(child)?;
    leaders.retain(|&leader| leader != child.id());
    let strays = tree::sweep(&leaders);
    usage.cpu += strays.cpu;
    Ok((status, usage.max(strays)))
}

/// Runs a tool such as cargo, and collects its output. Ctrl-C and SIGTERM reach it only through us,
/// so its death is never taken for a failure.
pub fn run_tool(command: &mut Command) -> io::Result<Output> {
    group::start_own_group(command);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    wait_for(command)
}

/// Runs a program on our own terminal, with no limit but a deep stack.
pub fn run_in_front(command: &mut Command, stack_bytes: u64) -> io::Result<ExitStatus> {
    group::set_limits(command, stack_bytes);
    Ok(wait_for(command)?.status)
}

fn wait_for(command: &mut Command) -> io::Result<Output> {
    let mut running = leaders();
    let child = command.spawn()?;
    let id = child.id();
    running.push(id);
    drop(running);
    let output = child.wait_with_output();
    leaders().retain(|&leader| leader != id);
    output
}

/// For Ctrl-C. The lock is never released, so nothing new can start.
pub fn kill_everything() {
    let leaders = leaders();
    leaders.iter().copied().for_each(group::kill);
    tree::sweep(&[]);
    std::mem::forget(leaders);
}
