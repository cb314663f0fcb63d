//! What a drawing run is asked for. The library's `input/draw/plan.rs` reads it.

use crate::trace::{Key, Trace, Value};
use ojkit::drawing::{self, FORMAT, Phase, Setting, Style};
use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::time::Duration;

/// In bytes. A solution that takes long on so little is taken to hang, and a person might read it.
pub const SMALL_INPUT: usize = 3000;
pub const MOST_VALUES: usize = 5_000_000;
pub const MOST_BYTES: usize = 64 << 20;

pub type Guess = drawing::Guess<Key>;
pub type Guesses = BTreeMap<Key, Guess>;

#[derive(Clone)]
pub struct Plan {
    pub seed: u64,
    pub most_values: usize,
    /// A solution that stops reading so small an input is not waited for.
    pub is_small: bool,
    /// Whether a condition that fails at its first call ends the run.
    pub gives_up_early: bool,
    /// Of words.
    pub lengths: Style,
    pub usual: Setting,
    pub settings: BTreeMap<Key, Setting>,
    /// Only for sites that have a setting.
    pub phases: BTreeMap<Key, Vec<Phase>>,
}

#[derive(Clone, Copy)]
pub enum Given<'a> {
    Nothing,
    /// Its values, as far as they fit.
    Wishes(&'a Trace),
    /// An input that is only to be read.
    Verbatim(&'a str),
}

/// A plan as the library reads it.
pub struct Request<'a> {
    pub plan: &'a Plan,
    pub given: Given<'a>,
    pub guesses: &'a Guesses,
    pub patience: Duration,
    pub is_buffered: bool,
}

impl Plan {
    pub fn uniform(setting: Setting) -> Self {
        Self {
            seed: 0,
            most_values: MOST_VALUES,
            is_small: true,
            gives_up_early: true,
            lengths: setting.style,
            usual: setting,
            settings: BTreeMap::new(),
            phases: BTreeMap::new(),
        }
    }

    pub fn for_reading(text: &str) -> Self {
        Self {
            is_small: text.len() < SMALL_INPUT,
            ..Self::uniform(Setting::new(Style::Simplest, 0))
        }
    }

    pub fn setting(&mut self, key: &Key) -> &mut Setting {
        self.settings.entry(key.clone()).or_insert(self.usual)
    }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items
        .into_iter()
        .fold(String::new(), |list, item| list + &format!("{item} "))
}

fn setting_fields(setting: &Setting, guess: &Guess, keys: &[&Key]) -> String {
    let Setting {
        style,
        reach,
        most_reads,
        ceiling,
        is_decisive,
    } = setting;
    let number = |key| keys.iter().position(|it| *it == key);
    let numbers = |keys| list(<[Key]>::iter(keys).filter_map(number));
    [
        format!("{style:?}\t{reach}\t{most_reads}\t{ceiling}\t{is_decisive}"),
        list(guess.least),
        list(guess.most),
        numbers(&guess.at_least),
        numbers(&guess.at_most),
        numbers(&guess.below),
        guess.decimals().to_string(),
        list(&guess.letters),
        list(&guess.words),
    ]
    .join("\t")
}

impl Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Plan {
            seed,
            most_values,
            gives_up_early,
            lengths,
            usual,
            settings,
            ..
        } = self.plan;
        // The wishes' sites come first, so that their numbers hold.
        let mut keys: Vec<_> = match self.given {
            Given::Wishes(trace) => trace.sites.iter().map(|site| &site.key).collect(),
            _ => Vec::new(),
        };
        let ties = self
            .guesses
            .values()
            .flat_map(|it| [&it.at_least, &it.at_most, &it.below]);
        for key in settings
            .keys()
            .chain(self.guesses.keys())
            .chain(ties.flatten())
        {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        let (patience, none) = (self.patience.as_millis(), &Guess::default());
        let buffer = if self.is_buffered { 1 << 16 } else { 0 };
        writeln!(f, "{FORMAT}")?;
        write!(
            f,
            "{seed}\t{most_values}\t{MOST_BYTES}\t{patience}\t{buffer}\t{gives_up_early}\t{lengths:?}\t"
        )?;
        writeln!(f, "{}", setting_fields(usual, none, &keys))?;
        for &key in &keys {
            let (setting, guess) = (settings.get(key), self.guesses.get(key));
            let fields = setting_fields(setting.unwrap_or(usual), guess.unwrap_or(none), &keys);
            writeln!(f, "site {key}\t{fields}")?;
            for Phase { from, kind } in self.plan.phases.get(key).into_iter().flatten() {
                let kind = kind.map(|it| it.to_string()).unwrap_or_default();
                writeln!(f, "phase {from}\t{kind}")?;
            }
        }
        match self.given {
            Given::Nothing => Ok(()),
            Given::Wishes(trace) => trace.tokens.iter().try_for_each(|token| {
                let mark = if matches!(token.value, Value::Anew(_)) {
                    "anew "
                } else {
                    ""
                };
                writeln!(f, "{mark}{} {}", token.site, token.value)
            }),
            Given::Verbatim(text) => {
                f.write_str("verbatim ")?;
                text.split_ascii_whitespace()
                    .try_for_each(|token| write!(f, "{token} "))?;
                f.write_char('\n')
            }
        }
    }
}
