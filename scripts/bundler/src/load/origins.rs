//! Where each macro call of a crate's one text was written. Few programs ask, so the crate is then
//! flattened once more, with a numbered comment in each call.

use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Token, lex, macro_arguments, word_before};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const OPENING: &str = "/*\u{0}origin ";
const CLOSING: &str = "*/";

#[derive(Clone)]
pub struct Origin {
    pub file: PathBuf,
    /// Both count from 1.
    pub line: usize,
    pub column: usize,
}

#[derive(Default)]
pub struct Marks(Vec<Origin>);

impl Marks {
    pub fn put_into(&mut self, text: &str, file: &Path) -> String {
        let mut edits = Edits::new(text);
        self.mark(&lex(text).unwrap_or_default(), file, &mut edits);
        edits.apply()
    }

    /// Not the calls in a definition, which take the place of that macro's call.
    fn mark(&mut self, tokens: &[Token], file: &Path, edits: &mut Edits) {
        for (at, token) in tokens.iter().enumerate() {
            if macro_arguments(tokens, at).is_some() {
                let start = tokens[start_of_path(tokens, at)].span.start();
                let mark = format!("{OPENING}{}{CLOSING}", self.0.len());
                edits.insert(tokens[at + 2].range().start, mark);
                self.0.push(Origin {
                    file: file.into(),
                    line: start.line,
                    column: start.column + 1,
                });
            }
            if let Some(inside) = token.inside()
                && word_before(tokens, at, 3) != "macro_rules"
            {
                self.mark(inside, file, edits);
            }
        }
    }

    /// By the offset that the call's arguments have in the text without marks.
    pub fn find_in(&self, marked: &str) -> HashMap<usize, Origin> {
        let mut pieces = marked.split(OPENING);
        let mut offset = pieces.next().map_or(0, str::len);
        let origin = |piece: &str| {
            let (number, rest) = piece.split_once(CLOSING)?;
            let origin = self.0.get(number.parse::<usize>().ok()?)?.clone();
            offset += rest.len();
            Some((offset - rest.len(), origin))
        };
        pieces.filter_map(origin).collect()
    }
}

/// Of the path that ends at `at`.
pub fn start_of_path(tokens: &[Token], mut at: usize) -> usize {
    while word_before(tokens, at, 1) == "::" {
        let has_segment = at >= 2 && tokens[at - 2].segment().is_some();
        at -= 1 + usize::from(has_segment);
    }
    at
}
