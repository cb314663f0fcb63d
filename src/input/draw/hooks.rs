//! What the forms call before they read. Each does nothing unless the input is drawn.

use super::plan::Given;
use super::stated::Stated;
use super::values::{Position, Span};
use super::{on_one_line, with_drawer, Drawer};
use crate::drawing::{Ending, Lack, Setting, Sort, Style};
use crate::input::{Error, Input};
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use std::panic::Location;

const MOST_TO_SPELL: u128 = 300;

impl Input<'_> {
    /// Unless what a form has drawn for all its parts is still being read.
    pub(super) fn draw(&mut self, work: impl FnOnce(&mut Drawer)) {
        if self.checks.is_drawn && self.cursor + 1 >= self.text.len() {
            self.text.truncate(1);
            (self.cursor, self.blank_until) = (0, 0);
            with_drawer(|drawer| {
                work(drawer);
                self.text.extend(drawer.text.as_bytes());
                drawer.text.clear();
            });
        }
    }

    pub(in crate::input) fn note_place(&mut self, place: &'static Location<'static>) {
        self.draw(|drawer| drawer.move_to(place));
    }

    /// Returns whether the drawing takes care of it.
    pub(in crate::input) fn note_condition(&self, holds: bool, condition: &str) -> bool {
        self.checks.is_drawn
            && with_drawer(|drawer| {
                let before = drawer.conditions.get(&drawer.path[0]).copied();
                let same_values = before.filter(|&(values, _)| values == drawer.values);
                let repeats = same_values.map_or(0, |(_, repeats)| repeats + 1);
                (drawer.conditions).insert(drawer.path[0], (drawer.values, repeats));
                if !holds {
                    drawer.note_unmet(condition, repeats, before.is_none());
                }
                true
            })
    }

    pub(in crate::input) fn draw_any(&mut self, name: &str, kind: &str) {
        self.draw_within::<u8>(name, kind, &..);
    }

    pub(in crate::input) fn draw_within<T: Display>(
        &mut self,
        name: &str,
        kind: &str,
        range: &impl RangeBounds<T>,
    ) {
        let letter = |end: &T| Some(u32::from(end.to_string().chars().next()?).into());
        let one = Stated::integers(&(1..=1), "i32");
        self.draw(|drawer| match kind {
            "f32" | "f64" => drawer.real(name, range),
            "bool" => drawer.word(name, one, &[], &["false", "true"]),
            "char" => {
                let Stated { least, most } = Stated::of(range, letter);
                let codes = least.unwrap_or(1) as u32..=least.and(most).unwrap_or(0) as u32;
                let letters: Vec<_> = codes.filter_map(char::from_u32).collect();
                drawer.word(name, one, &letters, &[]);
            }
            "String" | "Bytes" | "Chars" => drawer.word(name, Stated::default(), &[], &[]),
            "Usize1" => drawer.integer(name, Sort::Index, Stated::integers(range, kind)),
            _ => drawer.integer(name, Sort::Integer, Stated::integers(range, kind)),
        });
    }

    /// Returns whether the input is drawn.
    pub(in crate::input) fn draw_summed(
        &mut self,
        name: &str,
        range: &impl RangeBounds<usize>,
    ) -> bool {
        self.draw(|drawer| drawer.integer(name, Sort::Summed, Stated::integers(range, "usize")));
        self.checks.is_drawn
    }

    pub(in crate::input) fn draw_word(
        &mut self,
        name: &str,
        len: &impl RangeBounds<usize>,
        alphabet: &str,
        is_in: fn(&[char], char) -> bool,
    ) {
        self.draw(|drawer| {
            let letters = drawer.alphabets.entry(alphabet.into()).or_insert_with(|| {
                let named: Vec<_> = alphabet.chars().collect();
                let ends = named.iter().min().zip(named.iter().max());
                let between = ends.into_iter().flat_map(|(&first, &last)| first..=last);
                between.filter(|&letter| is_in(&named, letter)).collect()
            });
            // No token is empty.
            let (letters, len) = (letters.clone(), Stated::integers(len, "Usize1"));
            drawer.word(name, len, &letters, &[]);
        });
    }

    pub(in crate::input) fn draw_spelt(
        &mut self,
        name: &str,
        range: &impl RangeBounds<usize>,
        spell: impl Fn(usize) -> String,
    ) {
        self.draw(|drawer| {
            let (site, stated) = (drawer.next_site(), Stated::integers(range, "usize"));
            let span = drawer.span(site, name, Sort::Spelt, stated, Lack::Nothing);
            let given = drawer.take_given(site);
            // A wish may stem from a wider range. Where that takes long to tell, `require!` has to.
            let can_be_spelt = |token: &&str| {
                matches!(given, Given::Verbatim(_))
                    || span.width() > MOST_TO_SPELL
                    || (span.least..=span.most).any(|number| spell(number as usize) == *token)
            };
            if let Some(token) = given.text().filter(can_be_spelt) {
                return drawer.emit(site, token);
            }
            let Setting { style, reach, .. } = drawer.plan.sites[site].setting;
            let number = drawer.choose(site, &given, None, span, style, reach);
            drawer.emit(site, spell(number as usize));
        });
    }

    pub(in crate::input) fn note_rejection(&self, error: &Error) {
        if self.checks.is_drawn {
            let reason = on_one_line(&error.reason());
            with_drawer(|drawer| drawer.note_now(format_args!("rejected {reason}")));
        }
    }

    /// Whether another value comes, if the input is drawn.
    pub(in crate::input) fn draw_more(&mut self) -> Option<bool> {
        self.checks.is_drawn.then(|| with_drawer(Drawer::more))
    }
}

