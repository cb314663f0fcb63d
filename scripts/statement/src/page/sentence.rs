//! A sentence in which each formula and literal is one character, so that a pattern can match it.

use super::markup::{FORMULA, LITERAL, PRE, without_marks};
use crate::formula::{self, Term};
use itertools::Itertools;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// The first private character for each class of piece.
const TERM: u32 = 0xe000;
const RELATION: u32 = 0xe400;
const WORD: u32 = 0xe800;
const MOST_PIECES: u32 = 0x400;
const MOST_BYTES: usize = 3000;
const NUMBERS: [&str; 9] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

/// In `source`, `#` is a formula without a relation, `%` one with, and `@` a literal such as `Yes`.
/// `&` is what stands between the members of a list. It may go on in further lines.
pub fn pattern(source: &str) -> Regex {
    let class = |first| format!(r"[\x{{{first:x}}}-\x{{{:x}}}]", first + MOST_PIECES - 1);
    let lines = source.lines().map(String::from);
    let source = lines
        .reduce(|all, line| all + line.trim_start())
        .unwrap_or_default()
        .replace("[^%]", &class(RELATION).replace('[', "[^"))
        .replace('&', "(?:[ ,、・]|and |or |と|および|及び|または|か)*")
        .replace('#', &class(TERM))
        .replace('%', &class(RELATION))
        .replace('@', &class(WORD));
    Regex::new(&source).expect("the patterns are our own")
}

pub struct Sentence {
    /// In lower case.
    pub shape: String,
    pieces: Vec<String>,
    marked: String,
}

pub fn all_of(text: &str) -> impl Iterator<Item = Sentence> {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        let kept = r"\x01[^\x02]*\x02|\x03[^\x04]*\x04|\b[ie]\. ?[eg]\.|\.\.+";
        pattern(&format!(r"{kept}|(\n|\x05[^\x06]*\x06|[。．]|\.(?: |$))"))
    });
    let ends = END.captures_iter(text).filter_map(|it| it.get(1));
    let ends = ends
        .map(|it| it.range())
        .chain(std::iter::once(text.len()..text.len()));
    let texts = ends.scan(0, |start, end| {
        Some(&text[std::mem::replace(start, end.end)..end.start])
    });
    let texts = texts.map(|it| it.trim_matches([' ', '.', ';', PRE[0]]));
    texts.filter(|it| !it.is_empty()).map(Sentence::of)
}

impl Sentence {
    fn of(marked: &str) -> Self {
        static PIECE: LazyLock<Regex> = LazyLock::new(|| {
            let quoted = r#"["'«“‘]?(?:\x01([^\x02]*)\x02|\x03([^\x04]*)\x04)["'»”’]?|\B["']([^ "']+)["']\B"#;
            pattern(&format!(
                r"{quoted}|(\.\.\.|…|\b[0-9]+\b)|\b({})\b",
                NUMBERS.join("|")
            ))
        });
        let mut sentence = Self {
            shape: "too long".into(),
            pieces: Vec::new(),
            marked: marked.chars().take(MOST_BYTES).collect(),
        };
        if marked.len() > MOST_BYTES {
            return sentence;
        }
        let joined = join_formulas(marked)
            .replace('（', "(")
            .replace('）', ")")
            .replace('，', "、");
        let shape = PIECE.replace_all(&joined, |found: &Captures| {
            let text = |group| found.get(group).map(|it| without_marks(it.as_str()));
            if let Some(tex) = text(1).or(text(4)) {
                match formula::words_in(&tex) {
                    Some(words) => words.iter().map(|it| sentence.add(WORD, it)).join(", "),
                    None if formula::has_relation(&tex) => sentence.add_relation(&tex),
                    None => sentence.add(TERM, &tex),
                }
            } else if let Some(place) = NUMBERS.iter().position(|it| *it == &found[0]) {
                sentence.add(TERM, &(place + 2).to_string())
            } else {
                sentence.add(
                    WORD,
                    match text(2).or(text(3)).unwrap_or_default().trim() {
                        quoted if quoted.len() > 2 => quoted.trim_matches(['"', '\'']),
                        plain => plain,
                    },
                )
            }
        });
        sentence.shape = without_marks(&shape)
            .to_lowercase()
            .split_whitespace()
            .join(" ");
        sentence
    }

