//! Without `/proc`, a running program cannot be measured, nor its strays found.

use super::Usage;
use std::process::Command;
use std::time::Duration;

pub fn prepare(_: &mut Command) {}

pub fn sweep(_leaders: &[u32]) -> Usage {
    Usage::default()
}

pub struct Sampler;

impl Sampler {
    pub fn new(_leader: u32) -> Self {
        Self
    }

    pub fn usage(&mut self) -> Usage {
        Usage::default()
    }

    pub fn time_queued(&self) -> Duration {
        Duration::ZERO
    }
}
