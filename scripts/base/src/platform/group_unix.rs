//! A program as a Unix process group.

use super::Usage;
use crate::program::Program;
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

pub fn start_own_group(command: &mut Command) {
    command.process_group(0);
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    start_own_group(command);
    command.spawn()
}

/// The hard limit may allow less: on macOS, 64 MB.
pub fn with_stack(program: &Program, stack_bytes: u64) -> Command {
    let set_limits = move || {
        for (resource, wanted) in [(Resource::Stack, stack_bytes), (Resource::Core, 0)] {
            let mut limit = process::getrlimit(resource);
            limit.current = Some(limit.maximum.map_or(wanted, |most| most.min(wanted)));
            let _ = process::setrlimit(resource, limit);
        }
        Ok(())
    };
    let mut command = program.command();
    // SAFETY: the closure makes system calls only, which is safe between fork and exec.
    unsafe { command.pre_exec(set_limits) };
    command
}

/// Notices a program's end without reaping it, so that its id cannot be reused before `kill`.
pub fn on_exit(child: &Child, report: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let (pid, options) = (
        Pid::from_child(child),
        WaitIdOptions::EXITED | WaitIdOptions::NOWAIT,
    );
    std::thread::spawn(move || {
        let _ = retry_on_intr(|| process::waitid(WaitId::Pid(pid), options));
        report();
    });
    Ok(())
}

pub fn kill(leader: u32) {
    if let Some(leader) = Pid::from_raw(leader as i32) {
        let _ = process::kill_process_group(leader, Signal::KILL);
        // It may have moved to another group.
        let _ = process::kill_process(leader, Signal::KILL);
    }
}

pub fn reap(child: &mut Child) -> io::Result<(ExitStatus, Usage)> {
    reap_process(child.id())
}

pub fn reap_process(pid: u32) -> io::Result<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: `wait4`, which rustix lacks, only writes to the two variables.
    while unsafe { libc::wait4(pid as libc::pid_t, &mut status, 0, &mut used) } == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let usage = Usage {
        cpu: time(used.ru_utime) + time(used.ru_stime),
        memory: used.ru_maxrss as u64 * unit,
    };
    Ok((ExitStatus::from_raw(status), usage))
}

pub fn was_aborted(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGABRT)
}

pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGKILL)
}

pub fn was_interrupted(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGINT)
}

pub fn cause_of_death(status: ExitStatus) -> Option<String> {
    macro_rules! names {
        ($signal:expr; $($name:ident)*) => {
            match $signal {
                $(libc::$name => stringify!($name).into(),)*
                other => format!("signal {other}"),
            }
        };
    }
    Some(
        names!(status.signal()?; SIGABRT SIGALRM SIGBUS SIGFPE SIGHUP SIGILL SIGINT SIGKILL SIGPIPE
        SIGQUIT SIGSEGV SIGSYS SIGTERM SIGTRAP SIGUSR1 SIGUSR2 SIGXCPU SIGXFSZ),
    )
}
