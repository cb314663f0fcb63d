//! A solution that draws for itself may stop reading anywhere. Its input counts only if it goes the
//! ways that the samples go.

use crate::influence::Influences;
use crate::trace::{Key, Trace};
use std::collections::{BTreeMap, BTreeSet};

/// It stands for the end of the input.
const END: &str = "";

#[derive(Default)]
pub struct Wholeness {
    /// By the first site of each call of `read!`.
    calls: BTreeMap<Key, Call>,
}

#[derive(Default)]
struct Call {
    followers: BTreeSet<Key>,
    is_repeated: bool,
    /// What tells how often it runs, in every sample. `None` before the first.
    rules: Option<BTreeSet<Rounds>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rounds {
    Always(i64),
    /// The sum of a site's values, less so many for each of them.
    Counted {
        count: Key,
        fewer: i64,
    },
}

/// Each call that has run, with the one after it.
fn steps(trace: &Trace) -> Vec<[Key; 2]> {
    let sites = trace.tokens.iter().map(|it| trace.site_of(it));
    let calls = Vec::from_iter(
        sites
            .filter(|it| it.is_first())
            .map(|it| it.key.clone())
            .chain([END.into()]),
    );
    calls
        .windows(2)
        .map(|pair| [pair[0].clone(), pair[1].clone()])
        .collect()
}

/// Those that hold for a call in this trace.
fn rules_for(call: &Key, trace: &Trace) -> BTreeSet<Rounds> {
    let (mut reads, mut sums) = (vec![0; trace.sites.len()], vec![0i64; trace.sites.len()]);
    for token in &trace.tokens {
        reads[token.site] += 1;
        sums[token.site] = sums[token.site].saturating_add(token.magnitude());
    }
    let rounds = trace
        .sites
        .iter()
        .position(|it| it.key == *call)
        .map_or(0, |it| reads[it]);
    let mut rules = BTreeSet::from([Rounds::Always(rounds)]);
    for (number, site) in trace
        .sites
        .iter()
        .enumerate()
        .filter(|(_, it)| it.is_integer())
    {
        let fewer = (0..=1).find(|fewer| sums[number] == rounds + fewer * reads[number]);
        rules.extend(fewer.map(|fewer| Rounds::Counted {
            count: site.key.clone(),
            fewer,
        }));
    }
    rules
}

impl Wholeness {
    pub fn learnt_from(samples: &[Trace]) -> Self {
        let mut calls = BTreeMap::<Key, Call>::new();
        for sample in samples {
            for [call, next] in steps(sample) {
                calls.entry(call).or_default().followers.insert(next);
            }
            for site in sample.sites.iter().filter(|it| it.is_first()) {
                let (own, call) = (
                    rules_for(&site.key, sample),
                    calls.entry(site.key.clone()).or_default(),
                );
                call.is_repeated |= !own.contains(&Rounds::Always(1));
                match &mut call.rules {
                    Some(rules) => rules.retain(|it| own.contains(it)),
                    none => *none = Some(own),
                }
            }
        }
        Self { calls }
    }

    pub fn holds_for(&self, trace: &Trace, influences: &Influences) -> bool {
        let steps = steps(trace);
        let is_known = |[call, next]: &[Key; 2]| {
            self.calls
                .get(call)
                .is_some_and(|it| it.followers.contains(next))
        };
        let (Some([last_call, _]), Some(last), true) = (
            steps.last(),
            trace.tokens.last(),
            steps.iter().all(is_known),
        ) else {
            return false;
        };
        let is_in_a_loop = |call: &Key| {
            let mut counts = influences.by_site.values();
            self.calls[call].is_repeated || counts.any(|it| it.repeats.contains(call))
        };
        let rules = |call: &Key| self.calls[call].rules.iter().flatten();
        let is_counted = |rule: &Rounds| matches!(rule, Rounds::Counted { .. });
        // Where a count fits, a number of rounds that the samples share is chance.
        let has_all_rounds = |call: &Key| {
            let (own, has_count) = (rules_for(call, trace), rules(call).any(is_counted));
            rules(call).any(|it| is_counted(it) == has_count && own.contains(it))
        };
        let loops = || self.calls.keys().filter(|call| is_in_a_loop(call));
        let followers = &self.calls[last_call].followers;
        let is_at_an_end = match trace.site_of(last) {
            _ if followers.len() == 1
                && !is_in_a_loop(last_call)
                && influences.sentinels.is_empty() =>
            {
                true
            }
            _ if trace.stop.is_some() => false,
            site if influences.is_sentinel(&site.key) => i128::from(last.magnitude()) == site.least,
            _ => loops().any(|call| {
                (call == last_call || followers.contains(call)) && has_all_rounds(call)
            }),
        };
        is_at_an_end
            && loops()
                .filter(|call| rules(call).any(is_counted))
                .all(has_all_rounds)
    }
}
