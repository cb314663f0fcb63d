//! What the processes of a group use.

use super::Usage;
use mach2::mach_time::{mach_timebase_info, mach_timebase_info_data_t};
use std::time::Duration;

const MOST_LISTED: usize = 1024;

pub fn of_group(leader: u32) -> Usage {
    let mut pids: [libc::pid_t; MOST_LISTED] = [0; MOST_LISTED];
    let size = size_of_val(&pids) as i32;
    // SAFETY: the pointer and the size are those of `pids`.
    unsafe { libc::proc_listpgrppids(leader as libc::pid_t, pids.as_mut_ptr().cast(), size) };
    let each: Vec<_> = pids
        .into_iter()
        .filter(|&pid| pid > 0)
        .map(of_process)
        .collect();
    Usage {
        cpu: each.iter().map(|usage| usage.cpu).sum(),
        memory: each.iter().map(|usage| usage.memory).sum(),
    }
}

/// Zero for one that has just ended.
fn of_process(pid: libc::pid_t) -> Usage {
    let mut tick = mach_timebase_info_data_t { numer: 1, denom: 1 };
    // SAFETY: all zeros is a valid `rusage_info_v2`, and the calls only write to it and to `tick`.
    let used = unsafe {
        let mut used: libc::rusage_info_v2 = std::mem::zeroed();
        libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut used).cast());
        mach_timebase_info(&mut tick);
        used
    };
    // A tick is a nanosecond on Intel, but not on Apple's own processors.
    let ticks = used.ri_user_time
        + used.ri_system_time
        + used.ri_child_user_time
        + used.ri_child_system_time;
    Usage {
        cpu: Duration::from_nanos(ticks * u64::from(tick.numer) / u64::from(tick.denom)),
        // Unlike the resident size, it goes on growing when the system compresses pages.
        memory: used.ri_phys_footprint,
    }
}
