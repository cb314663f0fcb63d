//! Windows' job objects, and what a process has used.

use std::io;
use std::mem::{size_of_val, zeroed};
use std::os::windows::io::{AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{GetProcessTimes, OpenProcess, PROCESS_ACCESS_RIGHTS};

const MOST_LISTED: usize = 1024;
const TIME_TO_DIE: Duration = Duration::from_secs(2);

pub struct Job(OwnedHandle);

fn check(result: i32) -> io::Result<()> {
    match result {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn from_ticks(ticks: u64) -> Duration {
    Duration::from_nanos(ticks * 100)
}

impl Job {
    /// Its processes die with us, and a crash among them opens no dialog.
    pub fn new() -> io::Result<Self> {
        // SAFETY: the call returns a handle that nobody else owns, or null.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (
            JobObjectExtendedLimitInformation,
            size_of_val(&limits) as u32,
        );
        // SAFETY: the pointer and the size are those of `limits`, which is what the class takes.
        check(unsafe {
            SetInformationJobObject(
                job.0.as_raw_handle(),
                class,
                (&raw const limits).cast(),
                size,
            )
        })?;
        Ok(job)
    }

    pub fn assign(&self, process: BorrowedHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()) })
    }

    /// Waits for the deaths, since a dying process still holds its files.
    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        let started = Instant::now();
        while !self.members().is_empty() && started.elapsed() < TIME_TO_DIE {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Of all processes that were ever in it.
    pub fn cpu(&self) -> Duration {
        // SAFETY: the type is this class's.
        let totals: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) };
        from_ticks((totals.TotalUserTime + totals.TotalKernelTime) as u64)
    }

    pub fn members(&self) -> Vec<u32> {
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_LISTED],
        }
        // SAFETY: `List` is this class's type, with room for more ids.
        let list: List = unsafe { self.query(JobObjectBasicProcessIdList) };
        list.ids
            .iter()
            .take(list.listed as usize)
            .map(|&id| id as u32)
            .collect()
    }

    /// All zeros if the system does not tell.
    ///
    /// # Safety
    /// `T` must hold only integers.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: any bytes are a valid `T`, and the call writes no more than its size.
        unsafe {
            let mut answer: T = zeroed();
            let size = size_of::<T>() as u32;
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                (&raw mut answer).cast(),
                size,
                null_mut(),
            );
            answer
        }
    }
}

pub fn open(id: u32, rights: PROCESS_ACCESS_RIGHTS) -> Option<OwnedHandle> {
    // SAFETY: the call returns a handle that nobody else owns, or null.
    unsafe { HandleOrNull::from_raw_handle(OpenProcess(rights, 0, id)) }
        .try_into()
        .ok()
}

/// Memory is the working set, which is what other systems call resident.
pub struct Measures {
    pub cpu: Duration,
    pub memory: u64,
    pub peak_memory: u64,
}

pub fn measure(process: BorrowedHandle) -> Measures {
    let mut times = [FILETIME::default(); 4];
    let [created, exited, kernel, user] = &mut times;
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&memory) as u32;
    // SAFETY: the handle is open, and both calls only write to these variables.
    unsafe {
        GetProcessTimes(process.as_raw_handle(), created, exited, kernel, user);
        K32GetProcessMemoryInfo(process.as_raw_handle(), &mut memory, size);
    }
    let ticks =
        |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Measures {
        cpu: from_ticks(ticks(kernel) + ticks(user)),
        memory: memory.WorkingSetSize as u64,
        peak_memory: memory.PeakWorkingSetSize as u64,
    }
}
