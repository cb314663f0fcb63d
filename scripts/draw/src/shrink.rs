//! Edits the values of a failing input and draws again, so that whatever it tries is valid.

use crate::drawer::{Drawer, Drawn};
use crate::model::Model;
use crate::plan::{Given, Plan, SMALL_INPUT};
use crate::trace::{Site, Token, Trace, Value};
use anyhow::Result;
use ojkit::drawing::{Setting, Sort, Style};
use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::Instant;

/// Of values, or of a word's letters.
const MOST_TO_POLISH: usize = 300;

struct Shrinker<'a> {
    drawer: &'a Drawer,
    best: Drawn,
    fails: &'a mut dyn FnMut(&Drawn) -> Result<bool>,
    deadline: Instant,
    tried: HashSet<u64>,
    hasher: RandomState,
    has_gained: bool,
}

/// Each step makes it less, so shrinking ends.
fn weight(drawn: &Drawn) -> impl Ord {
    (
        drawn.trace.text_tokens().count(),
        drawn.text.len(),
        drawn.text.as_str(),
    )
}

/// `fails` is asked only of inputs that are smaller than the last for which it said yes.
pub fn shrink(
    drawer: &Drawer,
    start: Drawn,
    deadline: Instant,
    fails: &mut dyn FnMut(&Drawn) -> Result<bool>,
) -> Result<()> {
    let mut shrinker = Shrinker {
        drawer,
        best: start,
        fails,
        deadline,
        tried: HashSet::new(),
        hasher: RandomState::new(),
        has_gained: true,
    };
    while std::mem::take(&mut shrinker.has_gained) {
        shrinker.at_each_token(Shrinker::cut_at)?;
        // Large values may be what lets it do with fewer, so they stay as long as cuts help.
        if !shrinker.has_gained {
            shrinker.cut_with_extremes()?;
        }
        if !shrinker.has_gained {
            shrinker.simplify_together()?;
            if shrinker.best.trace.tokens.len() <= MOST_TO_POLISH {
                shrinker.at_each_token(Shrinker::simplify_at)?;
            }
        }
    }
    drawer.reader.rest();
    Ok(())
}

