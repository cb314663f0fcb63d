//! A program as a Windows job, which holds all that it starts.

use super::Usage;
use super::job_windows::{self, Job};
use crate::sync::lock;
use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex};
use windows_sys::Win32::Foundation::{self as status, HANDLE};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, INFINITE, PROCESS_TERMINATE, TerminateProcess,
    WaitForSingleObject,
};

pub use super::stack_windows::with_stack;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The documented way takes a list of all the machine's threads, as std keeps the handle.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// By the id of their first process.
static JOBS: Mutex<BTreeMap<u32, Arc<Job>>> = Mutex::new(BTreeMap::new());

pub fn job_of(leader: u32) -> Option<Arc<Job>> {
    lock(&JOBS).get(&leader).cloned()
}

/// Ctrl-C does not reach a new group.
pub fn start_own_group(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// The program waits until it is in its job, so that no child of it escapes.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let job = Job::new()?;
    let mut child = command
        .creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED)
        .spawn()?;
    let started = job.assign(child.as_handle()).and_then(|()| {
        // SAFETY: the handle is open for as long as `child` lives.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0 => Ok(()),
            code => Err(io::Error::other(format!(
                "it cannot be resumed ({code:#x})"
            ))),
        }
    });
    started.inspect_err(|_| _ = child.kill())?;
    lock(&JOBS).insert(child.id(), job.into());
    Ok(child)
}

pub fn on_exit(child: &Child, report: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let process = child.as_handle().try_clone_to_owned()?;
    std::thread::spawn(move || {
        // SAFETY: this thread owns the handle.
        unsafe { WaitForSingleObject(process.as_raw_handle(), INFINITE) };
        report();
    });
    Ok(())
}

pub fn kill(leader: u32) {
    if let Some(job) = job_of(leader) {
        job.kill();
    } else if let Some(tool) = job_windows::open(leader, PROCESS_TERMINATE) {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(tool.as_raw_handle(), 1) };
    }
}

pub fn reap(child: &mut Child) -> io::Result<(ExitStatus, Usage)> {
    let status = child.wait()?;
    let cpu = lock(&JOBS)
        .remove(&child.id())
        .map(|job| job.cpu())
        .unwrap_or_default();
    // Wine keeps no totals for a job, so the process is asked too.
    let own = job_windows::measure(child.as_handle());
    Ok((
        status,
        Usage {
            cpu: cpu.max(own.cpu),
            memory: own.peak_memory,
        },
    ))
}

/// What Rust's and Microsoft's `abort` end with.
pub fn was_aborted(ending: ExitStatus) -> bool {
    ending.code() == Some(status::STATUS_STACK_BUFFER_OVERRUN)
}

/// Windows refuses memory, and kills nobody for it.
pub fn was_killed(_: ExitStatus) -> bool {
    false
}

pub fn was_interrupted(ending: ExitStatus) -> bool {
    ending.code() == Some(status::STATUS_CONTROL_C_EXIT)
}

pub fn cause_of_death(ending: ExitStatus) -> Option<String> {
    Some(match ending.code()? {
        _ if was_aborted(ending) => "an abort".into(),
        _ if was_interrupted(ending) => "Ctrl-C".into(),
        status::STATUS_ACCESS_VIOLATION => "an access violation".into(),
        status::STATUS_DLL_NOT_FOUND => "a missing DLL".into(),
        status::STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction".into(),
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero".into(),
        status::STATUS_STACK_OVERFLOW => "a stack overflow".into(),
        // The system's errors all start so; `exit(-1)` does not.
        code if code as u32 >> 28 == 0xc => format!("exception {code:#X}"),
        _ => return None,
    })
}
