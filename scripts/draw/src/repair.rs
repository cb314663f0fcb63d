//! A drawing cannot look ahead, but it can be repeated, with the values changed that broke a
//! constraint.

use crate::influence::Influences;
use crate::plan::{Given, Guesses, MOST_BYTES, MOST_VALUES, Plan};
use crate::reader::Reader;
use crate::trace::{Cause, Fault, Trace, Value};
use anyhow::Result;
use ojkit::drawing::{Ending, Sort, Style};
use ojkit_base::grouped;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

const MOST_PASSES: usize = 100;
const CHEAP_BYTES: usize = 100_000;
/// As the ends of an interval or a rectangle.
const MOST_TO_SORT: usize = 4;
const BITS_BY_PASS: [u8; 8] = [127, 127, 127, 12, 127, 4, 127, 1];

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Counts are drawn again like other values, as another seed costs little.
    Small,
    /// Counts are lowered, no further than need be.
    Largest,
}

/// Why there is no input.
#[derive(Debug)]
pub enum Unsatisfied {
    Constraint(String),
    NeverEnds,
    TooLarge,
    RanOut,
    /// With how it has crashed or hung.
    Stopped(String),
    /// Only a solution that draws for itself does.
    LeftEarly,
}

impl fmt::Display for Unsatisfied {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Constraint(reason) => f.write_str(reason),
            Self::NeverEnds => f.write_str(
                "it never stops reading; end its loop by a count, by the least value of a range, or by `input.is_empty()`",
            ),
            Self::TooLarge => write!(
                f,
                "it has more than {} values or {} MB; if the statement bounds a sum over all cases, read that number with `Summed`, and give a recursive format a limit",
                grouped(MOST_VALUES),
                MOST_BYTES >> 20
            ),
            Self::RanOut => f.write_str("it ends before all is read"),
            Self::Stopped(stop) => write!(f, "an input is cut short, as {stop}"),
            Self::LeftEarly => f.write_str("the solution may return before it has read all of it; write a reader.rs"),
        }
    }
}

impl std::error::Error for Unsatisfied {}

impl Unsatisfied {
    pub(crate) fn check(trace: &Trace) -> Result<(), Self> {
        let Some(Fault { at, cause }) = trace.faults.first() else {
            return match trace.ending {
                Ending::TooLarge => Err(Self::TooLarge),
                Ending::RanOut => Err(Self::RanOut),
                _ => Ok(()),
            };
        };
        Err(Self::Constraint(match cause {
            Cause::Unmet {
                condition, line, ..
            } => format!("`{condition}` at {line} does not hold"),
            Cause::Exhausted { most } => {
                format!("the sum of {} is over {most}", trace.site_at(at - 1))
            }
            &Cause::Empty { site, least, most } => {
                let fault = if most < least {
                    "is empty"
                } else {
                    "is too narrow for so many values"
                };
                format!(
                    "the range {least}..={most} of {} {fault}",
                    trace.sites[site]
                )
            }
            Cause::Rejected(message) => format!("it is refused: {message}"),
        }))
    }
}

/// The last read of one variable of a `read!`.
struct Variable {
    site: usize,
    /// Its elements' starts and its end, which for one value are its own.
    borders: Vec<usize>,
}

impl Variable {
    fn whole(&self) -> Range<usize> {
        self.borders[0]..self.borders[self.borders.len() - 1]
    }

    fn element(&self, index: usize) -> Option<Range<usize>> {
        Some(*self.borders.get(index)?..*self.borders.get(index + 1)?)
    }
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_')
        .filter(|it| !it.is_empty())
}

/// One look at the faults of one drawing.
struct Repair<'a> {
    influences: &'a Influences,
    plan: &'a mut Plan,
    effort: Effort,
    pass: usize,
    trace: Trace,
    /// The most recent one first.
    variables: Vec<Variable>,
    /// Those that it has sorted, by their starts, and whether they were in order already.
    lists: BTreeMap<usize, bool>,
    lowered_sites: BTreeSet<usize>,
}

/// Tells when large drawings are not getting anywhere.
#[derive(Default)]
struct Patience {
    fewest_faults: Option<usize>,
    stalls: usize,
}

impl Patience {
    fn is_spent_after(&mut self, trace: &Trace) -> bool {
        if trace.bytes > CHEAP_BYTES {
            // A run that has stopped at its first fault tells nothing of the rest.
            let faults = Some(trace.faults.len()).filter(|_| trace.ending != Ending::Unmet);
            match faults.filter(|&it| self.fewest_faults.is_none_or(|fewest| 4 * it <= 3 * fewest))
            {
                Some(fewer) => (self.fewest_faults, self.stalls) = (Some(fewer), 0),
                None => self.stalls += 1,
            }
        }
        self.stalls > BITS_BY_PASS.len()
    }
}

