//! Ranges, lengths and alphabets for the sites that state none, from what the samples show. A guess
//! errs on the narrow side, as an invalid input would raise a false alarm.

use crate::influence::Influences;
use crate::model::Model;
use crate::plan::{Guess, Guesses};
use crate::trace::{Key, Site, Token, Trace};
use ojkit::drawing::{Lack, Sort};
use std::collections::{BTreeMap, BTreeSet};

/// More different words than this are no keywords.
const MOST_KEYWORDS: usize = 8;
const MOST_DECIMALS: usize = 12;

/// A variable that lacks a constraint.
pub struct Guessed {
    /// Its name and place.
    pub variable: String,
    pub name: String,
    /// In the file that was compiled.
    pub line: Option<usize>,
    pub guess: String,
    /// An example of what to write.
    pub remedy: &'static str,
}

/// How a site's values have compared with the last value of an earlier one.
struct Tie {
    key: Key,
    has_been_below: bool,
    has_been_equal: bool,
    has_been_above: bool,
    /// A bound that no value comes near is a coincidence, such as the number of cases.
    has_been_near: bool,
}

#[derive(Default)]
struct Seen<'a> {
    tokens: Vec<&'a Token>,
    ties: Vec<Tie>,
    /// The site that was read just before its first value.
    neighbour: Option<Key>,
}

pub fn from_samples(sites: &[Site], samples: &[Trace]) -> Guesses {
    let mut all = BTreeMap::<&Key, Seen>::new();
    for trace in samples {
        let mut latest = BTreeMap::<&Key, i64>::new();
        let mut previous: Option<&Site> = None;
        for token in trace.text_tokens() {
            let (site, value) = (trace.site_of(token), token.magnitude());
            let neighbour = previous
                .replace(site)
                .filter(|it| it.is_integer() && it.is_beside(site));
            if site.lack != Lack::Nothing || site.sort == Sort::Real {
                let seen = all.entry(&site.key).or_insert_with(|| {
                    let is_earlier = |it: &&Site| it.is_integer() && latest.contains_key(&it.key);
                    let may_bound = |it: &&Site| {
                        it.is_outermost() || neighbour.is_some_and(|n| n.key == it.key)
                    };
                    Seen {
                        ties: trace
                            .sites
                            .iter()
                            .filter(is_earlier)
                            .filter(may_bound)
                            .map(Tie::new)
                            .collect(),
                        neighbour: neighbour.map(|it| it.key.clone()),
                        tokens: Vec::new(),
                    }
                });
                seen.tokens.push(token);
                seen.ties
                    .iter_mut()
                    .for_each(|tie| tie.compare(value, latest.get(&tie.key)));
            }
            latest.insert(&site.key, value);
        }
    }
    let guess = |site: &Site| Some((site.key.clone(), all.get(&site.key)?.guess(site)));
    sites.iter().filter_map(guess).collect()
}

impl Tie {
    fn new(site: &Site) -> Self {
        Self {
            key: site.key.clone(),
            has_been_below: false,
            has_been_equal: false,
            has_been_above: false,
            has_been_near: false,
        }
    }

    fn compare(&mut self, value: i64, bound: Option<&i64>) {
        if let Some(&bound) = bound {
            self.has_been_below |= value < bound;
            self.has_been_equal |= value == bound;
            self.has_been_above |= value > bound;
            self.has_been_near |= bound < 20 || value >= bound / 4;
        }
    }
}

impl Seen<'_> {
    fn guess(&self, site: &Site) -> Guess {
        let texts: Vec<_> = self.tokens.iter().map(|it| it.value.to_string()).collect();
        let mut guess = Guess::default();
        let numbers: Vec<i128> = match site.sort {
            Sort::Real => {
                // A float prints without an exponent, which a sample may have.
                let plain = texts
                    .iter()
                    .flat_map(|text| match text.contains(['e', 'E']) {
                        true => text.parse().map(|it: f64| it.to_string()),
                        false => Ok(text.clone()),
                    });
                let decimals = plain.filter_map(|text| Some(text.split_once('.')?.1.len()));
                let decimals = *guess
                    .decimals
                    .insert(decimals.max().unwrap_or(0).min(MOST_DECIMALS));
                let units = |real: f64| (real * 10f64.powi(decimals as i32)).round() as i128;
                texts
                    .iter()
                    .flat_map(|text| text.parse().map(units))
                    .collect()
            }
            Sort::Word => {
                let letters: BTreeSet<_> = texts.iter().flat_map(|text| text.chars()).collect();
                guess.letters = letters.into_iter().collect();
                guess.words = keywords(site, &texts);
                self.tokens.iter().map(|it| it.magnitude().into()).collect()
            }
            _ => texts.iter().flat_map(|text| text.parse()).collect(),
        };
        let least = numbers.iter().copied().min().unwrap_or(1);
        let most = numbers.iter().copied().max().unwrap_or(1);
        let has_both_signs = least < 0 && most > 0 && least != -1;
        (guess.least, guess.most) = match has_both_signs {
            true => (
                Some(least.min(-most)),
                Some(most.max(least.saturating_neg())),
            ),
            false if site.sort == Sort::Real => (Some(least), Some(most)),
            false => (Some(least.min(1)), Some(most)),
        };
        if site.sort != Sort::Real && !has_both_signs {
            self.ties
                .iter()
                .for_each(|tie| self.apply(tie, site, &mut guess));
        }
        guess
    }

    fn apply(&self, tie: &Tie, site: &Site, guess: &mut Guess) {
        let (key, is_word) = (tie.key.clone(), site.sort == Sort::Word);
        let follows = self.neighbour.as_ref() == Some(&key) && self.tokens.len() > 1;
        if !tie.has_been_below && (follows && !is_word || is_word && !tie.has_been_above) {
            guess.at_least.push(key.clone());
        }
        if !tie.has_been_above && tie.has_been_near {
            // Unless it counts from 1, a value that has never reached the bound may be an index.
            match tie.has_been_equal || is_word || site.sort == Sort::Index {
                true => guess.at_most.push(key),
                false => guess.below.push(key),
            }
        }
    }
}

