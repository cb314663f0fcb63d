//! Kinds of query, each of which is told as a line such as `1 l r`.

use super::{Part, rows};
use crate::formula::{self, Name, Term};
use crate::page::{Sentence, Statement, pattern};
use crate::samples::Sample;
use itertools::Itertools;
use regex_lite::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

pub struct Kinds<'a> {
    statement: &'a Statement,
    /// The words that start the samples' lines.
    openers: HashSet<&'a str>,
}

struct Arm {
    tag: String,
    body: Vec<Part>,
}

impl<'a> Kinds<'a> {
    pub fn new(statement: &'a Statement, samples: &[Sample<'a>]) -> Self {
        let openers = samples
            .iter()
            .flat_map(|it| &it.0)
            .filter(|it| it.starts_a_line);
        Self {
            statement,
            openers: openers.map(|it| it.text).collect(),
        }
    }

    pub fn in_formats(&self, formats: &[String]) -> Option<Vec<Part>> {
        let lines = formats
            .iter()
            .flat_map(|it| it.lines())
            .filter(|it| !it.trim().is_empty());
        let by_line = Option::<Vec<_>>::from_iter(lines.take(20).map(|it| self.arm(it, None)));
        parts(by_line.or_else(|| formats.iter().map(|it| self.arm(it, None)).collect())?)
    }

    pub fn in_sentences(&self) -> Option<Vec<Part>> {
        static FORM: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?:^|: |\bform(?:at)? |\bas )((?:(?:@|#) ?)+)"));
        let in_section = |sentences: &[Sentence], is_input: bool| {
            let arms = sentences.iter().enumerate().flat_map(|(place, sentence)| {
                let forms = FORM
                    .captures_iter(&sentence.shape)
                    .map(|it| sentence.words(&it[1]).join(" "));
                forms.filter_map(move |form| self.arm(&form, is_input.then_some(place)))
            });
            parts(arms.take(20).collect())
        };
        in_section(&self.statement.input, self.statement.formats.is_empty())
            .or_else(|| in_section(&self.statement.legend, false))
    }

    fn arm(&self, line: &str, sentence: Option<usize>) -> Option<Arm> {
        let (word, rest) = line
            .trim()
            .split_once([' ', '\n'])
            .unwrap_or((line.trim(), ""));
        let (tag, terms) = match &formula::row(line)[..] {
            [Term::Number(tag @ 0..=9), terms @ ..] => (tag.to_string(), terms.into()),
            [Term::Word(tag), terms @ ..] => (tag.clone(), terms.into()),
            _ if self.openers.contains(word) && word.parse::<i128>().is_err() => {
                (word.into(), formula::row(rest))
            }
            _ => return None,
        };
        let mut body = rows::fold(&terms);
        body.iter_mut().for_each(|part| part.bring_in(sentence));
        let are_names = terms
            .iter()
            .all(|it| matches!(it, Term::Name(_) | Term::Dots));
        (are_names && tag.chars().all(|it| it.is_ascii_graphic())).then_some(Arm { tag, body })
    }
}

fn parts(arms: Vec<Arm>) -> Option<Vec<Part>> {
    let kind = Name::plain("kind");
    // A kind may also be named by its number alone.
    let arms = arms
        .into_iter()
        .sorted_by_key(|it| (it.tag.clone(), it.body.is_empty()))
        .unique_by(|it| it.tag.clone());
    let arms = arms.map(|Arm { tag, body }| Part::Arm {
        kind: kind.clone(),
        tag,
        body,
    });
    let parts = Vec::from_iter(std::iter::once(Part::value(kind.clone())).chain(arms));
    (parts.len() > 2).then_some(parts)
}

impl Part {
    /// Notes the sentence that brings its variables in. There, the `i` of `x_i` says nothing.
    pub(super) fn bring_in(&mut self, sentence: Option<usize>) {
        match self {
            Self::Value(it) => {
                it.sentence = sentence;
                it.name.indices.retain(|index| {
                    !index
                        .names()
                        .iter()
                        .any(|it| ["i", "j", "ij"].contains(&it.base.as_str()))
                });
            }
            Self::Repeat { body, .. } | Self::Arm { body, .. } => {
                body.iter_mut().for_each(|it| it.bring_in(sentence))
            }
        }
    }
}