    /// Brackets and words that are written within a formula become those of the sentence.
    fn add_relation(&mut self, tex: &str) -> String {
        #[rustfmt::skip]
        static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| [
            r"^(\w+(?:_\{[\w, ]*\})?)?(?:[ ~]|\\[ ,;])*\(((?:[^()]|\([^()]*\))*)\)$",
            r"^(.*)\\(?:implies|Rightarrow)(.*)$",
        ].map(pattern));
        match PATTERNS.each_ref().map(|it| it.captures(tex.trim())) {
            [Some(it), _] => {
                let name = String::from_iter(it.get(1).map(|it| self.add(TERM, it.as_str())));
                format!("{name} ({})", self.add(RELATION, &it[2]))
            }
            [_, Some(it)] => {
                let [condition, claim] = [1, 2].map(|at| self.add(RELATION, &it[at]));
                format!("if {condition} then {claim}")
            }
            _ => self.add(RELATION, tex),
        }
    }

    fn add(&mut self, class: u32, piece: &str) -> String {
        self.pieces.push(piece.trim().into());
        let place = (self.pieces.len() as u32 - 1).min(MOST_PIECES - 1);
        char::from_u32(class + place).into_iter().collect()
    }

    fn pieces_in<'a>(
        &'a self,
        shape: &'a str,
        classes: &'a [u32],
    ) -> impl Iterator<Item = &'a str> {
        let is_wanted = |code: &u32| classes.contains(&(code - code % MOST_PIECES));
        let codes = shape.chars().map(u32::from).filter(is_wanted);
        codes.map(|code| self.pieces[(code % MOST_PIECES) as usize].as_str())
    }

    /// What the `#`s of this part of its shape list, if they can be read.
    pub fn terms(&self, shape: &str) -> Option<Vec<Term>> {
        let lists = self.pieces_in(shape, &[TERM]).map(formula::list);
        Some(Option::<Vec<_>>::from_iter(lists)?.concat())
    }

    pub fn relations<'a>(&'a self, shape: &'a str) -> impl Iterator<Item = &'a str> {
        self.pieces_in(shape, &[RELATION])
    }

    pub fn literals(&self, shape: &str) -> Vec<String> {
        self.pieces_in(shape, &[WORD]).map(String::from).collect()
    }

    /// Its `#`s and `@`s, as they are spelt.
    pub fn words(&self, shape: &str) -> Vec<String> {
        self.pieces_in(shape, &[TERM, WORD])
            .map(String::from)
            .collect()
    }

    /// On one line, for a person.
    pub fn text(&self) -> String {
        let parts = self.marked.replace(LITERAL, "`");
        let parts = parts
            .split(FORMULA)
            .enumerate()
            .map(|(place, part)| match place % 2 {
                0 => part.into(),
                _ => formula::plain(part),
            });
        without_marks(&String::from_iter(parts))
            .split_whitespace()
            .join(" ")
    }
}

/// Authors split a formula anywhere, as in `$\min(N,$ $5$$)$`.
fn join_formulas(text: &str) -> String {
    static RUN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\x01[^\x02]*\x02([ ,]*\x01[^\x02]*\x02)+"));
    let join = |run: &Captures| {
        let pieces = run[0].split_inclusive(FORMULA[1]).map(String::from);
        let pieces = pieces.coalesce(|left, right| match formula::is_cut(&left, &right) {
            true => Ok(left.replace(FORMULA[1], "") + &right.replace(FORMULA[0], " ")),
            false => Err((left, right)),
        });
        String::from_iter(pieces)
    };
    RUN.replace_all(text, join).into()
}
