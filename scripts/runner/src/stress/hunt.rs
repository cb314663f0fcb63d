//! Tries one seed after another, side by side, up to the first that fails.

use super::generator::{Generator, Variety};
use super::keeper::Keeper;
use super::trial::{Attempt, Finding, Input, Origin, Trial, doubt_about, trouble};
use crate::scheduler::in_order;
use anyhow::{Result, bail};
use ojkit_base::platform::Usage;
use ojkit_base::terminal::{Progress, note, warn};
use ojkit_base::{lock, shown};
use ojkit_draw::{Drawer, Scale, Sizes};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const RUNS_TO_JUDGE_VARIETY: u64 = 40;
/// So many seeds in a row that give no input end the hunt.
const MOST_IN_VAIN: u64 = 4;
/// A brute force that takes this much longer than at its quickest gets easier inputs.
const SLOW: Duration = Duration::from_secs(1);

pub enum Source {
    Generator(Generator),
    Reads(Box<Drawer>),
}

pub struct Hunt<'a> {
    pub trial: &'a Trial,
    pub source: &'a Source,
    pub first_seed: u64,
    pub most_size: u64,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: usize,
    /// For the inputs that the brute force fails on. Among the cases, they would lack an answer.
    pub unanswered: PathBuf,
}

pub enum Hunted {
    Nothing(Passes),
    Failure(Finding),
}

/// Of the runs that have passed.
#[derive(Clone, Default)]
pub struct Passes {
    pub runs: u64,
    /// The largest that a generator was given.
    pub size: u64,
    /// Those that were drawn.
    pub sizes: Sizes,
    /// The most of each.
    pub usage: Usage,
}

struct State {
    started: u64,
    passes: Passes,
    /// Whether a seed has ended the hunt, though earlier ones may still be running.
    has_ended: bool,
    /// The seeds that gave no run: all of them, and the last ones in a row.
    skipped: u64,
    in_vain: u64,
    variety: Variety,
    /// What the brute force gets through.
    ceiling: Scale,
    size_passed: u64,
    quickest: Duration,
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<Hunted> {
        let progress = Progress::counting("runs", self.runs);
        let deadline = self.time.map(|time| Instant::now() + time);
        let state = Mutex::new(State {
            started: 0,
            passes: Passes::default(),
            has_ended: false,
            skipped: 0,
            in_vain: 0,
            variety: Variety::default(),
            ceiling: Scale {
                size: self.most_size,
                is_wide: true,
            },
            size_passed: 0,
            quickest: Duration::MAX,
        });
        let next_run = || {
            let mut state = lock(&state);
            let is_late = state.started > 0 && deadline.is_some_and(|it| Instant::now() >= it);
            if is_late || state.has_ended || Some(state.started - state.skipped) == self.runs {
                return None;
            }
            state.started += 1;
            Some(state.started - 1)
        };
        let work = |run| {
            let ending = self.try_seed(self.first_seed.wrapping_add(run), &state, &progress);
            lock(&state).has_ended |= !matches!(ending, Ok(None));
            if run == RUNS_TO_JUDGE_VARIETY {
                progress.aside(|| self.judge_variety(&lock(&state)));
            }
            progress.advance();
            ending.transpose()
        };
        // In order, so that the first failure wins however many jobs there are.
        let stop_at_ending = |ending: Option<_>| ending.map(Box::new).map_or(Ok(()), Err);
        let ending = in_order(
            self.jobs,
            std::iter::from_fn(next_run),
            work,
            stop_at_ending,
        );
        drop(progress);
        let state = lock(&state);
        let hunted = match ending {
            Err(ending) => (*ending)?,
            Ok(()) if state.passes.runs == 0 => bail!("no input could be drawn in that time"),
            Ok(()) => Hunted::Nothing(state.passes.clone()),
        };
        if state.started <= RUNS_TO_JUDGE_VARIETY {
            self.judge_variety(&state);
        }
        Ok(hunted)
    }

    fn judge_variety(&self, state: &State) {
        if let (Source::Generator(_), Some(flaw)) = (self.source, state.variety.flaw()) {
            warn(format!(
                "the generator {flaw}; it gets a seed and a size as its last two arguments"
            ));
        }
    }

