//! Small inputs, for a brute force. Uniform values miss most edge cases, so each site gets a style
//! of its own, once a run.

use crate::model::Model;
use crate::plan::Plan;
use fastrand::Rng;
use ojkit::drawing::{Setting, Sort, Style, Style::*};

pub const USUAL_SIZE: u64 = 20;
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

impl Model {
    pub fn small_plan(&self, scale: Scale, random: &mut Rng) -> Plan {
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
            let most_reads = if self.influences.is_sentinel(&site.key) && site.is_outermost() {
                cases as usize
            } else {
                usize::MAX
            };
            *plan.setting(&site.key) = Setting {
                most_reads,
                is_decisive: is_count,
                ..Setting::new(style, reach)
            };
        }
        plan
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    // Not as a `usize`, which would give other inputs on another machine.
    choices[random.u32(..choices.len() as u32) as usize]
}
