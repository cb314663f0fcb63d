//! A program as the standard library sees it: no groups, limits or measurements.

use super::Usage;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::Sender;

pub fn start_own_group(_: &mut Command) {}

pub fn set_limits(_: &mut Command, _stack_bytes: u64) {}

pub struct ExitWatch;

impl ExitWatch {
    pub fn start<T>(_: &Child, _: Sender<T>, _: T) -> Self {
        Self
    }

    pub fn has_exited(&self, child: &mut Child) -> bool {
        !matches!(child.try_wait(), Ok(None))
    }
}

/// `reap` does the killing, and Ctrl-C reaches the program through the shared console.
pub fn kill(_leader: u32) {}

pub fn reap(child: &mut Child) -> io::Result<(ExitStatus, Usage)> {
    let _ = child.kill();
    Ok((child.wait()?, Usage::default()))
}

pub fn signal_name(_: ExitStatus) -> Option<String> {
    None
}