/// Such as `push` and `pop`: few words, some of them repeated, or all words of a language.
fn keywords(site: &Site, texts: &[String]) -> Vec<String> {
    let words: BTreeSet<_> = texts.iter().cloned().collect();
    let is_few = words.len() <= MOST_KEYWORDS && 3 * words.len() <= 2 * texts.len();
    let are_keywords = site.lack == Lack::Length
        && is_few
        && words.iter().all(|it| it.chars().all(char::is_alphabetic));
    words.into_iter().filter(|_| are_keywords).collect()
}

/// A count is no index, and the number of cases bounds no count within a case. Says if that has
/// changed a guess.
pub fn loosen_ties(guesses: &mut Guesses, influences: &Influences) -> bool {
    let mut has_changed = false;
    for (key, guess) in guesses {
        if influences.of(key).is_count() || !guess.letters.is_empty() {
            let repeats_it = |tied: &mut Key| influences.of(tied).repeats.contains(key);
            let is_length = !guess.letters.is_empty() && !guess.at_least.is_empty();
            has_changed |= !guess.below.is_empty();
            guess.at_most.append(&mut guess.below);
            has_changed |= !is_length && guess.at_most.extract_if(.., repeats_it).count() > 0;
        }
    }
    has_changed
}

impl Model {
    pub fn guessed(&self) -> Vec<Guessed> {
        let lacking = self.sites.iter().filter(|site| site.lack != Lack::Nothing);
        let mut all: Vec<_> = lacking.map(|site| self.describe(site)).collect();
        all.dedup_by(|a, b| a.variable == b.variable && a.guess == b.guess);
        all
    }

    fn describe(&self, site: &Site) -> Guessed {
        let none = Guess::default();
        let guess = self.guesses.get(&site.key).unwrap_or(&none);
        let scale = 10f64.powi(guess.decimals() as i32);
        let number = |units: i128| match site.sort {
            Sort::Real => (units as f64 / scale).to_string(),
            _ => units.to_string(),
        };
        let (least, most) = (
            guess.least.unwrap_or(site.least),
            guess.most.unwrap_or(site.most),
        );
        let mut range = format!("{}..={}", number(least), number(most));
        for (relation, ties) in [
            ("at least", &guess.at_least),
            ("at most", &guess.at_most),
            ("below", &guess.below),
        ] {
            for tied in self.sites.iter().filter(|it| ties.contains(&it.key)) {
                // The parts of a tuple share a name.
                let tie = format!(", {relation} `{}`", tied.name);
                if !range.contains(&tie) {
                    range += &tie;
                }
            }
        }
        let letters = if guess.letters.is_empty() {
            "abc".into()
        } else {
            String::from_iter(&guess.letters)
        };
        let (guess, remedy) = match site.lack {
            _ if !guess.words.is_empty() => {
                (guess.words.join(" or "), r#"String in ["push", "pop"]"#)
            }
            Lack::Length => (
                format!("letters of `{letters}`, {range}"),
                r#"Bytes(1..=2e5, "a-z")"#,
            ),
            Lack::Alphabet => (
                format!("letters of `{letters}`"),
                r#"Bytes(n, "a-z")` or `char in 'a'..='z'"#,
            ),
            _ if site.sort == Sort::Real => (range, "f64 in 0.0..=1e9"),
            _ => (range, "usize in 1..=2e5"),
        };
        Guessed {
            variable: site.to_string(),
            name: site.name.clone(),
            line: site.line_number(),
            guess,
            remedy,
        }
    }
}