    /// `None` if the hunt goes on.
    fn try_seed(
        &self,
        seed: u64,
        state: &Mutex<State>,
        progress: &Progress,
    ) -> Result<Option<Hunted>> {
        let mut sizes = Sizes::default();
        let (input, size, scale) = match self.source {
            Source::Generator(generator) => {
                let origin = Generator::origin(seed, self.first_seed, self.most_size);
                let input = generator.input(origin)?;
                lock(state).variety.add(origin.size, &input.text);
                (input, origin.size, None)
            }
            Source::Reads(drawer) => {
                let (wanted, ceiling) = (Scale::of(seed, self.most_size), lock(state).ceiling);
                let size = wanted.size.min(ceiling.size);
                let scale = Scale {
                    size,
                    is_wide: wanted.is_wide && ceiling.is_wide,
                };
                match drawer.small(seed, scale)? {
                    Ok(drawn) => {
                        let input = Input::drawn(&drawn, Some(Origin { seed, size }));
                        sizes = drawn.sizes;
                        (input, size, Some(scale))
                    }
                    Err(reason) => return lock(state).note_in_vain(reason),
                }
            }
        };
        let attempt = self.trial.attempt(input)?;
        let mut state = lock(state);
        let mut kept = String::new();
        let is_slow = match attempt {
            Attempt::Failed(finding) => return Ok(Some(Hunted::Failure(finding))),
            Attempt::Passed { usage, brute_time } => {
                state.note_pass(size, sizes, usage);
                state.quickest = state.quickest.min(brute_time);
                brute_time > state.quickest + SLOW
            }
            Attempt::Unanswered { input, run } => {
                let can_ease =
                    scale.is_some_and(|it| it.is_wide || it.size > 1) && state.passes.runs > 0;
                let doubt = doubt_about(input.assumptions.as_deref().unwrap_or_default());
                let path = Keeper::new(self.unanswered.clone(), "brute")
                    .save(&Input::given(input.text, None), None)?;
                kept = format!("\nits input is kept in {}", shown(&path));
                if run.exceeded.is_none() || !can_ease {
                    bail!(
                        "{}{kept}{doubt}",
                        trouble("brute force", &run, input.origin)
                    );
                }
                state.skipped += 1;
                true
            }
        };
        if let Some(limit) = scale.and_then(|scale| state.adapt(scale, is_slow)) {
            drop(state);
            progress.aside(|| {
                note(format!(
                    "the brute force is too slow at seed {seed}, so {limit} from here on{kept}"
                ))
            });
        }
        Ok(None)
    }
}

impl State {
    fn note_pass(&mut self, size: u64, sizes: Sizes, usage: Usage) {
        let passes = &mut self.passes;
        passes.runs += 1;
        (passes.size, passes.usage) = (passes.size.max(size), passes.usage.max(usage));
        sizes.0.into_iter().for_each(|it| passes.sizes.add(it));
        self.in_vain = 0;
    }

    /// Where some seeds give an input, the others are only bad luck.
    fn note_in_vain(&mut self, reason: impl std::fmt::Display) -> Result<Option<Hunted>> {
        (self.skipped, self.in_vain) = (self.skipped + 1, self.in_vain + 1);
        if self.in_vain >= MOST_IN_VAIN * (1 + self.passes.runs.min(10)) {
            bail!("no input that was drawn meets the constraints: {reason}");
        }
        Ok(None)
    }

    /// Lowers the ceiling after a slow run, and says how. Large values are to blame if the size has
    /// been no trouble before.
    fn adapt(&mut self, scale: Scale, is_slow: bool) -> Option<String> {
        if !is_slow {
            self.size_passed = self.size_passed.max(scale.size);
            None
        } else if scale.is_wide && (scale.size <= self.size_passed || scale.size == 1) {
            std::mem::take(&mut self.ceiling.is_wide).then(|| "values stay small".into())
        } else if (2..=self.ceiling.size).contains(&scale.size) {
            self.ceiling.size = scale.size * 3 / 4;
            Some(format!("sizes stay within {}", self.ceiling.size))
        } else {
            None
        }
    }
}
