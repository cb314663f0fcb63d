//! What a drawing run has written down.

use anyhow::{Context, Result, bail};
use ojkit::drawing::{Ending, Lack, Sort};
use std::fmt;
use std::sync::Arc;

/// `FILE:LINE:COLUMN#PATH`: a call of `read!`, and the ordinals that lead through its arrays.
pub type Key = Arc<str>;

/// One value in the source.
#[derive(Clone)]
pub struct Site {
    pub key: Key,
    pub name: String,
    /// As `FILE:LINE`, in the file that the user knows.
    pub line: String,
    pub sort: Sort,
    pub lack: Lack,
    /// At its first read. For a word, of its length.
    pub least: i128,
    pub most: i128,
}

pub fn place_of(key: &str) -> &str {
    key.rsplit_once('#').map_or(key, |(place, _)| place)
}

/// The key of the array that holds it.
pub fn parent_of(key: &str) -> Option<&str> {
    key.rfind('.')
        .filter(|&dot| dot > place_of(key).len())
        .map(|dot| &key[..dot])
}

pub fn is_inside(key: &str, array: &str) -> bool {
    key.strip_prefix(array)
        .is_some_and(|rest| rest.starts_with('.'))
}

/// As `FILE:LINE`.
fn line_of(place: &str) -> &str {
    place.rsplit_once(':').map_or(place, |(line, _)| line)
}

pub fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_')
        .filter(|it| !it.is_empty())
}

impl Site {
    pub fn is_named_in(&self, code: &str) -> bool {
        identifiers(code).any(|word| identifiers(&self.name).any(|it| it == word))
    }

    pub fn is_long_word(&self) -> bool {
        self.sort == Sort::Word && self.most > 1
    }

    pub fn place(&self) -> &str {
        place_of(&self.key)
    }

    /// In the file that was compiled.
    pub fn line_number(&self) -> Option<usize> {
        line_of(self.place()).rsplit(':').next()?.parse().ok()
    }

    /// Whether its call of `read!` starts with it.
    pub fn is_first(&self) -> bool {
        self.key.ends_with("#0")
    }

    pub fn is_outermost(&self) -> bool {
        parent_of(&self.key).is_none()
    }

    /// Whether they are in one call of `read!`, and in the same array if in any.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.place() == other.place() && parent_of(&self.key) == parent_of(&other.key)
    }

    pub fn is_integer(&self) -> bool {
        matches!(
            self.sort,
            Sort::Integer | Sort::Index | Sort::Vertex | Sort::Summed
        )
    }

    pub fn is_text(&self) -> bool {
        !matches!(self.sort, Sort::Array | Sort::More)
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.name {
            "_" => write!(f, "the value at {}", self.line),
            name => write!(f, "`{name}` at {}", self.line),
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Integer(i64),
    /// Also a number that is no `i64`.
    Text(Arc<str>),
    /// Only in a plan: any value, at most so many bits from the simplest.
    Anew(u8),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Anew(bits) => bits.fmt(f),
        }
    }
}

#[derive(Clone)]
pub struct Token {
    pub site: usize,
    pub value: Value,
}

impl Token {
    pub fn integer(&self) -> Option<i64> {
        match self.value {
            Value::Integer(integer) => Some(integer),
            _ => None,
        }
    }

    /// Its value, or its length if it is text.
    pub fn magnitude(&self) -> i64 {
        match &self.value {
            Value::Text(text) => text.chars().count() as i64,
            _ => self.integer().unwrap_or(0),
        }
    }
}

/// A constraint that the values before `at` have broken.
#[derive(Clone)]
pub struct Fault {
    pub at: usize,
    pub cause: Cause,
}

#[derive(Clone)]
pub enum Cause {
    Unmet {
        condition: Arc<str>,
        /// As `FILE:LINE:COLUMN`, in the file that was compiled.
        place: Arc<str>,
        line: Arc<str>,
        /// How often it had been asked since the last value.
        repeats: usize,
    },
    /// The sizes allow no such values.
    NoRoom { site: usize, reason: String },
    Empty {
        site: usize,
        least: i128,
        most: i128,
    },
    /// By the program's own message.
    Rejected(String),
}

impl Fault {
    /// If it has been asked before, since the last value.
    pub fn repeated_condition(&self) -> Option<&Arc<str>> {
        match &self.cause {
            Cause::Unmet {
                condition,
                repeats: 1..,
                ..
            } => Some(condition),
            _ => None,
        }
    }

    pub fn describe(&self, trace: &Trace) -> String {
        match &self.cause {
            Cause::Unmet {
                condition, line, ..
            } => format!("`{condition}` at {line} does not hold"),
            Cause::NoRoom { site, reason } => format!("for {}, {reason}", trace.sites[*site]),
            &Cause::Empty { site, least, most } => {
                format!(
                    "the range {least}..={most} of {} is empty",
                    trace.sites[site]
                )
            }
            Cause::Rejected(message) => format!("it is refused: {message}"),
        }
    }
}

#[derive(Clone, Default)]
pub struct Trace {
    pub sites: Vec<Site>,
    pub tokens: Vec<Token>,
    pub faults: Vec<Fault>,
    pub ending: Ending,
    /// How the program has crashed or hung, if it has.
    pub stop: Option<String>,
    pub bytes: usize,
}

struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn word(&mut self) -> &'a str {
        // Words are too short for a search by `split_once` to pay.
        let len = self.0.bytes().take_while(|&byte| byte != b' ').count();
        let (word, rest) = self.0.split_at(len);
        self.0 = rest.get(1..).unwrap_or_default();
        word
    }

    fn name<T>(&mut self, named: fn(&str) -> Option<T>) -> Result<T> {
        named(self.word()).context("a name is unknown")
    }

    fn two_fields(&self) -> Result<(&'a str, &'a str)> {
        self.0.split_once('\t').context("a field is missing")
    }
}

impl Trace {
    /// `translate` gives a place as the user knows it.
    pub fn parse(text: &str, translate: &dyn Fn(&str) -> String) -> Result<Self> {
        let mut trace = Self {
            bytes: text.len(),
            ..Self::default()
        };
        // A run that is killed may leave half a line.
        let whole_lines = &text[..text.rfind('\n').unwrap_or(0)];
        for line in whole_lines.lines() {
            trace.add(Words(line), translate)?;
        }
        Ok(trace)
    }

    fn add(&mut self, mut line: Words, translate: &dyn Fn(&str) -> String) -> Result<()> {
        let cause = match line.word() {
            "site" => {
                let (sort, lack) = (line.name(Sort::named)?, line.name(Lack::named)?);
                let (least, most) = (line.word().parse()?, line.word().parse()?);
                let (name, key) = line.two_fields()?;
                let line = translate(line_of(place_of(key)));
                let (name, key) = (name.into(), key.into());
                self.sites.push(Site {
                    key,
                    name,
                    line,
                    sort,
                    lack,
                    least,
                    most,
                });
                return Ok(());
            }
            "unmet" => {
                let repeats = line.word().parse()?;
                let (condition, place) = line.two_fields()?;
                match self.faults.last().map(|it| &it.cause) {
                    // A long loop may break one condition in each round.
                    Some(Cause::Unmet {
                        condition,
                        place: same,
                        line,
                        ..
                    }) if **same == *place => Cause::Unmet {
                        condition: condition.clone(),
                        place: same.clone(),
                        line: line.clone(),
                        repeats,
                    },
                    _ => Cause::Unmet {
                        condition: condition.into(),
                        place: place.into(),
                        line: translate(line_of(place)).into(),
                        repeats,
                    },
                }
            }
            "back" => {
                let taken: usize = line.word().parse()?;
                self.tokens
                    .truncate(self.tokens.len().saturating_sub(taken));
                return Ok(());
            }
            "rejected" => Cause::Rejected(line.0.into()),
            "end" => {
                self.ending = line.name(Ending::named)?;
                match self.ending {
                    Ending::Empty => Cause::Empty {
                        site: line.word().parse()?,
                        least: line.word().parse()?,
                        most: line.word().parse()?,
                    },
                    Ending::NoRoom => Cause::NoRoom {
                        site: line.word().parse()?,
                        reason: line.0.into(),
                    },
                    _ => return Ok(()),
                }
            }
            number => {
                let site: usize = number.parse()?;
                let value = match (self.sites.get(site).map(|it| it.sort), line.0.parse()) {
                    (None, _) => bail!("site {site} is not described"),
                    (Some(Sort::Word | Sort::Choice | Sort::Real | Sort::Spelt), _)
                    | (_, Err(_)) => Value::Text(line.0.into()),
                    (_, Ok(integer)) => Value::Integer(integer),
                };
                self.tokens.push(Token { site, value });
                return Ok(());
            }
        };
        let at = self.tokens.len();
        self.faults.push(Fault { at, cause });
        Ok(())
    }

    pub fn site_of(&self, token: &Token) -> &Site {
        &self.sites[token.site]
    }

    pub fn site_at(&self, at: usize) -> &Site {
        self.site_of(&self.tokens[at])
    }

    pub fn number_of(&self, key: &Key) -> Option<usize> {
        self.sites.iter().position(|it| it.key == *key)
    }

    /// For a message: where the run has come to.
    pub fn last_read(&self) -> String {
        let last = self.tokens.last().map(|it| self.site_of(it));
        last.map_or(" before its first read".into(), |site| {
            format!(" after it reads {site}")
        })
    }

    /// The tokens that stand in the input.
    pub fn text_tokens(&self) -> impl DoubleEndedIterator<Item = &Token> {
        self.tokens
            .iter()
            .filter(|token| self.site_of(token).is_text())
    }

    /// What follows the token, up to its site's next read.
    pub fn scope(&self, at: usize) -> std::ops::Range<usize> {
        let is_next = |later: &usize| self.tokens[*later].site == self.tokens[at].site;
        let end = self.tokens.len();
        at + 1..(at + 1..end).find(is_next).unwrap_or(end)
    }

    pub fn reads_of(&self, site: usize, among: std::ops::Range<usize>) -> Vec<usize> {
        among.filter(|&at| self.tokens[at].site == site).collect()
    }

    /// Where each element of the array at `at` starts, and then where the array ends.
    pub fn elements(&self, at: usize) -> Vec<usize> {
        let array = &self.site_at(at).key;
        let inside: Vec<_> = self
            .sites
            .iter()
            .map(|it| is_inside(&it.key, array))
            .collect();
        let rest = self.tokens[at + 1..].iter();
        let end = at + 1 + rest.take_while(|token| inside[token.site]).count();
        let first = self.tokens[at + 1..end].first();
        let mut starts = first.map_or(Vec::new(), |first| self.reads_of(first.site, at + 1..end));
        starts.push(end);
        starts
    }
}
