//! Edition 2024 drops the temporaries of a block's last expression sooner than 2021 does. Few programs
//! can tell, so those are refused, wherever their temporaries are.

use crate::emit::Draft;
use crate::graph::Graph;
use crate::syntax::blocks::ending;
use crate::syntax::doubt::{Doubt, Item};
use crate::syntax::tokens::{
    Token, contains_phrase, contains_word, ends_an_item, lex, walk, word_at, word_before,
};
use proc_macro2::Delimiter;
use std::collections::BTreeSet;

/// The ways to change what the rest of a program sees without a `&mut`.
#[rustfmt::skip]
const SHARED_STATE: &[&str] = &["borrow_mut", "fetch_add", "fetch_sub", "lock", "send", "set", "store", "writeln"];

/// They tell whether a guard or an `Rc` is still alive.
#[rustfmt::skip]
const QUESTIONS: &[&str] = &[
    "strong_count", "try_borrow", "try_borrow_mut", "try_lock", "try_unwrap", "weak_count",
];

/// Finds, in the author's code, what can tell when a value is dropped.
#[derive(Default)]
pub struct Observers {
    /// The functions that print, also through each other.
    printers: BTreeSet<String>,
    statics: BTreeSet<String>,
    /// The types that send their text when they are dropped, as `BufWriter` does.
    buffers: BTreeSet<String>,
    pub has_destructor_with_effect: bool,
}

impl Observers {
    pub fn of(draft: &Draft, graph: &Graph) -> Self {
        let own = draft.parts.iter();
        let own = own.filter(|part| graph[part.krate].is_written_by_author());
        let code = lex(&String::from_iter(own.map(|part| &*part.text))).unwrap_or_default();
        let mut this = Self::default();
        this.buffers.insert("BufWriter".into());
        let mut known = None;
        while known.replace(this.printers.len()) != Some(this.printers.len()) {
            walk(&code, &mut |tokens, at| this.note_item(tokens, at));
        }
        walk(&code, &mut |tokens, at| {
            this.has_destructor_with_effect |= this.is_destructor_with_effect(tokens, at);
        });
        this
    }

    fn note_item(&mut self, tokens: &[Token], at: usize) {
        let name = word_at(
            tokens,
            at + 1 + usize::from(word_at(tokens, at + 1) == "mut"),
        );
        let names = |word| contains_word(item(tokens, at), word);
        match (tokens[at].word(), name) {
            (_, "" | "$" | "drop") => false,
            ("static", _) => self.statics.insert(name.into()),
            ("fn", _) => self.prints(item(tokens, at)) && self.printers.insert(name.into()),
            ("Drop", "for") if names("flush") || names("write_all") => {
                self.buffers.insert(word_at(tokens, at + 2).into())
            }
            _ => false,
        };
    }

    fn prints(&self, code: &[Token]) -> bool {
        let calls = |name| contains_phrase(code, &[name, "!"]);
        calls("print") || calls("println") || self.printers.iter().any(|it| contains_word(code, it))
    }

    fn is_destructor_with_effect(&self, tokens: &[Token], at: usize) -> bool {
        let statics = self.statics.iter().map(String::as_str);
        let mut shared = statics.chain(SHARED_STATE.iter().copied());
        [tokens[at].word(), word_at(tokens, at + 1)] == ["Drop", "for"]
            && (self.prints(item(tokens, at))
                || shared.any(|it| contains_word(item(tokens, at), it)))
    }

    /// One for each of them in `text`.
    pub fn doubts(&self, text: &str, reason: &str) -> Vec<Doubt> {
        let (code, mut doubts) = (lex(text).unwrap_or_default(), Vec::new());
        walk(&code, &mut |tokens, at| {
            let word = tokens[at].word();
            if self.is_destructor_with_effect(tokens, at) {
                let heading = format!("Drop for {}", word_at(tokens, at + 2));
                doubts.push(Doubt::new(Item::Function("drop".into()), &heading, reason));
            }
            let is_question = QUESTIONS.contains(&word)
                || ["Rc", "Arc"].contains(&word_before(tokens, at, 2))
                    && ["get_mut", "into_inner"].contains(&word)
                || ["try_read", "try_write"].contains(&word) && contains_word(&code, "RwLock");
            let buffer = (tokens[at].delimited(Delimiter::Brace))
                .and_then(|block| self.temporary_buffer(ending(block)));
            let found = buffer.or(is_question.then_some(&tokens[at]));
            doubts.extend(found.map(|it| Doubt::at(text, &code, it.range(), reason)));
        });
        doubts
    }

    /// As in `BufWriter::new(…).write(…)` and `write!(BufWriter::new(…), …)`.
    fn temporary_buffer<'t>(&self, code: &'t [Token]) -> Option<&'t Token> {
        (0..code.len()).find_map(|at| match code[at].delimited(Delimiter::Parenthesis) {
            Some(arguments) => self.temporary_buffer(arguments),
            None => (self.buffers.contains(code[at].word())
                && word_at(code, at + 1) == "::"
                && (word_at(code, at + 4) == "." || at == 0 && word_at(code, 4) == ","))
                .then_some(&code[at]),
        })
    }
}

/// From `at` to the end of its item.
fn item(tokens: &[Token], at: usize) -> &[Token] {
    let mut items = tokens[at..].split_inclusive(ends_an_item);
    items.next().unwrap_or_default()
}
