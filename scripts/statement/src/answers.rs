//! What a statement says of how answers are compared.

use crate::page::{Sentence, Statement, pattern};
use regex_lite::Regex;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answers {
    pub tolerance: Option<f64>,
    pub is_any_case: bool,
    /// Whether a right output may differ from the sample's.
    pub are_many: bool,
}

const ANY_CASE: &str = r"\b(?:in|with|using) (?:any|arbitrary|either) (?:letter )?(?:case|register|capitali[sz]ation)|case[- ]?insensitive|not case[- ]sensitive|
    |either (?:upper|lower)[a-z -]* or (?:upper|lower)[a-z -]*(?:letters|case)|case of (?:the )?letters? (?:does not|doesn't)|regardless of (?:the )?case|
    |大文字[・、と]英?小文字(?:のいずれでも|のどちらでも|は不問|[をは]区別(?:せず|しな|しま|され)|[をは]問[わい])";
const MANY: &str = r"\b(?:multiple|several|many|more than one|more than #)\b.*\b(?:any|anyone|either|whichever)\b|\bany (?:one )?of them\b.*\b(?:accepted|correct)|
    |\bin (?:any|arbitrary|an arbitrary) order|\b(?:print|output) (?:any|an arbitrary)\b|\bany (?:\w+ ){1,6}(?:will be|is) (?:accepted|considered correct)|
    |\b(?:do not|don't|not) (?:need|have|required|necessary) to (?:minimi|maximi)[sz]e|
    |(?:どれ|いずれ|どちら|どの[^、]*)を(?:出力|答え)|複数.*(?:いずれ|どれ)(?:も|でも)|任意の順[番序]?で出力|(?:一|１|#) ?つ(?:を)?(?:出力|求め|構[成築]|示)|最小化する必要は";

impl Answers {
    pub(crate) fn of(statement: &Statement) -> Self {
        static PATTERNS: LazyLock<[Regex; 2]> =
            LazyLock::new(|| [ANY_CASE, MANY].map(|it| pattern(&it.replace("|\n    |", "|"))));
        let [any_case, many] = &*PATTERNS;
        let output = statement.output.iter();
        let is_of_many = |it: &Sentence| {
            many.is_match(
                &any_case
                    .replace_all(&it.shape, "case")
                    .replace("any case", ""),
            ) && !any_case.is_match(&it.shape)
        };
        // The legend also says "any" of much else.
        let asides = statement.legend.iter().filter(|it| {
            ["if there are", "if multiple", "複数"]
                .iter()
                .any(|start| it.shape.contains(start))
                && ["print", "output", "出力"]
                    .iter()
                    .any(|verb| it.shape.contains(verb))
        });
        Self {
            tolerance: output.clone().chain(&statement.legend).find_map(tolerance),
            is_any_case: output.clone().any(|it| any_case.is_match(&it.shape)),
            are_many: output.chain(asides).any(is_of_many),
        }
    }
}

fn tolerance(sentence: &Sentence) -> Option<f64> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let topic = r"\b(?:errors?|precision|accuracy|tolerance|absolute|relative|differs?|accepted|correct)\b|誤差";
        [
            topic,
            r"10 ?\^ ?\{? ?- ?([0-9]{1,2})\b|\b1 ?[eE]-0?([0-9]{1,2})\b",
        ]
        .map(pattern)
    });
    let [topic, power] = &*PATTERNS;
    let text = topic.is_match(&sentence.shape).then(|| sentence.text())?;
    let digits = power.captures(&text)?.iter().flatten().last()?;
    format!("1e-{}", digits.as_str()).parse().ok()
}
