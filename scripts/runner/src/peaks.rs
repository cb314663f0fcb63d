//! The slowest case of a run, and the one with the most memory.

use crate::verdict::Outcome;
use ojkit_base::platform::Usage;
use ojkit_base::printable;
use ojkit_base::process::MB;
use std::time::Duration;

#[derive(Clone)]
struct Peak {
    case: String,
    usage: Usage,
    wall: Duration,
    charged: Duration,
}

#[derive(Default)]
pub struct Peaks {
    slowest: Option<Peak>,
    largest: Option<Peak>,
}

impl Peaks {
    pub fn note(&mut self, case: &str, outcome: &Outcome) {
        let peak = Peak {
            case: printable(case.as_bytes()),
            usage: outcome.usage,
            wall: outcome.wall,
            charged: outcome.charged,
        };
        if (self.slowest.as_ref()).is_none_or(|it| peak.charged > it.charged) {
            self.slowest = Some(peak.clone());
        }
        if (self.largest.as_ref()).is_none_or(|it| peak.usage.memory > it.usage.memory) {
            self.largest = Some(peak);
        }
    }

    /// `None` if nothing has run.
    pub fn summary(&self) -> Option<String> {
        let (slowest, largest) = (self.slowest.as_ref()?, self.largest.as_ref()?);
        Some(format!(
            "slowest:  {} ms cpu, {} ms wall ({}); most memory: {:.1} MB ({})",
            slowest.usage.cpu.as_millis(),
            slowest.wall.as_millis(),
            slowest.case,
            largest.usage.memory as f64 / MB as f64,
            largest.case
        ))
    }
}