impl Given {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Verbatim(text) | Self::Wish(text) => Some(text),
            Self::Nothing | Self::Anew(_) => None,
        }
    }
}

impl Drawer {
    /// Describes the site, and gives its span, which is not empty.
    pub(super) fn span(
        &mut self,
        site: usize,
        name: &str,
        sort: Sort,
        stated: Stated,
        lack: Lack,
    ) -> Span {
        let span = self.complete(site, stated.least, stated.most);
        self.describe(site, name, sort, span, lack);
        if span.most < span.least && self.plan.verbatim.is_none() {
            self.stop_at_empty(site, span);
        }
        span
    }

    pub(super) fn stop_at_empty(&mut self, site: usize, Span { least, most }: Span) -> ! {
        let label = &self.plan.sites[site].label;
        self.stop_with(Ending::Empty, &format!("{label}{least} {most}"))
    }

    fn integer(&mut self, name: &str, sort: Sort, stated: Stated) {
        let site = self.next_site();
        let mut span = self.span(site, name, sort, stated, stated.lack(Lack::Range));
        let given = self.take_given(site);
        if let Given::Verbatim(token) = given {
            return self.emit(site, token);
        }
        if let (Sort::Summed, Some(most)) = (sort, stated.most) {
            span.most = span.least.max(most - self.plan.sites[site].sum);
        }
        let wish = given.text().and_then(|text| text.parse().ok());
        let setting = &self.plan.sites[site].setting;
        let value = self.choose(site, &given, wish, span, setting.style, setting.reach);
        // Printing 128 bits is slow.
        match i64::try_from(value) {
            Ok(short) => self.emit(site, short),
            Err(_) => self.emit(site, value),
        }
        if let (Sort::Summed, Some(most)) = (sort, stated.most) {
            let site = &mut self.plan.sites[site];
            site.sum += value;
            if site.sum > most {
                self.has_fault = true;
                self.note(format_args!("exhausted {most}"));
            }
        }
    }

