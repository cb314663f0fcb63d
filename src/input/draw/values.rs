//! Chooses one number from a span.

use super::plan::Given;
use super::{Drawer, Site};
use crate::drawing::Style;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, count: usize) -> usize {
        // Quicker than a remainder.
        ((u128::from(self.next()) * count as u128) >> 64) as usize
    }

    fn within(&mut self, span: Span) -> i128 {
        match u32::try_from(span.width()) {
            Ok(width @ ..=0xffff_fffe) => span.least + self.below(width as usize + 1) as i128,
            _ => span.nth(u128::from(self.next()) << 64 | u128::from(self.next())),
        }
    }
}

/// It is empty if `most` is below `least`.
#[derive(Clone, Copy)]
pub struct Span {
    pub least: i128,
    pub most: i128,
}

impl Span {
    pub fn of(count: usize) -> Self {
        Self {
            least: 0,
            most: count as i128 - 1,
        }
    }

    pub fn fit(self, value: i128) -> i128 {
        value.min(self.most).max(self.least)
    }

    pub fn width(self) -> u128 {
        self.most.abs_diff(self.least)
    }

    /// The part around the value that is nearest to 0.
    pub fn near(self, reach: u128) -> Self {
        let simplest = self.fit(0);
        Self {
            least: self.fit(simplest.saturating_sub_unsigned(reach)),
            most: self.fit(simplest.saturating_add_unsigned(reach)),
        }
    }

    /// Round and round.
    fn nth(self, index: u128) -> i128 {
        let count = self.width().saturating_add(1);
        self.least.wrapping_add_unsigned(index % count)
    }
}

#[derive(Clone, Copy)]
pub struct Position {
    pub index: usize,
    pub len: usize,
    /// How many values came before this element.
    pub start: usize,
    pub retries: usize,
}

impl Position {
    pub fn first_of(len: usize) -> Self {
        Self {
            index: 0,
            len,
            start: 0,
            retries: 0,
        }
    }
}

impl Drawer {
    /// `last` is the one that was chosen before it, and `count` how many were.
    pub(super) fn pick(
        &mut self,
        style: Style,
        span: Span,
        last: Option<i128>,
        count: usize,
    ) -> i128 {
        let Span { least, most } = span;
        let random = &mut self.random;
        let rise = || match self.positions.last() {
            Some(&Position { index, len, .. }) if len > 1 => {
                let (index, steps) = (index as u128, len as u128 - 1);
                span.nth(span.width() / steps * index + span.width() % steps * index / steps)
            }
            _ => span.nth(count as u128),
        };
        span.fit(match style {
            Style::Simplest => 0,
            Style::Low => least,
            Style::High => most,
            Style::Ends => {
                let (second, last_but_one) = (least.saturating_add(1), most.saturating_sub(1));
                [least, least, second, 0, last_but_one, most, most][random.below(7)]
            }
            Style::Pair => least.saturating_add(random.below(2) as i128),
            Style::Negative if least < 0 => random.within(Span {
                least,
                most: most.min(-1),
            }),
            Style::Scaled => {
                let bits = random.below(1 + span.width().max(1).ilog2() as usize);
                random.within(span.near(1 << bits))
            }
            Style::Equal => last.unwrap_or_else(|| random.within(span)),
            Style::Again if random.below(2) == 0 => {
                let among = 1 + random.below(self.recent.len());
                self.recent[random.below(among)]
            }
            Style::Next if self.recent[0] < most => self.recent[0] + 1,
            Style::Next => least,
            Style::Rising => rise(),
            Style::Falling => most.wrapping_sub(rise().wrapping_sub(least)),
            _ => random.within(span),
        })
    }

    /// The site's next number: the wish if there is one, or else one in `style`, within `reach`.
    pub(super) fn choose(
        &mut self,
        site: usize,
        given: &Given,
        wish: Option<i128>,
        span: Span,
        style: Style,
        reach: u128,
    ) -> i128 {
        let Site {
            last,
            reads,
            setting,
            ref phases,
            ..
        } = self.plan.sites[site];
        let phase = phases[..phases.partition_point(|it| it.from <= reads)].last();
        let allowed = Span {
            most: span.fit(setting.ceiling),
            ..span
        };
        let reach = reach.max(self.retries as u128);
        let value = match (wish, given, phase.and_then(|it| it.kind)) {
            (Some(wish), ..) => span.fit(wish),
            (_, Given::Anew(bits), _) => self.random.within(allowed.near(reach.min(1 << bits))),
            (.., Some(kind)) => span.fit(span.least + kind as i128),
            _ if reads >= setting.most_reads => span.least,
            _ => self.pick(style, allowed.near(reach), last, reads),
        };
        let site = &mut self.plan.sites[site];
        (site.last, site.reads) = (Some(value), reads + 1);
        self.remember(value);
        value
    }

    pub(super) fn remember(&mut self, value: i128) {
        self.recent.copy_within(..7, 1);
        self.recent[0] = value;
    }

    /// The span between the stated ends, with guesses for those that are missing.
    pub(super) fn complete(&self, site: usize, least: Option<i128>, most: Option<i128>) -> Span {
        let (sites, guess) = (&self.plan.sites, &self.plan.sites[site].guess);
        let last = |site: &usize| sites.get(*site)?.last;
        let least = least.unwrap_or_else(|| {
            let usual = guess.least.unwrap_or(1).min(most.unwrap_or(i128::MAX));
            guess
                .at_least
                .iter()
                .filter_map(last)
                .fold(usual, i128::max)
        });
        let most = most.unwrap_or_else(|| {
            let usual = guess.most.unwrap_or(least.saturating_add(8)).max(least);
            let below = guess.below.iter().filter_map(last).map(|it| it - 1);
            let ceilings = guess.at_most.iter().filter_map(last).chain(below);
            ceilings.fold(usual, i128::min)
        });
        Span { least, most }
    }
}
