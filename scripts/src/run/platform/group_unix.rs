//! A program as a Unix process group.

use super::Usage;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::Sender;
use std::time::Duration;

pub fn start_own_group(command: &mut Command) {
    command.process_group(0);
}

pub fn set_limits(command: &mut Command, stack_bytes: u64) {
    let set_limits = move || {
        for (resource, wanted) in [(libc::RLIMIT_STACK, stack_bytes), (libc::RLIMIT_CORE, 0)] {
            let mut limit = libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            };
            // SAFETY: both calls only use `limit`, which outlives them.
            unsafe {
                if libc::getrlimit(resource, &mut limit) == 0 {
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
        }
        Ok(())
    };
    // SAFETY: the closure makes system calls only, which is safe between fork and exec.
    unsafe { command.pre_exec(set_limits) };
}

/// Notices a program's end without reaping it, so that its id cannot be reused before `kill`.
pub struct ExitWatch;

impl ExitWatch {
    pub fn start<T: Send + 'static>(child: &Child, events: Sender<T>, event: T) -> Self {
        let pid = child.id();
        std::thread::spawn(move || {
            // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` only writes to it.
            let _ = retry(|| unsafe {
                libc::waitid(
                    libc::P_PID,
                    pid,
                    &mut std::mem::zeroed(),
                    libc::WEXITED | libc::WNOWAIT,
                )
            });
            let _ = events.send(event);
        });
        Self
    }

    /// Always false: here the event tells.
    pub fn has_exited(&self, _: &mut Child) -> bool {
        false
    }
}

pub fn kill(leader: u32) {
    // The leader itself may have moved to another group.
    for target in [-(leader as libc::pid_t), leader as libc::pid_t] {
        // SAFETY: `kill` touches no memory, and the id is ours until it is reaped.
        unsafe { libc::kill(target, libc::SIGKILL) };
    }
}

pub fn reap(child: &mut Child) -> io::Result<(ExitStatus, Usage)> {
    reap_process(child.id())
}

pub fn reap_process(pid: u32) -> io::Result<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: `wait4` only writes to the two variables.
    retry(|| unsafe { libc::wait4(pid as libc::pid_t, &mut status, 0, &mut used) })?;
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let usage = Usage {
        cpu: time(used.ru_utime) + time(used.ru_stime),
        memory: used.ru_maxrss as u64 * unit,
    };
    Ok((ExitStatus::from_raw(status), usage))
}

fn retry(mut call: impl FnMut() -> i32) -> io::Result<()> {
    while call() == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

pub fn signal_name(status: ExitStatus) -> Option<String> {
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
