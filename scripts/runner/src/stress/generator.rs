//! Inputs from a generator of the user's, which gets a seed and a size.

use super::trial::{Attempt, Finding, Input, Origin, Trial, trouble};
use anyhow::{Result, ensure};
use ojkit_base::process::{self, Limits};
use ojkit_base::terminal::{Progress, note};
use ojkit_base::{Program, files, hash};
use std::collections::{HashMap, HashSet};
use std::process::Stdio;
use std::time::Instant;

/// How many seeds each smaller size gets.
const SEEDS_PER_SIZE: u64 = 100;
/// So many in a row that give nothing both new and smaller end that.
const MOST_IN_VAIN: usize = 10;

pub struct Generator {
    pub program: Program,
    pub limits: Limits,
}

impl Generator {
    /// Every other seed from the first has the full size. The rest are spread below it, for the bugs of small cases.
    pub fn origin(seed: u64, first_seed: u64, most_size: u64) -> Origin {
        let size = if seed % 2 == first_seed % 2 {
            most_size
        } else {
            1 + hash(seed) % most_size
        };
        Origin { seed, size }
    }

    pub fn input(&self, origin: Origin) -> Result<Input> {
        let program = self
            .program
            .with([origin.seed.to_string(), origin.size.to_string()]);
        let run = process::run(&program, Stdio::null(), self.limits.for_helpers())?;
        ensure!(
            run.code() == Some(0),
            trouble("generator", &run, Some(origin))
        );
        Ok(Input::given(
            files::clean(&run.stdout).into_owned(),
            Some(origin),
        ))
    }

    /// Tries growing sizes until one fails, then bisects down to the last size that passed.
    /// `keep` gets each smaller failure as it is found.
    pub fn shrink(
        &self,
        trial: &Trial,
        first_seed: u64,
        best: &mut Finding,
        deadline: Instant,
        keep: &mut dyn FnMut(&Finding),
    ) {
        let first_size = best.input.origin.map_or(1, |origin| origin.size);
        let progress = Progress::counting("smaller inputs tried", None);
        let mut tried = HashSet::new();
        let mut improves = |size| {
            let (mut has_improved, mut in_vain) = (false, 0);
            let later = (0..SEEDS_PER_SIZE).map(|later| first_seed.wrapping_add(later));
            for seed in best.input.origin.map(|it| it.seed).into_iter().chain(later) {
                if in_vain == MOST_IN_VAIN || Instant::now() >= deadline {
                    break;
                }
                progress.advance();
                in_vain += 1;
                let weight = |input: &Input| (input.text.len(), input.origin.map(|it| it.size));
                let found = self.input(Origin { seed, size }).and_then(|input| {
                    if weight(&input) >= weight(&best.input) || !tried.insert(hash(&input.text)) {
                        return Ok(None);
                    }
                    in_vain = 0;
                    failure(trial, input)
                });
                match found {
                    Ok(Some(smaller)) => {
                        progress.aside(|| keep(&smaller));
                        (*best, has_improved) = (smaller, true);
                    }
                    Ok(None) => {}
                    // The failure that is already in hand must not be lost.
                    Err(error) => {
                        let error = error.to_string();
                        note(format!(
                            "skipping size {size}: {}",
                            error.lines().next().unwrap_or_default()
                        ));
                        break;
                    }
                }
            }
            has_improved
        };
        let (mut passes, mut fails) = (0, first_size);
        while passes + 1 < fails && Instant::now() < deadline {
            let size = (passes + 1 + passes / 3).min(passes.midpoint(fails));
            if improves(size) {
                fails = size
            } else {
                passes = size
            }
        }
        if fails == first_size {
            improves(fails);
        }
    }
}

fn failure(trial: &Trial, input: Input) -> Result<Option<Finding>> {
    match trial.attempt(input)? {
        Attempt::Failed(finding) => Ok(Some(finding)),
        Attempt::Unanswered { input, run } => {
            anyhow::bail!(trouble("brute force", &run, input.origin))
        }
        Attempt::Passed { .. } => Ok(None),
    }
}

/// How much a generator's inputs differ.
#[derive(Default)]
pub struct Variety {
    runs: usize,
    has_content: bool,
    hashes_by_size: HashMap<u64, HashSet<u64>>,
}

impl Variety {
    pub fn add(&mut self, size: u64, input: &[u8]) {
        self.runs += 1;
        self.has_content |= !input.trim_ascii().is_empty();
        self.hashes_by_size
            .entry(size)
            .or_default()
            .insert(hash(input));
    }

    pub fn flaw(&self) -> Option<&'static str> {
        let sizes = || self.hashes_by_size.values();
        if !self.has_content {
            Some("prints nothing")
        } else if self.runs > 1 && sizes().flatten().collect::<HashSet<_>>().len() == 1 {
            Some("always prints the same")
        } else if self.runs > 2 * sizes().len() && sizes().all(|hashes| hashes.len() == 1) {
            Some("prints the same for every seed")
        } else {
            None
        }
    }
}
