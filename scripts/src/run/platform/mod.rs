//! Everything about processes that differs between systems.
//!
//! `tree` watches and kills all that a program starts, which needs Linux. `group` starts, stops
//! and measures the program itself.

#[cfg_attr(unix, path = "group_unix.rs")]
#[cfg_attr(not(unix), path = "group_portable.rs")]
mod group;
#[cfg_attr(target_os = "linux", path = "tree_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "tree_portable.rs")]
mod tree;

pub use group::{ExitWatch, signal_name};
pub use tree::Sampler;

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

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
    group::prepare(command, stack_bytes);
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

/// For Ctrl-C. The lock is never released, so nothing new can start.
pub fn kill_everything() {
    let leaders = leaders();
    leaders.iter().copied().for_each(group::kill);
    tree::sweep(&[]);
    std::mem::forget(leaders);
}
