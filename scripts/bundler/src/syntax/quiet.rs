//! Finds the code whose values cannot change a verdict: they go only to stderr, or a release build
//! leaves that code out. Debugging macros are full of it.

use super::cfg::{Config, split_at_commas};
use super::tokens::{
    Token, attribute_at, contains_word, ends_an_item, macro_arguments, word_at, word_before,
};
use proc_macro2::Delimiter;
use std::ops::Range;

#[rustfmt::skip]
const QUIET_MACROS: &[&str] = &[
    "compile_error", "debug_assert", "debug_assert_eq", "debug_assert_ne", "eprint", "eprintln",
    "panic", "todo", "unimplemented", "unreachable",
];

/// The quiet stretches of this sequence, by the indices of its tokens.
pub fn stretches(tokens: &[Token], config: &Config) -> Vec<Range<usize>> {
    let quiet = |at| stretch_at(tokens, at, config);
    (0..tokens.len()).filter_map(quiet).collect()
}

/// Where the message starts among the arguments of an assertion, whose condition does matter.
pub fn start_of_message(name: &str, arguments: &[Token]) -> usize {
    let mut commas = (0..arguments.len()).filter(|&at| word_at(arguments, at) == ",");
    let comma = match name {
        "assert" => commas.next(),
        "assert_eq" | "assert_ne" => commas.nth(1),
        _ => None,
    };
    comma.unwrap_or(arguments.len())
}

fn stretch_at(tokens: &[Token], at: usize, config: &Config) -> Option<Range<usize>> {
    let is_off = |predicate: &[Token]| config.decide(predicate).in_release() == Some(false);
    let through = |ends: &dyn Fn(&Token) -> bool| {
        let end =
            (at..tokens.len()).find(|&it| ends(&tokens[it]) && word_at(tokens, it + 1) != "else");
        at..end.map_or(tokens.len(), |end| end + 1)
    };
    match tokens[at].word() {
        "#" => {
            let (attribute, _) = attribute_at(tokens, at)?;
            (word_at(attribute, 0) == "cfg" && is_off(attribute.get(1)?.inside()?))
                .then(|| through(&|token| ends_an_item(token) || token.word() == ","))
        }
        "if" if word_at(tokens, at + 1) == "cfg" && is_off(macro_arguments(tokens, at + 1)?) => {
            let is_block = |&it: &usize| tokens[it].delimited(Delimiter::Brace).is_some();
            let block = (at..tokens.len()).find(is_block)?;
            let is_alone = block == at + 4 || word_at(tokens, at + 4) == "&&";
            (is_alone && !contains_word(&tokens[at..block], "||")).then_some(at..block + 1)
        }
        "expect" if word_before(tokens, at, 1) == "." => Some(at..at + 2),
        name => {
            let arguments = macro_arguments(tokens, at)?;
            let is_stderr = |sink: &[Token]| contains_word(sink, "stderr");
            let is_quiet = QUIET_MACROS.contains(&name)
                || ["write", "writeln"].contains(&name)
                    && split_at_commas(arguments).next().is_some_and(is_stderr);
            is_quiet.then_some(at..at + 3)
        }
    }
}
