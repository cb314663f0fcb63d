//! What the processes of a job use.

use super::{Usage, group, job_windows};
use std::os::windows::io::AsHandle;
use windows_sys::Win32::System::Threading::{PROCESS_QUERY_INFORMATION, PROCESS_VM_READ};

pub fn of_group(leader: u32) -> Usage {
    let Some(job) = group::job_of(leader) else {
        return Usage::default();
    };
    let open = |id| job_windows::open(id, PROCESS_QUERY_INFORMATION | PROCESS_VM_READ);
    let members = job.members().into_iter().filter_map(open);
    let each: Vec<_> = members
        .map(|it| job_windows::measure(it.as_handle()))
        .collect();
    let total: u64 = each.iter().map(|it| it.memory).sum();
    Usage {
        cpu: job.cpu().max(each.iter().map(|it| it.cpu).sum()),
        memory: each.iter().map(|it| it.peak_memory).fold(total, u64::max),
    }
}
