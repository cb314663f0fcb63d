//! What a statement says of how answers are compared.

use crate::page::{Sentence, Statement, pattern};
use itertools::chain;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answers {
    pub tolerance: Option<f64>,
    pub is_any_case: bool,
    /// Whether a right output may differ from the sample's.
    pub are_many: bool,
}

const ERROR: &str = r"\b(?:errors?|precision|accuracy|tolerance|absolute|relative|differs?|accepted|correct)\b|誤差";
const SMALL: &str = r"(?:([0-9.]+) ?\* ?)?10 ?\^ ?\{? ?- ?([0-9]{1,2})\b|\b([1-9])[eE]-([0-9]{1,2})\b|(?:error|誤差).*?\b(0\.0[0-9]+)";
const ANY_CASE: &str = r"[ (](?:in|with|using) (?:any|arbitrary|either) (?:letter )?(?:case|register|capitali[sz]ation)|case[- ]?insensitive|not case[- ]sensitive|
    either (?:upper|lower)[a-z -]* or (?:upper|lower)[a-z -]*(?:letters|case)|case of (?:the )?letters? (?:does not|doesn't)|regardless of (?:the )?case|
    大文字[・、と]英?小文字(?:のいずれでも|のどちらでも|は不問|[をは]区別(?:せず|しな|しま|され)|[をは]問[わい])";
const MANY: &str = r"\b(?:multiple|several|many|more than one)\b.*\b(?:any|anyone|either|whichever)\b|\bin (?:any|arbitrary|an arbitrary) order|
    \b(?:print|output) (?:any|an arbitrary)\b|\bany (?:\w+ ){1,6}(?:will be|is) (?:accepted|considered correct)|
    \b(?:do not|don't|not) (?:need|have|required|necessary) to (?:minimi|maximi)[sz]e|
    (?:どれ|いずれ|どちら|どの[^、]*)を(?:出力|答え)|複数.*(?:いずれ|どれ)(?:も|でも)|任意の順[番序]?で出力|(?:一|１|#) ?つ(?:を)?(?:出力|求め|構[成築]|示)|最小化する必要は";
/// Where the legend tells of the output. It says "any" of much else.
const IN_LEGEND: &str =
    r"if (?:there are|multiple).*(?:print|output)|(?:print|output) @|複数.*出力";

impl Statement {
    pub fn answers(&self) -> Answers {
        let [error, small, any_case, many, in_legend] =
            [ERROR, SMALL, ANY_CASE, MANY, IN_LEGEND].map(pattern);
        let tolerance = |sentence: &Sentence| {
            let text = error.is_match(&sentence.shape).then(|| sentence.text())?;
            let found = small.captures(&text)?;
            match Vec::from_iter(found.iter().skip(1).flatten().map(|it| it.as_str()))[..] {
                [factor, power] => format!("{factor}e-{power}").parse().ok(),
                [decimal] if decimal.contains('.') => decimal.parse().ok(),
                [power] => format!("1e-{power}").parse().ok(),
                _ => None,
            }
        };
        let is_any_case = |it: &Sentence| any_case.is_match(&it.shape);
        let is_of_many =
            |it: &Sentence| many.is_match(&it.shape) && !is_any_case(it) && tolerance(it).is_none();
        let asides = self
            .legend
            .iter()
            .filter(|it| in_legend.is_match(&it.shape));
        let told = Vec::from_iter(chain(&self.output, asides));
        Answers {
            tolerance: chain(&self.output, &self.legend).find_map(tolerance),
            is_any_case: told.iter().copied().any(is_any_case),
            are_many: told.into_iter().any(is_of_many),
        }
    }
}
