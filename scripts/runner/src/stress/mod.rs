//! Hunts for an input on which a solution fails, then for a smaller one.

pub mod keeper;

use crate::cases::Case;
use crate::quote;
use crate::rules::Rules;
use crate::verdict::{Outcome, Ruling, Verdict};
use anyhow::{Result, bail};
use ojkit_base::process::{self, Finished};
use ojkit_base::terminal::{Progress, note, warn};
use ojkit_base::{Program, files, scratch};
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How many seeds each smaller size gets.
const SEEDS_PER_SIZE: u64 = 100;
const RUNS_TO_JUDGE_VARIETY: u64 = 40;
/// The search for a smaller input stops after this long, as each TLE costs a whole time limit.
const SHRINK_BUDGET: Duration = Duration::from_secs(60);

pub struct Hunt<'a> {
    pub solution: &'a Program,
    pub generator: &'a Program,
    pub brute_force: Option<&'a Program>,
    pub rules: &'a Rules,
    pub first_seed: u64,
}

/// An input on which the solution fails.
pub struct Finding {
    pub seed: u64,
    pub size: u64,
    pub input: Vec<u8>,
    /// The brute force's.
    pub answer: Option<Vec<u8>>,
    pub ruling: Ruling,
    pub stderr: Vec<u8>,
}

impl Hunt<'_> {
    /// Every other run has the full size. The rest are spread below it, for the bugs of small cases.
    pub fn find(&self, runs: u64, max_size: u64) -> Result<Option<Finding>> {
        let progress = Progress::new(runs);
        let mut variety = Variety::default();
        for run in 0..runs {
            let seed = self.first_seed.wrapping_add(run);
            let size = if run % 2 == 0 {
                max_size
            } else {
                1 + hash(seed) % max_size
            };
            let input = self.generate(seed, size)?;
            variety.add(size, &input);
            let failure = self.attempt(seed, size, input)?;
            // Once: at this run, or at an earlier last one.
            let is_last = failure.is_some() || run + 1 == runs;
            if (run == RUNS_TO_JUDGE_VARIETY || (is_last && run < RUNS_TO_JUDGE_VARIETY))
                && let Some(flaw) = variety.flaw()
            {
                warn(format!(
                    "the generator {flaw}; it gets a seed and a size as its last two arguments"
                ));
            }
            if failure.is_some() {
                return Ok(failure);
            }
            progress.advance();
        }
        Ok(None)
    }

    /// Tries growing sizes until one fails, then bisects down to the last size that passed.
    /// `keep` gets each smaller failure as it is found.
    pub fn shrink(&self, mut best: Finding, mut keep: impl FnMut(&Finding)) -> Finding {
        let deadline = Instant::now() + SHRINK_BUDGET;
        let progress = Progress::new(u64::from(best.size.ilog2() + 1) * 4 * SEEDS_PER_SIZE);
        let first_size = best.size;
        let (mut passes, mut fails) = (0, first_size);
        let mut improves = |size| self.improve(&mut best, size, deadline, &progress, &mut keep);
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
        best: &mut Finding,
        size: u64,
        deadline: Instant,
        progress: &Progress,
        keep: &mut impl FnMut(&Finding),
    ) -> bool {
        let mut improved = false;
        let known_seed = best.seed;
        let seeds = std::iter::once(known_seed)
            .chain((0..SEEDS_PER_SIZE).map(|offset| self.first_seed.wrapping_add(offset)));
        for seed in seeds.take_while(|_| Instant::now() < deadline) {
            progress.advance();
            let is_better = |input: &[u8]| (input.len(), size) < (best.input.len(), best.size);
            let result = self
                .generate(seed, size)
                .and_then(|input| match is_better(&input) {
                    true => self.attempt(seed, size, input),
                    false => Ok(None),
                });
            match result {
                Ok(Some(smaller)) => {
                    keep(&smaller);
                    (*best, improved) = (smaller, true);
                }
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

    fn generate(&self, seed: u64, size: u64) -> Result<Vec<u8>> {
        let generator = self.generator.with([seed.to_string(), size.to_string()]);
        let run = process::run(&generator, Stdio::null(), self.rules.limits.for_helpers())?;
        output_of("generator", &run, seed, size, b"")
    }

    fn attempt(&self, seed: u64, size: u64, input: Vec<u8>) -> Result<Option<Finding>> {
        let folder = scratch::folder()?;
        let [input_file, answer_file] = ["input", "answer"].map(|name| folder.path().join(name));
        fs::write(&input_file, &input)?;
        let answer = match self.brute_force {
            Some(brute_force) => {
                let stdin = File::open(&input_file)?.into();
                let run = process::run(brute_force, stdin, self.rules.limits.for_helpers())?;
                let answer = output_of("brute force", &run, seed, size, &input)?;
                fs::write(&answer_file, &answer)?;
                Some(answer)
            }
            None => None,
        };
        let case = Case {
            name: String::new(),
            input: input_file,
            expected: answer.is_some().then(|| answer_file.clone()),
            place_for_answer: answer_file,
        };
        let Outcome { ruling, stderr, .. } = self.rules.judge(self.solution, &case)?;
        match ruling.verdict {
            Verdict::Accepted | Verdict::Unchecked => Ok(None),
            Verdict::CheckerFailed => bail!("(seed {seed}, size {size}) {}", ruling.explanation),
            _ => Ok(Some(Finding {
                seed,
                size,
                input,
                answer,
                ruling,
                stderr,
            })),
        }
    }
}

/// What a helper has printed, if it ended well.
fn output_of(role: &str, run: &Finished, seed: u64, size: u64, input: &[u8]) -> Result<Vec<u8>> {
    if run.code() == Some(0) {
        return Ok(files::clean(&run.stdout).into_owned());
    }
    let details =
        quote::end("the end of its stderr", &run.stderr) + &quote::start("the input", input);
    bail!(
        "the {role} {} (seed {seed}, size {size}){details}",
        run.ending()
    )
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// How much a generator's inputs differ.
#[derive(Default)]
struct Variety {
    runs: usize,
    has_content: bool,
    hashes_by_size: HashMap<u64, HashSet<u64>>,
}

impl Variety {
    fn add(&mut self, size: u64, input: &[u8]) {
        self.runs += 1;
        self.has_content |= !input.trim_ascii().is_empty();
        self.hashes_by_size
            .entry(size)
            .or_default()
            .insert(hash(input));
    }

    fn flaw(&self) -> Option<&'static str> {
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
