//! Ctrl-C and SIGTERM.

use crate::failure::Failure;
use crate::sync::lock;
use crate::{platform, scratch};
use anyhow::Result;
use std::sync::{Mutex, MutexGuard};

static HELD_OFF: Mutex<()> = Mutex::new(());

/// Programs run in process groups of their own, which the terminal's Ctrl-C does not reach.
pub fn handle() -> Result<()> {
    Ok(ctrlc::set_handler(|| end())?)
}

/// While the result lives, an interruption waits. For files that must be written together; start
/// no program meanwhile.
pub fn hold_off() -> MutexGuard<'static, ()> {
    lock(&HELD_OFF)
}

fn end() -> ! {
    let _never_released = hold_off();
    platform::kill_everything();
    scratch::remove_all();
    std::process::exit(Failure::Interrupted.exit_status().into())
}