    /// As an integer in units of its last decimal.
    fn real<T: Display>(&mut self, name: &str, range: &impl RangeBounds<T>) {
        let site = self.next_site();
        let Setting { style, reach, .. } = self.plan.sites[site].setting;
        let decimals = self.plan.sites[site].guess.decimals();
        let scale = 10f64.powi(decimals as i32);
        let units = |text: &str| Some((text.parse::<f64>().ok()? * scale).round() as i128);
        let mut stated = Stated::of(range, |end| units(&end.to_string()));
        // An end with more decimals has been rounded, perhaps outward.
        let beyond = |end: Bound<&T>, units: i128| match end {
            Bound::Included(end) => units as f64 / scale - end.to_string().parse().unwrap_or(0.0),
            _ => 0.0,
        };
        stated.least = stated
            .least
            .map(|it| it + i128::from(beyond(range.start_bound(), it) < 0.0));
        stated.most = stated
            .most
            .map(|it| it - i128::from(beyond(range.end_bound(), it) > 0.0));
        let span = self.span(site, name, Sort::Real, stated, stated.lack(Lack::Range));
        let given = self.take_given(site);
        if let Given::Verbatim(token) = given {
            return self.emit(site, token);
        }
        let (wish, reach) = (
            given.text().and_then(units),
            reach.saturating_mul(scale as u128),
        );
        let value = self.choose(site, &given, wish, span, style, reach) as f64 / scale;
        self.emit(site, format_args!("{value:.decimals$}"));
    }

    /// One of `words` if there are any, or else of `letters`. Both may be guessed.
    fn word(&mut self, name: &str, len: Stated, letters: &[char], words: &[&str]) {
        let site = self.next_site();
        let lack = match len.lack(Lack::Length) {
            Lack::Nothing if letters.is_empty() && words.is_empty() => Lack::Alphabet,
            lack => lack,
        };
        let span = self.span(site, name, Sort::Word, len, lack);
        let given = self.take_given(site);
        if let Given::Verbatim(token) = given {
            return self.emit(site, token);
        }
        let (setting, guess) = (
            self.plan.sites[site].setting,
            self.plan.sites[site].guess.clone(),
        );
        let style = match given {
            Given::Anew(_) => Style::Any,
            _ => setting.style,
        };
        let guessed = guess.words.iter().map(String::as_str);
        let words: Vec<_> = words.iter().copied().chain(guessed).collect();
        if !words.is_empty() {
            let wish = words.iter().position(|&word| Some(word) == given.text());
            let (wish, all) = (wish.map(|it| it as i128), Span::of(words.len()));
            let index = self.choose(site, &given, wish, all, style, u128::MAX);
            return self.emit(site, words[index as usize]);
        }
        let letters = [letters, &guess.letters, &['a', 'b', 'c']];
        let letters = letters
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default();
        let wish = given.text().map(|text| text.chars().count() as i128);
        let len = self.choose(site, &given, wish, span, self.plan.lengths, setting.reach);
        let len = usize::try_from(len).unwrap_or(usize::MAX);
        self.make_room(1, len);
        let mut wished = given.text().map(str::chars);
        let (mut word, mut last) = (String::with_capacity(len), None);
        self.positions.push(Position { index: 0, len });
        for index in 0..len {
            self.positions.last_mut().expect("it was pushed").index = index;
            word.push(match &mut wished {
                Some(wished) => wished
                    .next()
                    .filter(|it| letters.contains(it))
                    .unwrap_or(letters[0]),
                None => {
                    let picked = self.pick(style, Span::of(letters.len()), last, self.values);
                    self.remember(*last.insert(picked));
                    letters[picked as usize]
                }
            });
        }
        self.positions.pop();
        self.emit(site, word);
    }

    fn more(&mut self) -> bool {
        if let Some(has_more) = self.has_more {
            return has_more;
        }
        let (site, either) = (self.site("is_empty#0".into()), Span::of(2));
        self.describe(site, "is_empty()", Sort::More, either, Lack::Nothing);
        let has_more = match &self.plan.verbatim {
            Some(tokens) => !tokens.is_empty(),
            None => {
                let given = self.take_given(site);
                let wish = given.text().and_then(|text| text.parse().ok());
                let style = self.plan.sites[site].setting.style;
                let style = if style == Style::Simplest {
                    style
                } else {
                    Style::High
                };
                self.choose(site, &given, wish, either, style, 1) == 1
            }
        };
        self.record(site, if has_more { "1" } else { "0" });
        *self.has_more.insert(has_more)
    }
}
