//! What `judge` asks of a drawing run.

use super::Site;
use crate::drawing::{Guess, Phase, Setting, Style, FORMAT};
use std::str::{FromStr, Split};
use std::time::Duration;

pub struct Plan {
    pub seed: u64,
    pub most_values: usize,
    pub most_bytes: usize,
    /// How long the solution may go without a read.
    pub patience: Duration,
    /// How many bytes of the trace may wait.
    pub buffer: usize,
    /// Whether a condition that fails at its first call ends the run.
    pub gives_up_early: bool,
    /// How the lengths of words are chosen.
    pub lengths: Style,
    /// For the sites that are not listed.
    pub usual: Setting,
    pub sites: Vec<Site>,
    pub given: Vec<Given>,
    /// The tokens of an input that is only to be read, the next one last.
    pub verbatim: Option<Vec<String>>,
}

#[derive(Clone, Default)]
pub enum Given {
    #[default]
    Nothing,
    /// To be taken as it is.
    Verbatim(String),
    /// To be made to fit.
    Wish(String),
    /// Any value, at most so many bits from the simplest.
    Anew(u32),
}

impl Given {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Verbatim(text) | Self::Wish(text) => Some(text),
            Self::Nothing | Self::Anew(_) => None,
        }
    }

    pub fn number(&self) -> Option<i128> {
        self.text()?.parse().ok()
    }
}

struct Fields<'a>(Split<'a, char>);

impl Fields<'_> {
    fn one<T: FromStr>(&mut self) -> Option<T> {
        self.0.next()?.parse().ok()
    }

    fn list<T: FromStr>(&mut self) -> Option<Vec<T>> {
        let items = self.0.next()?.split_terminator(' ');
        items.map(|item| item.parse().ok()).collect()
    }

    fn setting(&mut self) -> Option<Setting> {
        Some(Setting {
            style: Style::named(self.0.next()?)?,
            reach: self.one()?,
            most_reads: self.one()?,
            ceiling: self.one()?,
            is_decisive: self.one()?,
        })
    }

    fn guess(&mut self) -> Option<Guess<usize>> {
        Some(Guess {
            least: self.list()?.pop(),
            most: self.list()?.pop(),
            at_least: self.list()?,
            at_most: self.list()?,
            below: self.list()?,
            decimals: self.one(),
            letters: self.list()?,
            words: self.list()?,
        })
    }
}

impl Plan {
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        lines.next().filter(|&line| line == FORMAT)?;
        let mut fields = Fields(lines.next()?.split('\t'));
        let mut plan = Self {
            seed: fields.one()?,
            most_values: fields.one()?,
            most_bytes: fields.one()?,
            patience: Duration::from_millis(fields.one()?),
            buffer: fields.one()?,
            gives_up_early: fields.one()?,
            lengths: Style::named(fields.0.next()?)?,
            usual: fields.setting()?,
            sites: Vec::new(),
            given: Vec::new(),
            verbatim: None,
        };
        for line in lines {
            match line.split_once(' ')? {
                ("site", rest) => {
                    let mut fields = Fields(rest.split('\t'));
                    plan.sites.push(Site {
                        key: fields.one()?,
                        setting: fields.setting()?,
                        guess: fields.guess()?.into(),
                        ..Site::default()
                    });
                }
                ("phase", rest) => {
                    let mut fields = Fields(rest.split('\t'));
                    let (from, kind) = (fields.one()?, fields.one());
                    plan.sites.last_mut()?.phases.push(Phase { from, kind });
                }
                ("verbatim", tokens) => {
                    let tokens = tokens.rsplit_terminator(' ');
                    plan.verbatim = Some(tokens.map(String::from).collect());
                }
                ("anew", rest) => {
                    let (site, bits) = rest.split_once(' ')?;
                    plan.give(site, Given::Anew(bits.parse().ok()?))?;
                }
                (site, value) => plan.give(site, Given::Wish(value.into()))?,
            }
        }
        plan.sites.iter_mut().for_each(|site| site.given.reverse());
        Some(plan)
    }

    fn give(&mut self, site: &str, given: Given) -> Option<()> {
        let site = self.sites.get_mut(site.parse::<usize>().ok()?)?;
        site.given.push(self.given.len());
        self.given.push(given);
        Some(())
    }
}