/// The first valid drawing, or else the last that was tried.
pub fn satisfy(
    reader: &Reader,
    guesses: &Guesses,
    influences: &Influences,
    mut plan: Plan,
    effort: Effort,
) -> Result<Trace> {
    let mut trace = reader.run(&plan, Given::Nothing, guesses)?;
    let mut patience = Patience::default();
    let passes = match effort {
        Effort::Small => BITS_BY_PASS.len(),
        Effort::Largest => MOST_PASSES,
    };
    for pass in 0..passes {
        if trace.faults.is_empty() || patience.is_spent_after(&trace) {
            break;
        }
        plan.seed = plan.seed.wrapping_mul(31).wrapping_add(1);
        let repair = Repair {
            influences,
            plan: &mut plan,
            effort,
            pass,
            trace,
            variables: Vec::new(),
            lists: BTreeMap::new(),
            lowered_sites: BTreeSet::new(),
        };
        let wishes = repair.wishes();
        trace = reader.run(
            &plan,
            wishes.as_ref().map_or(Given::Nothing, Given::Wishes),
            guesses,
        )?;
    }
    Ok(trace)
}

impl Repair<'_> {
    /// `None` if a count has been lowered, after which no value holds.
    fn wishes(mut self) -> Option<Trace> {
        let outermost: Vec<_> = self
            .trace
            .sites
            .iter()
            .map(|it| it.is_outermost())
            .collect();
        let mut passed = 0;
        for fault in std::mem::take(&mut self.trace.faults) {
            let mut seen = BTreeSet::new();
            let site_at = |at: usize| self.trace.tokens[at].site;
            let new = (passed..fault.at)
                .rev()
                .filter(|&at| outermost[site_at(at)] && seen.insert(site_at(at)));
            let variable = |at| Variable {
                site: site_at(at),
                borders: if self.trace.site_at(at).is_text() {
                    vec![at, at + 1]
                } else {
                    self.trace.elements(at)
                },
            };
            let new: Vec<_> = new.map(variable).collect();
            self.variables.retain(|it| !seen.contains(&it.site));
            self.variables.splice(..0, new);
            passed = fault.at;
            self.answer(&fault);
        }
        self.lowered_sites.is_empty().then_some(self.trace)
    }

    fn is_count(&self, site: usize) -> bool {
        self.influences.of(&self.trace.sites[site].key).is_count()
    }

    fn answer(&mut self, Fault { at, cause }: &Fault) {
        let (condition, repeats) = match cause {
            Cause::Exhausted { most } => return self.share(at - 1, *most),
            Cause::Unmet {
                condition, repeats, ..
            } => (condition.as_str(), *repeats),
            Cause::Empty { .. } | Cause::Rejected(_) => ("", 0),
        };
        let site = |variable: &Variable| &self.trace.sites[variable.site];
        let latest_called = |name| {
            self.variables
                .iter()
                .position(|it| identifiers(&site(it).name).any(|it| it == name))
        };
        let mut blamed: BTreeSet<_> = identifiers(condition).filter_map(latest_called).collect();
        let is_count = |index: &usize| self.is_count(self.variables[*index].site);
        let is_unnamed = blamed.is_empty() || repeats > 0 && blamed.iter().all(is_count);
        if is_unnamed {
            let place = self.variables.first().map(|it| site(it).place());
            let of_last_read = self
                .variables
                .iter()
                .take_while(|it| Some(site(it).place()) == place);
            blamed = (0..of_last_read.count()).collect();
        }
        // Such as a sum over all cases, which no other values would lower.
        let is_too_large = self.trace.ending == Ending::TooLarge;
        let is_stubborn = is_unnamed && repeats == 0 && self.pass >= 2 || is_too_large;
        let has_free_length = |index: &usize| {
            let site = site(&self.variables[*index]);
            is_stubborn && site.sort == Sort::Word && site.least < site.most
        };
        let (counts, values): (Vec<_>, Vec<_>) = blamed
            .into_iter()
            .partition(|it| is_count(it) || has_free_length(it));
        match (
            values.is_empty() || is_stubborn && !counts.is_empty(),
            self.effort,
        ) {
            (true, Effort::Largest) => self.lower(&counts),
            (true, Effort::Small) => self.change(&counts, 0),
            (false, _) => self.change(&values, repeats),
        }
    }

    /// Sorts them, or draws them anew; by turns, and ever nearer to the simplest.
    fn change(&mut self, variables: &[usize], repeats: usize) {
        let may_sort = self.pass.is_multiple_of(2);
        let mut blamed = Vec::new();
        for variable in variables.iter().rev().map(|&index| &self.variables[index]) {
            let whole = variable.whole();
            let is_list = whole.len() > 1 && whole.len() + 1 == variable.borders.len();
            let list = &mut self.trace.tokens[whole.clone()];
            if is_list && may_sort && (repeats == 0 || self.pass % 4 == 2) {
                let was_sorted = *(self.lists.entry(whole.start)).or_insert_with(|| {
                    let was_sorted = list.is_sorted_by_key(|it| &it.value);
                    list.sort_by(|a, b| a.value.cmp(&b.value));
                    was_sorted
                });
                if !was_sorted {
                    continue;
                }
            }
            // A condition that is asked again and again goes through the elements.
            blamed.extend(
                variable
                    .element(repeats)
                    .filter(|_| repeats > 0)
                    .unwrap_or(whole),
            );
        }
        blamed.retain(|&at| self.trace.site_at(at).is_text());
        let value = |&at: &usize| self.trace.tokens[at].value.clone();
        let mut values: Vec<_> = blamed.iter().map(value).collect();
        let is_anew = values.iter().any(|it| matches!(it, Value::Anew(_)));
        if may_sort && values.len() <= MOST_TO_SORT && !values.is_sorted() && !is_anew {
            values.sort();
        } else {
            values.fill(Value::Anew(BITS_BY_PASS[self.pass % BITS_BY_PASS.len()]));
        }
        let has_stopped = self.trace.stop.is_some()
            || ![Ending::Returned, Ending::Unknown, Ending::Unmet].contains(&self.trace.ending);
        for (at, value) in blamed.into_iter().zip(values) {
            self.trace.tokens[at].value = value;
            // The run has ended at this fault, so the rounds after it had better not repeat it.
            if has_stopped {
                self.plan.setting(&self.trace.site_at(at).key).style = Style::Any;
            }
        }
    }

    /// By one at first, which may be all that it takes. Then by a third, or to the part of the
    /// drawing that was valid, as under a running sum.
    fn lower(&mut self, variables: &[usize]) {
        for &index in variables {
            let at = self.variables[index].borders[0];
            let (distance, all) = (self.distance(at), self.trace.tokens.len() as u128);
            let in_proportion = distance * (at as u128 + 1) / all;
            let is_first_try = self.pass == 0 && self.trace.ending == Ending::Unmet;
            self.limit(
                at,
                match self.trace.ending {
                    _ if is_first_try => distance.saturating_sub(1),
                    Ending::Unmet => distance * 2 / 3,
                    _ => in_proportion.min(distance * 2 / 3),
                },
            );
        }
    }

    /// Gives each read of a `Summed` an equal share, or else lowers the number of reads.
    fn share(&mut self, at: usize, most: i128) {
        let number = self.trace.tokens[at].site;
        if self.lowered_sites.contains(&number) {
            return;
        }
        let site = self.trace.sites[number].clone();
        let reads = self
            .trace
            .reads_of(number, 0..self.trace.tokens.len())
            .len() as i128;
        self.limit(at, (most / reads - site.least).max(0) as u128);
        if most / reads < site.least {
            let repeats_it = |at: &usize| {
                self.influences
                    .of(&self.trace.site_at(*at).key)
                    .repeats
                    .contains(&site.key)
            };
            if let Some(count) = (0..at).find(repeats_it) {
                let fitting = self.distance(count) as i128 * (most / site.least.max(1)) / reads;
                self.limit(count, fitting as u128);
            }
        }
    }

    /// How far its site goes from the simplest value: by the last limit, or else as it has.
    fn distance(&self, at: usize) -> u128 {
        let site = self.trace.site_at(at);
        let setting = self.plan.settings.get(&site.key);
        let limit = setting
            .map(|it| it.reach)
            .filter(|&reach| reach < u128::MAX);
        limit.unwrap_or(i128::from(self.trace.tokens[at].magnitude()).abs_diff(site.simplest()))
    }

    fn limit(&mut self, at: usize, reach: u128) {
        if self.lowered_sites.insert(self.trace.tokens[at].site) {
            self.plan.setting(&self.trace.site_at(at).key).reach = reach;
        }
    }
}
