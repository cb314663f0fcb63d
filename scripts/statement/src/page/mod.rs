//! A statement's sections, as sentences.

pub mod html;
mod markup;
mod sentence;

pub(crate) use sentence::{Sentence, pattern};

use html::Content;
use markup::{HEADING, PRE};

/// Of a statement without its samples. A longer one is not read at all, as no sentence may be lost.
const MOST_BYTES: usize = 30_000;
const MOST_FORMATS: usize = 20;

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
        let versions = english.into_iter().chain([content]);
        let mut versions = versions.filter_map(Self::of_sections);
        versions
            .find(|it| !it.output.is_empty() || !it.formats.is_empty())
            .unwrap_or_default()
    }

    fn of_sections(content: Content) -> Option<Self> {
        let (mut statement, mut room) = (Self::default(), MOST_BYTES);
        for section in markup::of(content).split(HEADING[0]).skip(1) {
            let (heading, text) = section.split_once(HEADING[1]).unwrap_or_default();
            let sentences = match heading.trim() {
                "Constraints" | "制約" => &mut statement.constraints,
                "Output" | "出力" => &mut statement.output,
                "Input" | "入力" => {
                    let blocks = text.split(PRE[0]).skip(1).take(MOST_FORMATS);
                    let blocks = blocks.filter_map(|it| Some(it.split_once(PRE[1])?.0));
                    statement.formats = blocks.map(markup::without_marks).collect();
                    &mut statement.input
                }
                other if other.starts_with("Sample") || other.contains("力例") => break,
                _ => &mut statement.legend,
            };
            room = room.checked_sub(text.len())?;
            sentences.extend(sentence::all_of(text));
        }
        Some(statement)
    }

    /// From `.problem-statement`.
    pub fn of_codeforces(content: Content) -> Self {
        let text = |class| content.find(|tag| tag.is("div") && tag.attribute("class") == class);
        let texts = ["", "input-specification", "output-specification"].map(text);
        let texts = texts.map(|it| it.map(markup::of).unwrap_or_default());
        if texts.concat().len() > MOST_BYTES {
            return Self::default();
        }
        let [legend, input, output] = texts.map(|it| sentence::all_of(&it).collect());
        Self {
            legend,
            input,
            output,
            ..Self::default()
        }
    }
}
