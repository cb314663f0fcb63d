//! The samples in a statement: each is the first `pre` after a heading that names it.

use ojkit_problems::Sample;
use ojkit_statement::html::{Content, Element, Tag};

struct Language {
    input: &'static str,
    outputs: &'static [&'static str],
}

/// Most of AtCoder's tasks have both.
const LANGUAGES: [Language; 2] = [
    Language {
        input: "入力例",
        outputs: &["出力例"],
    },
    Language {
        input: "Sample Input",
        outputs: &["Sample Output", "Output for"],
    },
];

struct Block {
    heading: String,
    text: String,
}

pub fn of(statement: Content) -> Vec<Sample> {
    let blocks = blocks(statement);
    let versions = LANGUAGES.iter().map(|language| language.samples(&blocks));
    let completeness = |samples: &Vec<Sample>| {
        let answered = samples.iter().filter(|it| it.output.is_some()).count();
        (answered, samples.len())
    };
    // Of equals, the first.
    versions.rev().max_by_key(completeness).unwrap_or_default()
}

impl Language {
    fn samples(&self, blocks: &[Block]) -> Vec<Sample> {
        let is_output = |block: &&Block| self.outputs.iter().any(|it| block.heading.contains(it));
        let (outputs, others): (Vec<_>, Vec<_>) = blocks.iter().partition(is_output);
        let inputs = Vec::from_iter(
            others
                .into_iter()
                .filter(|it| it.heading.contains(self.input)),
        );
        let mut samples = Vec::new();
        for (place, input) in inputs.iter().enumerate() {
            // Where the counts differ, only a number can tell which belong together.
            let is_twin = |other: &&&Block| other.number() == input.number();
            let output = match inputs.len() == outputs.len() {
                true => outputs.get(place),
                false => outputs
                    .iter()
                    .find(is_twin)
                    .filter(|_| inputs.iter().filter(is_twin).count() == 1),
            };
            let sample = Sample {
                input: as_file(&input.text).into(),
                output: output.map(|it| as_file(&it.text).into()),
            };
            // A statement that was not translated stands twice.
            if !samples.contains(&sample) {
                samples.push(sample);
            }
        }
        samples
    }
}

impl Block {
    fn number(&self) -> String {
        self.heading.chars().filter(|c| c.is_numeric()).collect()
    }
}

fn blocks(statement: Content) -> Vec<Block> {
    // Old tasks have a paragraph for a heading, such as "入力例 1:".
    let is_label = |words: &str| {
        let label = words.trim_end_matches(|c: char| !c.is_alphabetic());
        LANGUAGES
            .iter()
            .any(|it| it.input == label || it.outputs.contains(&label))
    };
    let (mut blocks, mut heading) = (Vec::new(), None);
    let is_part = |tag: &Tag| ["h2", "h3", "pre", "p"].iter().any(|name| tag.is(name));
    for Element { tag, content } in statement.find_all(is_part) {
        let words = content.words();
        if tag.is("pre") {
            let text = content.text();
            blocks.extend(heading.take().map(|heading| Block { heading, text }));
        } else if !tag.is("p") || is_label(&words) {
            heading = Some(words);
        }
    }
    blocks
}

/// A browser shows no line break that directly follows `<pre>`, and old tasks indent `</pre>`.
pub fn as_file(text: &str) -> String {
    let text = text.strip_prefix('\n').unwrap_or(text);
    let (lines, last) = text.rsplit_once('\n').unwrap_or(("", text));
    match last.trim() {
        "" if lines.is_empty() => String::new(),
        "" => format!("{lines}\n"),
        _ => format!("{text}\n"),
    }
}
