//! Where a solution passes over a read, either the format is so, or the solution knows its answer early.
//! The samples tell which, if they come there.

use crate::step::Line;
use anyhow::Result;
use proc_macro2::LineColumn;
use std::collections::{BTreeMap, BTreeSet};

/// Each costs a compilation.
const MOST_TRIES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Fork {
    /// An `if` with reads on one side alone, a `continue`, or a part of a `while`'s condition.
    Condition,
    Return,
    /// Out of a loop that has no count.
    FirstExit,
    LaterExit,
}

/// The forks that are not as usual.
pub type Flipped = BTreeSet<LineColumn>;

impl Fork {
    pub fn is_usually_kept(self) -> bool {
        matches!(self, Self::Condition | Self::FirstExit)
    }
}

/// A reader, and all the forks on the way to it.
pub struct Attempt {
    pub lines: Vec<Line>,
    pub forks: BTreeMap<LineColumn, Fork>,
}

pub struct Lifted {
    pub lines: Vec<Line>,
    /// The solution's lines with a fork that no sample decides.
    pub undecided: Vec<usize>,
}

/// Says whether a reader takes every sample. `None` if there is no sample.
pub type Samples<'a> = Option<&'a dyn Fn(&[Line]) -> bool>;

/// If no reader takes the samples, the usual one is returned all the same.
pub fn decide(attempt: impl Fn(&Flipped) -> Result<Attempt>, samples: Samples) -> Result<Lifted> {
    let Attempt { mut lines, forks } = attempt(&Flipped::new())?;
    let other_that_fits = |flipped: &Flipped, known: &[Line]| {
        let lines = attempt(flipped).ok()?.lines;
        (lines != known && samples.is_none_or(|takes| takes(&lines))).then_some(lines)
    };
    let (mut flipped, mut undecided) = (Flipped::new(), Vec::new());
    if !forks.is_empty() && samples.is_some_and(|takes| !takes(&lines)) {
        let singles = forks.keys().map(|&it| Flipped::from([it]));
        let pairs = forks
            .keys()
            .flat_map(|&a| forks.range(..a).map(move |(&b, _)| Flipped::from([a, b])));
        let mut tries = singles.chain(pairs).take(MOST_TRIES);
        match tries.find_map(|it| Some((other_that_fits(&it, &lines)?, it))) {
            Some(found) => (lines, flipped) = found,
            None => return Ok(Lifted { lines, undecided }),
        }
    }
    for (&place, &fork) in forks.iter().filter(|(_, it)| **it != Fork::FirstExit) {
        let other = &flipped ^ &Flipped::from([place]);
        let Some(other_lines) = other_that_fits(&other, &lines) else {
            continue;
        };
        undecided.push(place.line);
        // Samples show each form that an input has, so that is more likely an early answer.
        if samples.is_some() && fork.is_usually_kept() != flipped.contains(&place) {
            (lines, flipped) = (other_lines, other);
        }
    }
    undecided.dedup();
    Ok(Lifted { lines, undecided })
}
