//! Finds a number's influence, by changing it and drawing again.

use crate::influence::{Influence, Influences};
use crate::plan::{Given, Guesses, Plan};
use crate::reader::Reader;
use crate::trace::{Key, Site, Token, Trace, Value};
use anyhow::Result;
use ojkit::drawing::{Ending, Setting, Sort, Style};
use std::collections::{BTreeMap, BTreeSet};

/// A number that bounds others counts things, such as vertices, unless it can be more than this.
const MOST_THINGS: i128 = 10_000_000;
/// For each site, as one may leave it no room, or make the solution return early.
const MOST_EXAMPLES: usize = 3;
const MOST_VALUES: usize = 200_000;
/// So that a loop ends which waits for a value such as 0.
const MOST_READS: usize = 30;

/// What one drawing has made of a site, after the value that was changed.
#[derive(Clone, Copy, Default)]
struct Measure {
    reads: i128,
    first: i128,
    least: i128,
    most: i128,
}

fn steady_plan(most_reads: usize) -> Plan {
    Plan {
        most_values: MOST_VALUES,
        // Equal values break many a condition, and the reads after it still tell.
        gives_up_early: false,
        ..Plan::uniform(Setting {
            most_reads,
            ..Setting::new(Style::Equal, 3)
        })
    }
}

/// The example up to `at`, and then each site's next value alone, which the plan repeats.
fn steady_from(example: &Trace, at: usize) -> Trace {
    let mut seen = BTreeSet::new();
    let rest = example.tokens[at..]
        .iter()
        .filter(|token| seen.insert(token.site));
    Trace {
        sites: example.sites.clone(),
        tokens: example.tokens[..at].iter().chain(rest).cloned().collect(),
        ..Trace::default()
    }
}

fn measures(trace: &Trace, at: usize) -> BTreeMap<&Key, Measure> {
    let mut all = vec![Measure::default(); trace.sites.len()];
    for token in trace.tokens[at + 1..].iter().rev() {
        let site = trace.site_of(token);
        all[token.site] = Measure {
            reads: all[token.site].reads + 1,
            first: token.magnitude().into(),
            least: site.least,
            most: site.most,
        };
    }
    trace.sites.iter().map(|site| &site.key).zip(all).collect()
}

pub struct Variation<'a> {
    pub reader: &'a Reader,
    pub guesses: &'a Guesses,
}

impl Variation<'_> {
    fn run(&self, plan: &Plan, given: Given) -> Result<Trace> {
        self.reader.run(plan, given, self.guesses)
    }

    pub fn influences(&self, sites: &[Site], examples: &[Trace]) -> Result<Influences> {
        let mut influences = Influences::default();
        for site in sites.iter().filter(|site| site.is_integer()) {
            let influence = influences.by_site.entry(site.key.clone()).or_default();
            let first_read = |trace: &Trace| {
                trace
                    .tokens
                    .iter()
                    .position(|it| trace.site_of(it).key == site.key)
            };
            for (example, at) in examples
                .iter()
                .filter_map(|it| Some((it, first_read(it)?)))
                .take(MOST_EXAMPLES)
            {
                self.vary(example, at, influence)?;
            }
        }
        let is_fixed = |site: &Site| {
            site.least == site.most
                || self
                    .guesses
                    .get(&site.key)
                    .is_some_and(|it| !it.words.is_empty())
                || influences
                    .by_site
                    .values()
                    .any(|it| it.stretches.contains(&site.key))
        };
        let words = sites
            .iter()
            .filter(|site| site.sort == Sort::Word && !is_fixed(site));
        influences.free_words = words.map(|site| site.key.clone()).collect();
        for example in examples.iter().take(2) {
            influences.sentinels.extend(self.sentinel(example)?);
        }
        Ok(influences)
    }

    fn vary(&self, example: &Trace, at: usize, influence: &mut Influence) -> Result<()> {
        let (mut wishes, plan) = (steady_from(example, at), steady_plan(MOST_READS));
        let Some(start) = example.tokens[at].integer() else {
            return Ok(());
        };
        // By the value that it really took, which its range may have changed.
        let mut drawings = BTreeMap::new();
        for step in [0, 2, 4, -2, -4] {
            if drawings.len() < 3 {
                wishes.tokens[at].value = Value::Integer(start.saturating_add(step));
                let trace = self.run(&plan, Given::Wishes(&wishes))?;
                // One that has stopped at a constraint would pass for a short input.
                let has_stopped =
                    matches!(trace.ending, Ending::Unmet | Ending::Empty | Ending::NoRoom)
                        || !trace.faults.is_empty() && trace.stop.is_some();
                let value = trace
                    .tokens
                    .get(at)
                    .filter(|_| !has_stopped)
                    .and_then(Token::integer);
                drawings.extend(value.map(|value| (value, trace)));
            }
        }
        let all: Vec<_> = drawings.values().map(|trace| measures(trace, at)).collect();
        let (Some((&value, trace)), 2..) = (drawings.last_key_value(), all.len()) else {
            return Ok(());
        };
        // Another count that has been pushed along, as `m` in `0..=n`, is what repeats the rest.
        let is_pushed = |site: &Site| {
            let once = |measures: &BTreeMap<&Key, Measure>| {
                measures
                    .get(&site.key)
                    .filter(|it| it.reads == 1)
                    .map(|it| it.first)
            };
            let values: Option<Vec<_>> = all.iter().map(once).collect();
            site.is_integer() && values.is_some_and(|it| it.is_sorted_by(|a, b| a < b))
        };
        let acts_alone = !trace.sites.iter().any(is_pushed);
        for (number, site) in trace.sites.iter().enumerate() {
            let grows = |part: fn(Measure) -> i128| {
                let parts = all
                    .iter()
                    .map(|it| it.get(&site.key).copied().unwrap_or_default());
                // Two values alone may be kinds of query, of which only one reads the site.
                let is_kind = all.len() == 2 && parts.clone().any(|it| it.reads == 0);
                !is_kind && parts.map(part).is_sorted_by(|a, b| a < b)
            };
            if acts_alone && grows(|it| it.reads) {
                influence.repeats.insert(site.key.clone());
                if site.is_outermost()
                    && trace.reads_of(number, trace.scope(at)).len() as i64 == value
                {
                    influence.leader.get_or_insert(site.key.clone());
                }
            }
            if site.is_integer() && grows(|it| it.least) {
                influence.raises.insert(site.key.clone());
            }
            if matches!(site.sort, Sort::Array | Sort::Word) && grows(|it| it.first) {
                influence.stretches.insert(site.key.clone());
            } else if site.is_text() && grows(|it| it.most) {
                influence.bounds.insert(site.key.clone());
                influence.counts_things |= trace.site_at(at).most <= MOST_THINGS;
            }
        }
        Ok(())
    }

    /// The place whose loop goes on for as long as its values are not the least.
    fn sentinel(&self, example: &Trace) -> Result<Option<String>> {
        const MORE: usize = 7;
        let wishes = steady_from(example, 0);
        let draw = |most_reads| self.run(&steady_plan(most_reads), Given::Wishes(&wishes));
        let (short, long) = (draw(MOST_READS)?, draw(MOST_READS + MORE)?);
        let reads = |trace: &Trace, site| trace.reads_of(site, 0..trace.tokens.len()).len();
        let is_it = |&site: &usize| reads(&long, site) == reads(&short, site) + MORE;
        let site = (0..long.sites.len()).find(is_it);
        Ok(site.map(|site| long.sites[site].place().into()))
    }
}
