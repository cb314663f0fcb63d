//! Measures how long a run sleeps: the time in which no thread that it depends on wants a processor.
//!
//! Those are its own, its interactor's, and ours that carry their output. The kernel's record of
//! each thread's waiting is not enough, as it vanishes with a child that ends.

use super::PIPE_READER;
use super::tree::pids;
use std::collections::HashMap;
use std::fs;
use std::time::{Duration, Instant};

pub struct SleepClock {
    last_sample: Instant,
    total: Duration,
    /// For each thread, how long it had waited for a processor at the last sample.
    queued: HashMap<u32, Duration>,
}

impl SleepClock {
    pub fn start() -> Self {
        Self {
            last_sample: Instant::now(),
            total: Duration::ZERO,
            queued: HashMap::new(),
        }
    }

    pub fn total(&self) -> Duration {
        self.total
    }

    /// Judges the time since the last sample by the state of these processes now.
    pub fn sample(&mut self, processes: &[u32]) {
        let interval = std::mem::replace(&mut self.last_sample, Instant::now()).elapsed();
        let (mut is_awake, mut newly_queued) = (false, Duration::ZERO);
        let us = std::process::id();
        for &pid in processes.iter().chain([&us]) {
            let threads = pids(&format!("/proc/{pid}/task")).filter_map(|id| Thread::read(pid, id));
            for thread in threads.filter(|thread| pid != us || thread.reads_a_pipe) {
                is_awake |= thread.is_runnable;
                let before = self.queued.insert(thread.id, thread.queued);
                newly_queued += thread.queued.saturating_sub(before.unwrap_or_default());
            }
        }
        if !is_awake {
            self.total += interval.saturating_sub(newly_queued);
        }
    }
}

struct Thread {
    id: u32,
    reads_a_pipe: bool,
    is_runnable: bool,
    queued: Duration,
}

impl Thread {
    fn read(pid: u32, id: u32) -> Option<Self> {
        let read = |file| fs::read(format!("/proc/{pid}/task/{id}/{file}"));
        let (stat, schedule) = (read("stat").ok()?, read("schedstat").unwrap_or_default());
        let (stat, schedule) = (
            String::from_utf8_lossy(&stat),
            String::from_utf8_lossy(&schedule),
        );
        let (name, state) = stat.rsplit_once(") ")?;
        let queued = schedule
            .split(' ')
            .nth(1)
            .and_then(|field| field.parse().ok());
        Some(Self {
            id,
            reads_a_pipe: name.ends_with(PIPE_READER),
            is_runnable: state.starts_with('R'),
            queued: Duration::from_nanos(queued.unwrap_or(0)),
        })
    }
}
