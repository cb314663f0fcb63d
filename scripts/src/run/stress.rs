//! Hunts for an input on which a solution and a brute force disagree, then for a smaller one.

use super::Rules;
use super::display::Progress;
use super::process::{self, Program};
use super::verdict::{Ruling, Verdict, quote};
use crate::report::note;
use crate::{files, scratch};
use anyhow::{Result, bail};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How many seeds each smaller size gets.
const SEEDS_PER_SIZE: u64 = 100;
/// The search for a smaller input stops after this long, as each TLE costs a whole time limit.
const SHRINK_BUDGET: Duration = Duration::from_secs(60);

pub struct Hunt<'a> {
    pub solution: &'a Program,
    pub generator: &'a Program,
    pub brute_force: &'a Program,
    pub rules: &'a Rules,
    pub first_seed: u64,
}

pub struct Failure {
    pub seed: u64,
    pub size: u64,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub ruling: Ruling,
}

impl Hunt<'_> {
    /// Every other run has the full size. The rest are spread below it, for the bugs of small cases.
    pub fn find(&self, runs: u64, max_size: u64) -> Result<Option<Failure>> {
        let progress = Progress::new(runs);
        for run in 0..runs {
            let seed = self.first_seed.wrapping_add(run);
            let mut hasher = DefaultHasher::new();
            seed.hash(&mut hasher);
            let size = if run % 2 == 0 {
                max_size
            } else {
                1 + hasher.finish() % max_size
            };
            if let Some(failure) = self.attempt(seed, size, usize::MAX)? {
                return Ok(Some(failure));
            }
            progress.advance();
        }
        Ok(None)
    }

    /// Tries growing sizes until one fails, then bisects down to the last size that passed.
    pub fn shrink(&self, mut best: Failure) -> Failure {
        let deadline = Instant::now() + SHRINK_BUDGET;
        let progress = Progress::new(u64::from(best.size.ilog2() + 1) * 4 * SEEDS_PER_SIZE);
        let first_size = best.size;
        let (mut passes, mut fails) = (0, first_size);
        let mut improves = |size| self.improve(&mut best, size, deadline, &progress);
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
        if Instant::now() >= deadline {
            note("the search for a smaller input ran out of time");
        }
        best
    }

    /// Keeps the shortest failing input of this size in `best`, and says whether that changed it.
    fn improve(
        &self,
        best: &mut Failure,
        size: u64,
        deadline: Instant,
        progress: &Progress,
    ) -> bool {
        let mut improved = false;
        let known_seed = best.seed;
        let seeds = std::iter::once(known_seed)
            .chain((0..SEEDS_PER_SIZE).map(|offset| self.first_seed.wrapping_add(offset)));
        for seed in seeds.take_while(|_| Instant::now() < deadline) {
            progress.advance();
            match self.attempt(seed, size, best.input.len() + usize::from(size < best.size)) {
                Ok(Some(smaller)) => (*best, improved) = (smaller, true),
                Ok(None) => {}
                // The failure that is already in hand must not be lost.
                Err(error) => {
                    note(format!(
                        "skipping size {size}: {}",
                        error.to_string().lines().next().unwrap_or_default()
                    ));
                    break;
                }
            }
        }
        improved
    }

    /// One run, which is skipped unless its input is shorter than `shorter_than` bytes.
    fn attempt(&self, seed: u64, size: u64, shorter_than: usize) -> Result<Option<Failure>> {
        let helper = |role: &str, program: &Program, stdin: Stdio, input: &[u8]| {
            let run = process::run(program, stdin, self.rules.limits.for_helpers())?;
            if run.code() != Some(0) {
                let details =
                    quote("the end of its stderr", &run.stderr) + &quote("the input", input);
                bail!(
                    "the {role} {} (seed {seed}, size {size}){details}",
                    run.ending()
                );
            }
            Ok(files::clean(&run.stdout).into_owned())
        };
        let input = helper(
            "generator",
            &self.generator.with([seed.to_string(), size.to_string()]),
            Stdio::null(),
            b"",
        )?;
        if input.len() >= shorter_than {
            return Ok(None);
        }
        let folder = scratch::folder()?;
        let path = folder.path().join("input");
        fs::write(&path, &input)?;
        let answer = helper(
            "brute force",
            self.brute_force,
            File::open(&path)?.into(),
            &input,
        )?;
        let run = process::run(self.solution, File::open(&path)?.into(), self.rules.limits)?;
        let ruling = match Ruling::on_ending(&run) {
            Some(failure) => failure,
            None => self.rules.rule_on_output(&path, &run, Some(&answer))?,
        };
        match ruling.verdict {
            Verdict::Accepted => Ok(None),
            Verdict::CheckerFailed => bail!("(seed {seed}, size {size}) {}", ruling.explanation),
            _ => Ok(Some(Failure {
                seed,
                size,
                input,
                answer,
                ruling,
            })),
        }
    }
}
