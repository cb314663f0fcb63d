//! The counts and lengths that an input's size depends on.

use crate::influence::Influence;
use crate::model::Model;
use crate::plan::Plan;
use crate::trace::{Cause, Fault, Key, Site, Trace};
use ojkit::drawing::{Sort, Style};
use ojkit_base::grouped;

pub struct Sizes<'a> {
    model: &'a Model,
    pub sites: Vec<&'a Site>,
}

/// A value for each size.
#[derive(Clone)]
pub struct Sizing {
    /// What the names of its shapes start with.
    pub prefix: String,
    pub values: Vec<i128>,
    /// Those of each size's first read. A later one may allow more.
    pub bounds: Vec<i128>,
    /// Of a loop that has no count.
    pub rounds: Option<usize>,
}

impl<'a> Sizes<'a> {
    /// `summed` are numbers that a sum over the cases ties to their count, whatever else they do.
    pub fn of(model: &'a Model, summed: &[Key]) -> Self {
        let is_size = |site: &Site| {
            let influence = model.influences.of(&site.key);
            // Unlike `n`, the `x` of `y in 1..=x` bounds nothing but what stands beside it.
            let mut bounded = model
                .sites
                .iter()
                .filter(|it| influence.bounds.contains(&it.key));
            influence.counts_things && bounded.any(|it| !it.is_beside(site))
                || !influence.repeats.is_empty()
                || !influence.stretches.is_empty()
                || site.sort == Sort::Summed
                || summed.contains(&site.key)
                || model.influences.free_words.contains(&site.key)
        };
        let bounds_a_size = |site: &Site| {
            let bounded = &model.influences.of(&site.key).bounds;
            (model.sites.iter()).any(|it| bounded.contains(&it.key) && is_size(it))
        };
        let all = model.sites.iter();
        Self {
            model,
            sites: all.filter(|it| is_size(it) || bounds_a_size(it)).collect(),
        }
    }

    pub fn has(&self, key: &Key) -> bool {
        self.sites.iter().any(|it| it.key == *key)
    }

    pub fn influence(&self, size: usize) -> &'a Influence {
        self.model.influences.of(&self.sites[size].key)
    }

    /// Whether it counts the rounds of a loop that reads sizes.
    pub fn counts_cases(&self, size: usize) -> bool {
        let repeated = &self.influence(size).repeats;
        (self.sites.iter()).any(|it| it.is_outermost() && repeated.contains(&it.key))
    }

    /// The sizes that tell how often a site is read, from the outermost.
    pub fn repeating(&self, key: &Key) -> Vec<usize> {
        let all = 0..self.sites.len();
        all.filter(|&it| self.influence(it).repeats.contains(key))
            .collect()
    }

    pub fn set(&self, sizing: &Sizing, plan: &mut Plan) {
        for ((site, &value), &bound) in self.sites.iter().zip(&sizing.values).zip(&sizing.bounds) {
            let setting = plan.setting(&site.key);
            setting.ceiling = if value < bound { value } else { i128::MAX };
            // A word's style is that of its letters, and a condition on those concerns no other word.
            if site.is_integer() {
                (setting.style, setting.is_decisive) = (Style::High, true);
            }
        }
        for site in self.model.sites.iter().filter(|it| it.is_outermost()) {
            if self.model.influences.is_sentinel(&site.key) {
                plan.setting(&site.key).most_reads = sizing.rounds.unwrap_or(1);
            }
        }
    }

    /// The most that each has been.
    pub fn reached(&self, trace: &Trace) -> Vec<i128> {
        let numbers = Vec::from_iter(self.sites.iter().map(|it| trace.number_of(&it.key)));
        let most = |number: Option<usize>| {
            let values = trace.tokens.iter().filter(|it| Some(it.site) == number);
            values.map(|it| it.magnitude()).max().unwrap_or(0).into()
        };
        numbers.into_iter().map(most).collect()
    }

    /// The numbers of a sum that has grown too large, which are not yet taken for sizes.
    pub fn missed_in(&self, trace: &Trace) -> Vec<Key> {
        let Some(Cause::Unmet { condition, .. }) = trace.faults.first().map(|it| &it.cause) else {
            return Vec::new();
        };
        let is_term =
            |site: &&Site| site.is_integer() && site.is_outermost() && site.is_named_in(condition);
        let terms = self.model.sites.iter().filter(is_term);
        let missed = terms.filter(|it| condition.starts_with("Summed(") && !self.has(&it.key));
        missed.map(|it| it.key.clone()).collect()
    }

    /// The first that other sizes would mend.
    pub fn fault_in<'t>(&self, trace: &'t Trace) -> Option<&'t Fault> {
        let mut conditions = Vec::new();
        trace.faults.iter().find(|fault| match &fault.cause {
            Cause::NoRoom { .. } => true,
            Cause::Empty { site, .. } => self.has(&trace.sites[*site].key),
            Cause::Rejected(_) => false,
            Cause::Unmet { condition, .. } if conditions.contains(&condition) => false,
            Cause::Unmet { condition, .. } => {
                conditions.push(condition);
                !(trace.faults.iter()).any(|it| it.repeated_condition() == Some(condition))
                    && self.is_all_that_matters_to(condition, fault, trace)
            }
        })
    }

    fn is_all_that_matters_to(&self, condition: &str, fault: &Fault, trace: &Trace) -> bool {
        let Some(last) = fault.at.checked_sub(1).map(|at| trace.site_at(at)) else {
            return false;
        };
        let is_number = |site: &Site| self.has(&site.key) && site.is_integer();
        let is_length = |site: &Site| {
            let rest = condition.replace(&format!("{}.len()", site.name), "");
            self.has(&site.key) && !site.is_named_in(&rest)
        };
        let named = Vec::from_iter(trace.sites.iter().filter(|it| it.is_named_in(condition)));
        match named[..] {
            // Such as a running sum.
            [] => self.sites.iter().any(|size| {
                let reads = |number| trace.reads_of(number, 0..fault.at).len();
                let has_held = || trace.number_of(&size.key).map(reads) > Some(1);
                size.place() == last.place() && (last.is_outermost() || has_held())
            }),
            _ => named.iter().all(|it| is_number(it) || is_length(it)),
        }
    }

    pub fn name(&self, size: usize) -> String {
        match self.sites[size] {
            word if word.sort == Sort::Word => format!("|{}|", word.name),
            count => count.name.clone(),
        }
    }

    /// As "h 447 of 200,000, w 447 of 200,000".
    pub fn show(&self, values: &[i128], bounds: &[i128]) -> String {
        let show = |(size, &value): (usize, &i128)| {
            let [value, bound] = [value, bounds[size]].map(|it| grouped(it.max(0) as usize));
            format!("{} {value} of {bound}", self.name(size))
        };
        Vec::from_iter(values.iter().enumerate().map(show)).join(", ")
    }
}
