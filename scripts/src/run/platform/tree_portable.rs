//! Without `/proc`, a running program cannot be measured, nor its strays found.

use super::Usage;
use std::process::Command;
use std::time::{Duration, Instant};

pub fn prepare(_: &mut Command) {}

pub fn sweep(_leaders: &[u32]) -> Usage {
    Usage::default()
}

pub struct Sampler(Instant);

impl Sampler {
    pub fn new(_leader: u32) -> Self {
        Self(Instant::now())
    }

    pub fn usage(&mut self) -> Usage {
        Usage::default()
    }

    /// All the time counts, as nothing tells sleep from work.
    pub fn time_asleep(&self) -> Duration {
        self.0.elapsed()
    }
}
