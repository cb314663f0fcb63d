//! Small inputs, for a brute force. Uniform values miss most edge cases, so each site gets a style
//! of its own, once a run.

use crate::drawer::{Drawer, Drawn};
use crate::plan::{Plan, Setting, Style, Style::*};
use crate::repair::{Effort, Unsatisfied};
use crate::trace::{Site, Sort};
use anyhow::Result;
use fastrand::Rng;

pub const USUAL_SIZE: u64 = 20;
const ATTEMPTS: u64 = 30;
/// The sizes grow up to this seed, so that a slow brute force shows before it hangs.
const SEEDS_TO_FULL_SIZE: u64 = 200;
const NARROW_SEEDS: u64 = 8;

const FOR_COUNTS: &[Style] = &[Any, Any, Any, Any, High, High, High, Ends];
const FOR_VALUES: &[Style] = &[
    Any, Any, Any, Any, Any, Any, Ends, Ends, Again, Again, Equal, Pair, Negative, Negative,
    Scaled, Low, High, High, Next, Rising, Falling,
];

/// What makes an input costly for a brute force.
#[derive(Clone, Copy)]
pub struct Scale {
    /// How far counts and lengths are above their least.
    pub size: u64,
    /// Whether other values use all of their ranges.
    pub is_wide: bool,
}

impl Scale {
    pub fn of(seed: u64, most_size: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let share = seed.saturating_add(30).min(SEEDS_TO_FULL_SIZE);
        let ceiling = most_size.saturating_mul(share).div_ceil(SEEDS_TO_FULL_SIZE);
        let ceiling = if random.bool() {
            ceiling
        } else {
            ceiling.min(5)
        };
        Self {
            size: random.u64(1..=ceiling),
            is_wide: seed > NARROW_SEEDS && random.bool(),
        }
    }
}

impl Drawer {
    /// The same seed and scale give the same input.
    pub fn small(&self, seed: u64, scale: Scale) -> Result<Result<Drawn, Unsatisfied>> {
        let mut random = Rng::with_seed(!seed);
        for attempt in 1.. {
            // The constraints may want more than the size allows, or less.
            let size = if attempt == 1 {
                scale.size
            } else {
                random.u64(1..=scale.size + attempt / 3)
            };
            let plan = self.small_plan(Scale { size, ..scale }, &mut random);
            let trace = self.satisfy(plan, Effort::Small)?;
            match Unsatisfied::check(&trace) {
                Ok(()) => return Ok(Ok(self.finish(trace))),
                Err(Unsatisfied::TooLarge) if attempt >= 3 => {
                    return Ok(Err(Unsatisfied::NeverEnds));
                }
                Err(reason) if attempt == ATTEMPTS => return Ok(Err(reason)),
                Err(_) => {}
            }
        }
        unreachable!("the last attempt returns")
    }

    fn small_plan(&self, scale: Scale, random: &mut Rng) -> Plan {
        let size = u128::from(scale.size);
        let mut plan = Plan {
            seed: random.u64(..),
            most_values: (scale.size as usize)
                .saturating_pow(3)
                .clamp(200_000, crate::plan::MOST_VALUES),
            lengths: pick(FOR_COUNTS, random),
            ..Plan::uniform(Setting::new(Any, size))
        };
        // An overflow may need every value at its end.
        let shared = (random.u8(..4) == 0).then(|| pick(FOR_VALUES, random));
        let cases = if random.bool() {
            size.min(2)
        } else {
            size.min(10)
        };
        for site in &self.sites {
            let is_count = self.influences.of(&site.key).is_count();
            let style = match shared {
                _ if is_count => pick(FOR_COUNTS, random),
                Some(style) if !self.is_kind(site) => style,
                _ => pick(FOR_VALUES, random),
            };
            let reach = match site.sort {
                _ if self.influences.counts_cases(&site.key) => cases,
                _ if is_count => size,
                Sort::Word => size,
                _ if scale.is_wide => u128::MAX,
                _ if self.influences.is_bounded(&site.key) || self.is_kind(site) => size.max(10),
                _ => pick(&[2, 5, 10, 10, 100], random),
            };
            let most_reads = if self.influences.is_sentinel(&site.key) {
                cases as usize
            } else {
                usize::MAX
            };
            *plan.setting(&site.key) = Setting {
                style,
                reach,
                most_reads,
                is_count,
            };
        }
        plan
    }

    /// Such as a query's type: one of a few numbers or words, outside arrays.
    pub(crate) fn is_kind(&self, site: &Site) -> bool {
        let is_few = match site.sort {
            Sort::Word => {
                site.most == 1
                    || self
                        .guesses
                        .get(&site.key)
                        .is_some_and(|it| !it.words.is_empty())
            }
            _ => site.most.abs_diff(site.least) < 10,
        };
        is_few && site.is_outermost() && !self.influences.is_bounded(&site.key)
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    // Not as a `usize`, which would give other inputs on another machine.
    choices[random.u32(..choices.len() as u32) as usize]
}
