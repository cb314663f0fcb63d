//! Kinds of query, each of which is told as a line such as `1 l r`.

use super::{Part, rows};
use crate::formula::{self, Term};
use crate::page::{Sentence, Statement, pattern};
use crate::samples::Sample;
use std::collections::{BTreeMap, HashSet};

const MOST_KINDS: usize = 20;

pub struct Kinds<'a> {
    statement: &'a Statement,
    /// The words that start the samples' lines.
    openers: HashSet<&'a str>,
}

impl<'a> Kinds<'a> {
    pub fn new(statement: &'a Statement, samples: &[Sample<'a>]) -> Self {
        let tokens = samples.iter().flat_map(|it| &it.0);
        let openers = tokens.filter(|it| it.starts_a_line).map(|it| it.text);
        Self {
            statement,
            openers: openers.collect(),
        }
    }

    /// Each line is a kind, or else each format.
    pub fn in_formats(&self, formats: &[String]) -> Option<Vec<Part>> {
        let lines = formats.iter().flat_map(|it| it.trim().lines());
        let by_line = lines.map(|it| self.arm(it, None)).collect::<Option<_>>();
        parts(by_line.or_else(|| formats.iter().map(|it| self.arm(it, None)).collect())?)
    }

    pub fn in_sentences(&self) -> Option<Vec<Part>> {
        let form = pattern(r"(?:^|: |\bform(?:at)? |\bas )((?:(?:@|#) ?)+)");
        let among = |sentences: &[Sentence], is_prose: bool| {
            let mut arms = Vec::new();
            for (place, sentence) in sentences.iter().enumerate() {
                for found in form.captures_iter(&sentence.shape) {
                    let line = sentence.words(&found[1]).join(" ");
                    arms.extend(self.arm(&line, is_prose.then_some(place)));
                }
            }
            parts(arms)
        };
        let Statement {
            input,
            legend,
            formats,
            ..
        } = self.statement;
        among(input, formats.is_empty()).or_else(|| among(legend, false))
    }

    fn arm(&self, line: &str, sentence: Option<usize>) -> Option<(String, Vec<Part>)> {
        let (word, rest) = line
            .trim()
            .split_once([' ', '\n'])
            .unwrap_or((line.trim(), ""));
        let (tag, terms) = match &formula::row(line)[..] {
            [tag @ (Term::Number(0..=9) | Term::Word(_)), terms @ ..] => {
                (tag.spelling()?, terms.into())
            }
            _ if self.openers.contains(word) && word.parse::<i128>().is_err() => {
                (word.into(), formula::row(rest))
            }
            _ => return None,
        };
        let body = rows::fold(&terms)
            .into_iter()
            .map(|it| it.brought_in(sentence));
        let is_plain =
            terms.iter().all(Term::is_in_a_list) && tag.chars().all(|it| it.is_ascii_graphic());
        is_plain.then(|| (tag, body.collect()))
    }
}

fn parts(arms: Vec<(String, Vec<Part>)>) -> Option<Vec<Part>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (tag, body) in arms {
        // A kind may also be named by its number alone.
        let known = kinds.entry(tag).or_default();
        if known.is_empty() {
            *known = body;
        }
    }
    (2..=MOST_KINDS)
        .contains(&kinds.len())
        .then(|| vec![Part::Kinds(kinds)])
}
