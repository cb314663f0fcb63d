//! Words, the rows of grids, and choices from a list.

use super::plan::Given;
use super::stated::Stated;
use super::values::{Position, Span};
use super::Drawer;
use crate::drawing::{Lack, Setting, Sort, Style};
use crate::input::Input;
use proconio::marker::Usize1;
use std::ops::RangeBounds;

const MOST_TO_SPELL: u128 = 300;
/// So few walls leave nearly all of a grid in one piece.
const CELLS_TO_A_WALL: usize = 8;

/// The letters of the `Once` that is being drawn.
#[derive(Default)]
pub struct Marks {
    all: Vec<char>,
    missing: Vec<char>,
    /// How many arrays are open around it.
    depth: usize,
}

impl Input<'_> {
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
            let (letters, len) = (letters.clone(), Stated::integers::<Usize1>(len));
            drawer.word(name, len, &letters);
        });
    }

    pub(in crate::input) fn draw_marks(&mut self, letters: &[char]) {
        self.draw(|drawer| {
            drawer.marks = Marks {
                all: letters.into(),
                missing: letters.into(),
                depth: drawer.positions.len(),
            }
        });
    }

    pub(in crate::input) fn draw_choice(&mut self, name: &str, words: &[&str]) {
        self.draw(|drawer| drawer.choice(name, words));
    }

    pub(in crate::input) fn draw_spelt(
        &mut self,
        name: &str,
        range: &impl RangeBounds<usize>,
        spell: impl Fn(usize) -> String,
    ) {
        self.draw(|drawer| {
            let (site, stated) = (drawer.next_site(), Stated::integers::<usize>(range));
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
}

impl Drawer {
    pub(super) fn choice(&mut self, name: &str, words: &[&str]) {
        let site = self.next_site();
        self.describe(
            site,
            name,
            Sort::Choice,
            Span::of(words.len()),
            Lack::Nothing,
        );
        let given = self.take_given(site);
        self.emit_one_of(site, given, words);
    }

    fn emit_one_of(&mut self, site: usize, given: Given, words: &[impl AsRef<str>]) {
        if let Given::Verbatim(token) = given {
            return self.emit(site, token);
        }
        let wish = (words.iter()).position(|word| Some(word.as_ref()) == given.text());
        let (wish, all) = (wish.map(|it| it as i128), Span::of(words.len()));
        let style = self.plan.sites[site].setting.style;
        let index = self.choose(site, &given, wish, all, style, u128::MAX);
        self.emit(site, words[index as usize].as_ref());
    }

    /// If there are no `letters`, they are guessed, or else whole words are.
    pub(super) fn word(&mut self, name: &str, len: Stated, letters: &[char]) {
        let site = self.next_site();
        let lack = match len.lack(Lack::Length) {
            Lack::Nothing if letters.is_empty() => Lack::Alphabet,
            lack => lack,
        };
        let span = self.span(site, name, Sort::Word, len, lack);
        let (given, guess) = (self.take_given(site), self.plan.sites[site].guess.clone());
        if matches!(given, Given::Verbatim(_)) || !guess.words.is_empty() {
            return self.emit_one_of(site, given, &guess.words);
        }
        let is_plain = |letter: &char| !self.marks.all.contains(letter);
        let letters = [letters, &guess.letters, &['a', 'b', 'c']]
            .into_iter()
            .map(|letters| Vec::from_iter(letters.iter().copied().filter(is_plain)))
            .find(|it| !it.is_empty())
            .unwrap_or(vec!['?']);
        let (setting, row) = (self.plan.sites[site].setting, self.plan.sites[site].reads);
        let wish = given.text().map(|text| text.chars().count() as i128);
        let len = self.choose(site, &given, wish, span, self.plan.lengths, setting.reach);
        let len = usize::try_from(len).unwrap_or(usize::MAX);
        self.make_room(1, len);
        let style = match given {
            Given::Anew(_) => Style::Any,
            _ => setting.style,
        };
        let mut word = match given.text() {
            Some(wish) => self.marks.fit(wish, len, &letters),
            None => self.letters(style, len, &letters, row),
        };
        if !self.marks.missing.is_empty() {
            self.place_marks(site, &mut word, given.text().is_none().then_some(style));
        }
        self.emit(site, String::from_iter(word));
    }

    fn letters(&mut self, style: Style, len: usize, letters: &[char], row: usize) -> Vec<char> {
        let floor = if letters.contains(&'.') {
            '.'
        } else {
            letters[0]
        };
        let walls = letters.iter().copied().filter(|&it| it != floor);
        let wall = walls.max_by_key(|&it| it == '#').unwrap_or(floor);
        let (mut word, mut last) = (Vec::with_capacity(len), None);
        self.positions.push(Position::first_of(len));
        for index in 0..len {
            self.positions.last_mut().expect("it was pushed").index = index;
            let is_gap = row % 2 == 0 || index == if row % 4 == 1 { len - 1 } else { 0 };
            word.push(match style {
                Style::Open => floor,
                Style::Winding if is_gap => floor,
                Style::Winding => wall,
                Style::Aab => letters[usize::from(index + 1 == len) % letters.len()],
                Style::Scattered if self.random.below(CELLS_TO_A_WALL) > 0 => floor,
                _ => {
                    let picked = self.pick(style, Span::of(letters.len()), last, self.values);
                    self.remember(*last.insert(picked));
                    letters[picked as usize]
                }
            });
        }
        self.positions.pop();
        word
    }

    /// Anywhere, or in the plain styles as far apart as they can be. Without a style, as late as they can.
    fn place_marks(&mut self, site: usize, word: &mut [char], style: Option<Style>) {
        use Style::{High, Low, Open, Scattered, Winding};
        let rows = self.positions[self.marks.depth..].last().copied();
        let Position { index, len, .. } = rows.unwrap_or(Position::first_of(1));
        let (count, cells) = (self.marks.all.len(), len * word.len());
        if cells < count {
            self.stop_for_room(site, format_args!("{count} letters do not fit in {cells}"));
        }
        let (start, Marks { all, missing, .. }) = (index * word.len(), &mut self.marks);
        let mut left = cells - start - word.iter().filter(|it| all.contains(it)).count();
        for (cell, letter) in (start..).zip(word).filter(|(_, it)| !all.contains(it)) {
            let which = match style {
                _ if missing.is_empty() => break,
                Some(Low | High | Open | Scattered | Winding) => {
                    let is_due = cell * (count - 1).max(1) >= (count - missing.len()) * (cells - 1);
                    (is_due || left <= missing.len()).then_some(0)
                }
                Some(_) => Some(self.random.below(left)).filter(|&it| it < missing.len()),
                None => (left <= missing.len()).then_some(0),
            };
            *letter = which.map_or(*letter, |which| missing.remove(which));
            left -= 1;
        }
    }
}

impl Marks {
    /// The wish at this length. A letter that it cannot have becomes the first of `letters`.
    fn fit(&mut self, wish: &str, len: usize, letters: &[char]) -> Vec<char> {
        let fit = |letter| match self.missing.iter().position(|&it| it == letter) {
            Some(at) => self.missing.remove(at),
            None if letters.contains(&letter) => letter,
            None => letters[0],
        };
        let padded = wish.chars().chain(std::iter::repeat(letters[0]));
        padded.take(len).map(fit).collect()
    }
}
