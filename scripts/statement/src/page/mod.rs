//! A statement's sections, as sentences.

pub mod html;
mod markup;
mod sentence;

pub(crate) use sentence::{Sentence, pattern};

use html::Content;
use markup::{HEADING, PRE};

/// Of one section. Real ones have under a tenth of that.
const MOST_SENTENCES: usize = 300;

#[derive(Default)]
pub struct Statement {
    pub(crate) legend: Vec<Sentence>,
    pub(crate) constraints: Vec<Sentence>,
    pub(crate) input: Vec<Sentence>,
    /// The TeX of each `pre` of the input's section. Without any, the format is told in prose.
    pub(crate) formats: Vec<String>,
    pub(crate) output: Vec<Sentence>,
}

impl Statement {
    /// From `#task-statement`: its English version if it has one, else the Japanese.
    pub fn of_atcoder(content: Content) -> Self {
        let english = content.find(|tag| tag.has_class("lang-en"));
        let versions = english.into_iter().chain([content]).map(Self::of_sections);
        let mut versions = versions.filter(|it| !it.output.is_empty() || !it.input.is_empty());
        versions.next().unwrap_or_default()
    }

    fn of_sections(content: Content) -> Self {
        let mut statement = Self::default();
        for section in markup::of(content).split(HEADING[0]).skip(1) {
            let (heading, text) = section.split_once(HEADING[1]).unwrap_or_default();
            let sentences = match heading.trim() {
                "Constraints" | "制約" => &mut statement.constraints,
                "Output" | "出力" => &mut statement.output,
                "Input" | "入力" => {
                    let blocks = text.split(PRE[0]).skip(1).take(20);
                    let blocks = blocks.filter_map(|it| Some(it.split_once(PRE[1])?.0));
                    statement.formats = blocks.map(markup::without_marks).collect();
                    &mut statement.input
                }
                other if other.starts_with("Sample") || other.contains("力例") => break,
                _ => &mut statement.legend,
            };
            sentences.extend(sentence::all_of(text));
            sentences.truncate(MOST_SENTENCES);
        }
        statement
    }

    /// From `.problem-statement`.
    pub fn of_codeforces(content: Content) -> Self {
        let sentences = |part: Option<Content>| {
            let text = part.map(markup::of).unwrap_or_default();
            sentence::all_of(&text).take(MOST_SENTENCES).collect()
        };
        let section = |class| sentences(content.find(|tag| tag.has_class(class)));
        let is_legend = |tag: &html::Tag| tag.is("div") && tag.attribute("class").is_empty();
        Self {
            legend: sentences(content.find(is_legend)),
            input: section("input-specification"),
            output: section("output-specification"),
            ..Self::default()
        }
    }
}
