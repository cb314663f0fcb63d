//! What each number does to the rest of the input.

use crate::trace::{Key, place_of};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Influence {
    /// The sites that are read more often as it grows.
    pub repeats: BTreeSet<Key>,
    /// The arrays and words that grow with it.
    pub stretches: BTreeSet<Key>,
    /// The sites whose ranges do.
    pub bounds: BTreeSet<Key>,
    /// The sites whose ranges start higher, as that of `r` in `l..=n`.
    pub raises: BTreeSet<Key>,
    /// The first site of a loop with exactly so many rounds.
    pub leader: Option<Key>,
    pub counts_things: bool,
}

static NO_INFLUENCE: Influence = Influence {
    repeats: BTreeSet::new(),
    stretches: BTreeSet::new(),
    bounds: BTreeSet::new(),
    raises: BTreeSet::new(),
    leader: None,
    counts_things: false,
};

impl Influence {
    /// Whether the work, for a brute force above all, grows with it.
    pub fn is_count(&self) -> bool {
        self.counts_things || !self.repeats.is_empty() || !self.stretches.is_empty()
    }
}

#[derive(Default)]
pub struct Influences {
    pub by_site: BTreeMap<Key, Influence>,
    /// The places whose least values end a loop.
    pub sentinels: BTreeSet<String>,
    /// The words whose lengths are free.
    pub free_words: BTreeSet<Key>,
}

impl Influences {
    pub fn of(&self, key: &str) -> &Influence {
        self.by_site.get(key).unwrap_or(&NO_INFLUENCE)
    }

    /// Whether what it repeats has sizes of its own.
    pub fn counts_cases(&self, key: &str) -> bool {
        let has_size = |site: &Key| self.of(site).is_count() || self.free_words.contains(site);
        self.of(key).repeats.iter().any(has_size)
    }

    pub fn is_bounded(&self, key: &str) -> bool {
        self.by_site
            .values()
            .any(|influence| influence.bounds.contains(key))
    }

    pub fn is_sentinel(&self, key: &str) -> bool {
        self.sentinels.contains(place_of(key))
    }
}
