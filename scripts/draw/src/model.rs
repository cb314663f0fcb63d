//! What is known of an input. `survey` makes it, and nothing changes it.

use crate::influence::{Influence, Influences};
use crate::layout::Layout;
use crate::plan::Guesses;
use crate::trace::{Site, Trace};
use ojkit::drawing::Sort;
use std::collections::BTreeSet;

pub struct Model {
    /// In the order in which they were first read.
    pub sites: Vec<Site>,
    pub layout: Layout,
    pub guesses: Guesses,
    pub influences: Influences,
    /// The calls of `read!` with which whole inputs end, and those after which one has gone on.
    pub last_places: BTreeSet<String>,
    pub inner_places: BTreeSet<String>,
}

impl Model {
    /// Such as a query's type: one of a few numbers or words, outside arrays.
    pub fn is_kind(&self, site: &Site) -> bool {
        let has_words = self
            .guesses
            .get(&site.key)
            .is_some_and(|it| !it.words.is_empty());
        let is_few = match site.sort {
            Sort::Word => site.most == 1 || has_words,
            _ => site.most.abs_diff(site.least) < 10,
        };
        is_few && site.is_outermost() && !self.influences.is_bounded(&site.key)
    }

    /// Whether a solution that has crashed while it drew for itself had come to a read that nothing can follow.
    pub fn has_read_the_very_last(&self, trace: &Trace) -> bool {
        let last = trace.text_tokens().next_back().map(|it| trace.site_of(it));
        last.is_some_and(|site| {
            self.last_places.contains(site.place())
                && !self.may_go_on_after(site)
                && self.influences.sentinels.is_empty()
        })
    }

    /// Whether one that has ended well has evidently not left early.
    pub fn has_read_all(&self, trace: &Trace) -> bool {
        let Some(last) = trace.text_tokens().next_back() else {
            return false;
        };
        let (site, influences) = (trace.site_of(last), &self.influences);
        let counts_it = |it: &Influence| it.leader.is_some() && it.repeats.contains(&site.key);
        let is_at_an_end = if influences.is_sentinel(&site.key) {
            i128::from(last.magnitude()) == site.least
        } else if self.may_go_on_after(site) {
            influences.by_site.values().any(counts_it)
                || trace.site_at(trace.tokens.len() - 1).sort == Sort::More
        } else {
            self.last_places.contains(site.place())
        };
        is_at_an_end && self.has_all_rounds(trace)
    }

    fn may_go_on_after(&self, site: &Site) -> bool {
        let mut influences = self.influences.by_site.values();
        self.inner_places.contains(site.place())
            || site.is_outermost() && influences.any(|it| it.repeats.contains(&site.key))
    }

    fn has_all_rounds(&self, trace: &Trace) -> bool {
        trace.tokens.iter().enumerate().all(|(at, count)| {
            let influence = self.influences.of(&trace.site_of(count).key);
            influence.leader.as_ref().is_none_or(|leader| {
                let leader = trace.sites.iter().position(|it| it.key == *leader);
                let rounds = leader.map_or(0, |it| trace.reads_of(it, trace.scope(at)).len());
                rounds as i64 + influence.rounds_fewer >= count.magnitude()
            })
        })
    }
}