impl Shrinker<'_> {
    /// Single values are made plainer only then.
    fn is_small(&self) -> bool {
        self.best.text.len() < SMALL_INPUT
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// Returns whether the edit gave a better input.
    fn attempt(&mut self, edit: impl FnOnce(&Model, &mut Trace)) -> Result<bool> {
        if self.is_late() {
            return Ok(false);
        }
        let mut wishes = self.best.trace.clone();
        edit(&self.drawer.model, &mut wishes);
        let plan = Plan {
            is_small: self.is_small(),
            most_values: 2 * self.best.trace.tokens.len() + 100,
            ..Plan::uniform(Setting::new(Style::Simplest, u128::MAX))
        };
        let Drawer { reader, model } = self.drawer;
        let trace = reader.run(&plan, Given::Wishes(&wishes), &model.guesses)?;
        drop(wishes);
        let Ok(drawn) = self.drawer.finish(trace) else {
            return Ok(false);
        };
        let is_better = weight(&drawn) < weight(&self.best)
            && self.tried.insert(self.hasher.hash_one(&drawn.text))
            && (self.fails)(&drawn)?;
        if is_better {
            (self.best, self.has_gained) = (drawn, true);
        }
        Ok(is_better)
    }

    fn at_each_token(&mut self, work: fn(&mut Self, usize) -> Result<()>) -> Result<()> {
        let mut at = 0;
        while at < self.best.trace.tokens.len() && !self.is_late() {
            work(self, at)?;
            at += 1;
        }
        Ok(())
    }

    /// Takes stretches out of something that has `len` items, from long ones to single items.
    fn cut(
        &mut self,
        len: impl Fn(&Trace) -> usize,
        remove: impl Fn(&Model, &mut Trace, Range<usize>),
    ) -> Result<()> {
        // Small parts first, which a slow brute force gets through.
        let (mut kept, whole) = (1, len(&self.best.trace));
        while kept <= whole / 4 {
            if self.attempt(|model, trace| remove(model, trace, kept..whole))?
                || self.attempt(|model, trace| remove(model, trace, 0..whole - kept))?
            {
                break;
            }
            kept *= 2;
        }
        let mut stretch = len(&self.best.trace);
        while stretch > 0 && !self.is_late() {
            let mut end = len(&self.best.trace);
            while end > 0 && !self.is_late() {
                let start = end.saturating_sub(stretch);
                self.attempt(|model, trace| remove(model, trace, start..end))?;
                end = start.min(len(&self.best.trace));
            }
            stretch = if stretch > 4 {
                stretch.div_ceil(2)
            } else {
                stretch - 1
            };
        }
        Ok(())
    }

    fn cut_at(&mut self, at: usize) -> Result<()> {
        let (trace, influences) = (&self.best.trace, &self.drawer.model.influences);
        let (site, number) = (trace.site_at(at), trace.tokens[at].site);
        let (is_count, is_word) = (influences.of(&site.key).is_count(), site.sort == Sort::Word);
        let magnitude = |trace: &Trace| {
            trace
                .tokens
                .get(at)
                .map_or(0, |it| it.magnitude().max(0) as usize)
        };
        let is_first = || trace.tokens.iter().position(|it| it.site == number) == Some(at);
        if influences.is_sentinel(&site.key) && site.is_first() && is_first() {
            let rounds = |trace: &Trace| trace.reads_of(number, 0..trace.tokens.len());
            self.cut(
                |trace| rounds(trace).len().saturating_sub(1),
                |_, trace, items| {
                    let rounds = rounds(trace);
                    trace.tokens.drain(rounds[items.start]..rounds[items.end]);
                },
            )?;
        }
        if is_count {
            self.cut(magnitude, |model, trace, items| {
                model.remove_items(trace, at, items)
            })?;
        } else if is_word && self.is_small() {
            self.cut(magnitude, |_, trace, items| {
                remove_letters(&mut trace.tokens[at], items)
            })?;
        }
        Ok(())
    }

    /// One item fewer, with all values of one site as large as its largest, as an overflow needs.
    fn cut_with_extremes(&mut self) -> Result<()> {
        let (trace, influences) = (&self.best.trace, &self.drawer.model.influences);
        if !self.is_small() {
            return Ok(());
        }
        let is_count = |at: &usize| influences.of(&trace.site_at(*at).key).is_count();
        for at in (0..trace.tokens.len()).filter(is_count).collect::<Vec<_>>() {
            for extreme in [i64::MAX, i64::MIN] {
                let has_gained = self.attempt(|model, trace| {
                    let free = model.free_values(trace);
                    for token in trace
                        .tokens
                        .iter_mut()
                        .filter(|it| free[it.site] && it.magnitude().unsigned_abs() > 100)
                    {
                        token.value = Value::Integer(extreme);
                    }
                    trace.tokens[at].value = Value::Integer(trace.tokens[at].magnitude() - 1);
                })?;
                if has_gained {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Changes many values at once, and keeps those equal that were.
    fn simplify_together(&mut self) -> Result<()> {
        for site in 0..self.best.trace.sites.len() {
            if !self.best.trace.sites.get(site).is_some_and(can_be_plainer) {
                continue;
            }
            self.attempt(|_, trace| {
                let tokens = trace.tokens.iter_mut().filter(|it| it.site == site);
                tokens.for_each(|token| token.value = Value::Integer(0));
            })?;
        }
        let values = |model: &Model, trace: &Trace| {
            let free = model.free_values(trace);
            let values = trace
                .tokens
                .iter()
                .filter(|it| free[it.site])
                .filter_map(Token::integer);
            Vec::from_iter(values.chain([0]).collect::<BTreeSet<_>>())
        };
        let replace = |model: &Model, trace: &mut Trace, new: &dyn Fn(i64) -> i64| {
            let free = model.free_values(trace);
            for token in trace.tokens.iter_mut().filter(|it| free[it.site]) {
                token.value = token
                    .integer()
                    .map_or(token.value.clone(), |it| Value::Integer(new(it)));
            }
        };
        self.attempt(|model, trace| {
            let values = values(model, trace);
            let rank = |value| values.partition_point(|&it| it < value) as i64;
            replace(model, trace, &|value| rank(value) - rank(0));
        })?;
        for old in values(&self.drawer.model, &self.best.trace)
            .into_iter()
            .take(MOST_TO_POLISH)
        {
            let equal = self
                .best
                .trace
                .tokens
                .iter()
                .filter(|it| it.integer() == Some(old));
            for new in plainer(old)
                .into_iter()
                .take(if equal.count() > 1 { usize::MAX } else { 0 })
            {
                if self.attempt(|model, trace| {
                    replace(model, trace, &|it| if it == old { new } else { it })
                })? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn simplify_at(&mut self, at: usize) -> Result<()> {
        'again: while self.best.trace.tokens.get(at).is_some_and(|it| {
            self.best.trace.site_of(it).is_text() && can_be_plainer(self.best.trace.site_of(it))
        }) {
            let candidates: Vec<_> = match &self.best.trace.tokens[at].value {
                Value::Text(text) => plainer_text(text)
                    .map(|it| Value::Text(it.into()))
                    .collect(),
                _ => plainer(self.best.trace.tokens[at].magnitude())
                    .into_iter()
                    .map(Value::Integer)
                    .collect(),
            };
            for value in candidates {
                if self.attempt(|_, trace| trace.tokens[at].value = value)? {
                    continue 'again;
                }
            }
            break;
        }
        Ok(())
    }
}

/// Only the reader knows how another value would be spelt.
fn can_be_plainer(site: &Site) -> bool {
    site.sort != Sort::Spelt
}

/// Numbers nearer to 0, the plainest first. Round ones read well, and end the search soon.
fn plainer(value: i64) -> Vec<i64> {
    let size = value.unsigned_abs();
    let unit = 10u64.pow(size.max(1).ilog10());
    let round = size / unit * unit;
    let sizes = [
        0,
        1,
        2,
        unit.isqrt(),
        unit / 10,
        unit,
        round - unit.min(round),
        round,
        size / 2,
    ];
    let sizes = sizes
        .into_iter()
        .chain((size <= 30).then(|| size.saturating_sub(1)));
    let sizes: BTreeSet<_> = sizes
        .filter(|&it| it < size && (size <= 30 || it != size / 2))
        .collect();
    sizes
        .into_iter()
        .map(|it| it as i64 * value.signum())
        .collect()
}

/// The library makes a letter that a word cannot have into its first one.
fn plainer_text(text: &str) -> impl Iterator<Item = String> {
    let whole_part = text.split_once('.').map(|(whole, _)| whole.to_owned());
    let letters = text.char_indices().take(MOST_TO_POLISH);
    let one_changed =
        letters.map(|(at, letter)| format!("{}0{}", &text[..at], &text[at + letter.len_utf8()..]));
    let shorter = text
        .get(..text.len() - 1)
        .filter(|it| !it.is_empty())
        .map(String::from);
    ["0".repeat(text.len()), "1".into()]
        .into_iter()
        .chain(whole_part)
        .chain(shorter)
        .chain(one_changed)
}

fn remove_letters(token: &mut Token, items: Range<usize>) {
    let text = token.value.to_string();
    let kept = text
        .chars()
        .enumerate()
        .filter(|(at, _)| !items.contains(at));
    token.value = Value::Text(kept.map(|(_, letter)| letter).collect::<String>().into());
}

impl Model {
    /// For each site, whether it is a number that nothing else depends on.
    fn free_values(&self, trace: &Trace) -> Vec<bool> {
        let is_free = |site: &Site| site.is_integer() && !self.influences.of(&site.key).is_count();
        trace.sites.iter().map(is_free).collect()
    }

    /// Lowers the count at `at`, and takes these items out of all that it counts. Items at the end
    /// can stay, as the drawing passes over them.
    fn remove_items(&self, trace: &mut Trace, at: usize, items: Range<usize>) {
        let (count, scope) = (trace.tokens[at].magnitude() as usize, trace.scope(at));
        let influence = self.influences.of(&trace.site_at(at).key);
        let among = |keys: &BTreeSet<_>| {
            Vec::from_iter(trace.sites.iter().map(|it| keys.contains(&it.key)))
        };
        let (stretched, bounded) = (among(&influence.stretches), among(&influence.bounds));
        let mut is_gone = vec![false; trace.tokens.len()];
        // A list may lack the first item, as that of each vertex's parent does.
        let mut take_out = |starts: &[usize], len: usize| {
            let lacking = count.checked_sub(len).filter(|&lacking| lacking <= 1)?;
            let start = items.start.saturating_sub(lacking);
            is_gone[*starts.get(start)?..*starts.get(start + items.len())?].fill(true);
            Some(())
        };
        let mut loops_from = scope.start;
        for (number, site) in trace.sites.iter().enumerate() {
            let reads = trace.reads_of(number, scope.clone());
            if site.sort == Sort::Array && stretched[number] {
                for starts in reads.iter().map(|&array| trace.elements(array)) {
                    take_out(&starts, starts.len() - 1);
                }
            }
            let leads = site.is_outermost()
                && influence.repeats.contains(&site.key)
                && reads.first() >= Some(&loops_from);
            if leads && (reads.len()..=reads.len() + 1).contains(&count) {
                take_out(&reads, reads.len());
                loops_from = reads[reads.len() - 1] + 1;
            }
        }
        for token in &mut trace.tokens[scope] {
            let site = &trace.sites[token.site];
            if site.sort == Sort::Word && stretched[token.site] {
                remove_letters(token, items.clone());
            } else if let (Value::Integer(index), true) = (&mut token.value, bounded[token.site]) {
                let first_gone = items.start as i64 + i64::from(site.least > 0);
                *index -= index
                    .saturating_sub(first_gone)
                    .clamp(0, items.len() as i64);
            }
        }
        trace.tokens[at].value = Value::Integer((count - items.len()) as i64);
        let mut is_gone = is_gone.into_iter();
        trace.tokens.retain(|_| is_gone.next() == Some(false));
    }
}
