//! Finds the code whose values cannot change a verdict: they go only to stderr, or a release build
//! leaves that code out. Debugging macros are full of it.

use super::cfg::{Config, split_at_commas};
use super::tokens::{
    Token, attribute_at, contains_word, ends_an_item, group_at, macro_arguments, word_at,
    word_before,
};
use proc_macro2::Delimiter;
use std::ops::Range;

#[rustfmt::skip]
const QUIET_MACROS: &[&str] = &[
    "compile_error", "debug_assert", "debug_assert_eq", "debug_assert_ne", "eprint", "eprintln",
    "panic", "todo", "unimplemented", "unreachable",
];

/// Following a variable takes time, so it is done only for those that may hold such a text.
#[rustfmt::skip]
const SOURCES: &[&str] = &[
    "caller", "column", "file", "line", "module_path", "stringify", "type_name", "type_name_of_val",
];

/// The quiet stretches of this sequence, by the indices of its tokens.
pub fn stretches(tokens: &[Token], config: &Config) -> Vec<Range<usize>> {
    let quiet =
        |at| evident(tokens, at, config).or_else(|| unheard_variable(tokens, at, SOURCES, config));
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

fn evident(tokens: &[Token], at: usize, config: &Config) -> Option<Range<usize>> {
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

/// `let name = …;` with one of `sources` in its value, if only quiet code reads the variable.
fn unheard_variable(
    tokens: &[Token],
    at: usize,
    sources: &[&str],
    config: &Config,
) -> Option<Range<usize>> {
    const EFFECTS: &[&str] = &[
        "print", "println", "write", "writeln", "push", "push_str", "+=", "=", "return",
    ];
    let name = at + 1 + usize::from(word_at(tokens, at + 1) == "mut");
    if tokens[at].word() != "let" || !["=", ":"].contains(&word_at(tokens, name + 1)) {
        return None;
    }
    let end = (name..tokens.len()).find(|&it| tokens[it].word() == ";")?;
    let value = tokens[name..end].splitn(2, |it| it.word() == "=").nth(1)?;
    let has_any = |words: &[&str]| words.iter().any(|word| contains_word(value, word));
    let is_followed = has_any(sources) && !has_any(EFFECTS) && word_before(tokens, at, 1) != "if";
    let is_appended_to = |tokens: &[Token], at: usize| {
        let next = [word_at(tokens, at + 1), word_at(tokens, at + 2)];
        tokens[at].is_ident() && matches!(next, ["+=", _] | [".", "push" | "push_str"])
    };
    let name = tokens[name].ident()?;
    (is_followed && !is_heard(name, &tokens[end..], &is_appended_to, config)).then_some(at..end)
}

/// Whether the arguments at `at` are a hook that keeps the panic's place to stderr: `Box::new(|info| …)`, or
/// the one that `take_hook` gave.
pub fn is_quiet_hook(tokens: &[Token], at: usize, config: &Config) -> bool {
    let arguments = tokens
        .get(at)
        .and_then(Token::inside)
        .map_or(&[][..], |it| it);
    let mut statements = tokens.split(|token| token.word() == ";");
    let taking = statements.find(|it| word_at(it, 0) == "let" && contains_word(it, "take_hook"));
    let is_usual = |word: &str| taking.is_some_and(|it| word == word_at(it, 1));
    let is_harmless = |tokens: &[Token], at: usize| {
        let next = [word_at(tokens, at + 1), word_at(tokens, at + 2)];
        matches!(next, [".", "payload" | "payload_as_str"])
            || is_usual(word_before(tokens, at, 1))
            || next == [".", "location"] && is_unheard_binding(tokens, at..at + 4, config)
    };
    let boxed = arguments.iter().find_map(Token::inside);
    match boxed.map(|it| &it[usize::from(word_at(it, 0) == "move")..]) {
        Some([bar, info, body @ ..]) if bar.word() == "|" && info.is_ident() => {
            info.word() == "_" || !is_heard(info.word(), body, &is_harmless, config)
        }
        _ => arguments.len() == 1 && is_usual(arguments[0].word()),
    }
}

/// `if let Some(name) = VALUE { … }`, if only quiet code reads the name.
fn is_unheard_binding(tokens: &[Token], value: Range<usize>, config: &Config) -> bool {
    let heading = [5, 4, 3].map(|distance| word_before(tokens, value.start, distance));
    heading == ["if", "let", "Some"]
        && tokens[value.start - 2].inside().is_some_and(|pattern| {
            let block = group_at(tokens, value.end, Delimiter::Brace);
            pattern.len() == 1
                && block.is_some_and(|it| !is_heard(pattern[0].word(), it, &|_, _| false, config))
        })
}

/// `is_harmless` is asked about each token, by its sequence and its index there.
fn is_heard(
    name: &str,
    tokens: &[Token],
    is_harmless: &dyn Fn(&[Token], usize) -> bool,
    config: &Config,
) -> bool {
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let passed_on = || unheard_variable(tokens, at, &[name], config);
        if let Some(quiet) = evident(tokens, at, config).or_else(passed_on) {
            at = quiet.end;
            continue;
        }
        let is_used = token.word() == name && word_at(tokens, at + 1) != "!"
            || token
                .string()
                .is_some_and(|it| it.contains(&format!("{{{name}")))
            || token
                .inside()
                .is_some_and(|it| is_heard(name, it, is_harmless, config));
        if is_used && !is_harmless(tokens, at) {
            return true;
        }
        at += 1;
    }
    false
}
