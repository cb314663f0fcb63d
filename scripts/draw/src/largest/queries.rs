//! Queries are slow in phases: one kind fills a structure, and another asks.

use super::obstacle::Obstacle;
use super::sizes::{Sizes, Sizing};
use crate::model::Model;
use crate::plan::Plan;
use crate::trace::{Cause, Site, Trace};
use ojkit::drawing::{Lack, Phase, Sort, Style};

/// A tuple in an array may start with a small number that is no kind.
const MOST_KINDS_OF_TUPLES: usize = 4;
const SHORTEST_DETOUR: usize = 64;
const MOST_DETOURS: usize = 40;
/// A kind that has less than one round in so many has not been tried.
const RAREST: usize = 8;

/// The value that tells a query's kind.
pub struct Queries<'a> {
    site: &'a Site,
    pub kinds: usize,
    /// The sizes that repeat it, from the outermost.
    counts: Vec<usize>,
}

/// By their places among all kinds. They may be the same.
#[derive(Clone, Copy)]
pub struct Kinds {
    pub filling: usize,
    pub asking: usize,
}

/// Which kind each round has. Without a phase, any.
#[derive(Default)]
pub struct Script {
    phases: Vec<Phase>,
    /// The kind that stands in for an impossible one.
    detour: usize,
    faults: Vec<usize>,
}

impl<'a> Queries<'a> {
    pub fn of(model: &'a Model, sizes: &Sizes) -> Option<Self> {
        let queries = |site: &'a Site| {
            let kinds = usize::try_from(site.most.abs_diff(site.least))
                .ok()?
                .checked_add(1)?;
            let counts = sizes.repeating(&site.key);
            let leads = |&count: &usize| {
                !sizes.counts_cases(count)
                    && sizes.influence(count).leader.as_ref() == Some(&site.key)
            };
            let starts_a_round = counts.iter().any(leads)
                || site.is_first()
                    && !model.influences.sentinels.is_empty()
                    && sizes.sites.is_empty();
            let second_part = site
                .key
                .strip_suffix(".0")
                .map(|array| format!("{array}.1"));
            let starts_a_tuple = (model.sites.iter())
                .any(|it| Some(&*it.key) == second_part.as_deref())
                && !model.influences.is_bounded(&site.key);
            let is_stated =
                site.lack == Lack::Nothing && (site.is_integer() || site.sort == Sort::Choice);
            let is_kind = model.is_kind(site) && starts_a_round
                || starts_a_tuple && kinds <= MOST_KINDS_OF_TUPLES;
            (is_stated && is_kind && kinds > 1 && !sizes.has(&site.key)).then_some(Self {
                site,
                kinds,
                counts,
            })
        };
        model.sites.iter().find_map(queries)
    }

    /// A number as it is written, or else the place in its list.
    pub fn name(&self, kind: usize) -> i128 {
        kind as i128
            + if self.site.is_integer() {
                self.site.least
            } else {
                1
            }
    }

    /// In each case, the first half fills and the second asks.
    pub fn script(&self, Kinds { filling, asking }: Kinds, sizing: &Sizing) -> Script {
        let counts = self
            .counts
            .iter()
            .map(|&it| sizing.values[it].max(1) as usize);
        let mut counts = Vec::from_iter(sizing.rounds.into_iter().chain(counts));
        let rounds = counts.pop().unwrap_or(1);
        let halves = |case: usize| {
            [
                (case * rounds, filling),
                (case * rounds + rounds / 2, asking),
            ]
        };
        let phases = (0..counts.iter().product()).flat_map(halves);
        Script {
            phases: phases
                .map(|(from, kind)| Phase {
                    from,
                    kind: Some(kind),
                })
                .collect(),
            ..Script::default()
        }
    }

    pub fn set(&self, script: &Script, plan: &mut Plan) {
        let setting = plan.setting(&self.site.key);
        (setting.style, setting.is_decisive) = (Style::Any, true);
        plan.phases
            .insert(self.site.key.clone(), script.phases.clone());
    }

    /// The round of the first fault, if its kind is to blame rather than its values.
    pub fn round_at_fault(&self, trace: &Trace) -> Option<usize> {
        let (fault, number) = (trace.faults.first()?, trace.number_of(&self.site.key)?);
        let reads = trace.reads_of(number, 0..fault.at);
        let values = &trace.tokens[reads.last()? + 1..fault.at];
        let is_to_blame = match &fault.cause {
            Cause::Unmet { condition, .. } => {
                self.site.is_outermost()
                    && !values
                        .iter()
                        .any(|it| trace.site_of(it).is_named_in(condition))
            }
            Cause::Empty { .. } => values.is_empty(),
            Cause::NoRoom { .. } | Cause::Rejected(_) => false,
        };
        is_to_blame.then_some(reads.len() - 1)
    }

    /// Says so if detours have left too little of the asking kind.
    pub fn lost(&self, kinds: Kinds, script: &Script, trace: &Trace) -> Option<Obstacle> {
        let rounds = trace
            .reads_of(trace.number_of(&self.site.key)?, 0..trace.tokens.len())
            .len();
        let asking = (0..rounds).filter(|&it| script.kind_at(it) == Some(kinds.asking));
        let (kind, site) = (self.name(kinds.asking), self.site);
        (!script.faults.is_empty() && asking.count() < rounds / RAREST)
            .then(|| Obstacle::plain(format!("few values of {site} can be kind {kind}")))
    }
}

impl Script {
    fn kind_at(&self, round: usize) -> Option<usize> {
        let started = self.phases.partition_point(|it| it.from <= round);
        self.phases[..started].last()?.kind
    }

    /// Gives another kind to this round, and to as many after it as came before, so that few drawings
    /// are needed. Returns whether that is worth trying.
    pub fn avoid(&mut self, round: usize, kinds: usize) -> bool {
        if self.kind_at(round) == Some(self.detour) {
            self.detour = (self.detour + 1) % kinds;
        }
        let end = round + round.max(SHORTEST_DETOUR);
        let detour = [(round, Some(self.detour)), (end, self.kind_at(end))];
        let [first, last] =
            [round, end + 1].map(|it| self.phases.partition_point(|phase| phase.from < it));
        self.phases
            .splice(first..last, detour.map(|(from, kind)| Phase { from, kind }));
        self.faults.push(round);
        self.faults.len() <= MOST_DETOURS
            && self.faults.iter().filter(|&&it| it == round).count() <= kinds
    }
}
