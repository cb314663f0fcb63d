//! The forms of `read!` that say how a token is spelt, with every check.

use super::kinds::Kind;
use super::lengths::Length;
use super::scalars::{name_of, one, variable};
use super::{Error, Input, Result};
use std::ops::RangeBounds;

/// The letters of the `Once` that is being read.
#[derive(Default)]
pub struct Marks {
    all: Vec<char>,
    missing: Vec<char>,
}

/// `Bytes` or `Chars`. An empty alphabet allows any character.
pub fn term<T, C>(input: &mut Input, name: &str, len: impl Length, alphabet: &str) -> Result<Vec<C>>
where
    T: Kind<Value = Vec<C>>,
    C: Copy + Into<char>,
{
    #[cfg(feature = "draw")]
    input.draw_word(name, &len.bounds(), alphabet, is_in);
    let word = one::<T>(input, name)?;
    let letters: Vec<_> = alphabet.chars().collect();
    let over = letters.first().map(|_| alphabet);
    let Marks { all, missing } = &mut input.checks.once;
    let is_foreign = |letter: &char| match all.contains(letter) {
        true => (missing.iter().position(|it| it == letter))
            .map(|at| missing.remove(at))
            .is_none(),
        false => over.is_some() && !is_in(&letters, *letter),
    };
    let fault = match word.iter().map(|&it| it.into()).find(is_foreign) {
        Some(letter) if all.contains(&letter) => format!("which has a second `{letter}`"),
        Some(letter) => format!("which has `{}`", letter.escape_debug()),
        None if !RangeBounds::<usize>::contains(&len.bounds(), &word.len()) => {
            format!("of length {}", word.len())
        }
        None => return Ok(word),
    };
    let over = over.map(|alphabet| format!(" over `{alphabet}`"));
    let kind = format!("{} of length {len:?}", name_of::<T>()) + &over.unwrap_or_default();
    Err(input.refuse_token(&variable(name, &kind)).because(&fault))
}

fn is_in(mut alphabet: &[char], letter: char) -> bool {
    loop {
        let (first, last, rest) = match alphabet {
            [first, '-', last, rest @ ..] if first <= last => (first, last, rest),
            [only, rest @ ..] => (only, only, rest),
            [] => return false,
        };
        if (first..=last).contains(&&letter) {
            return true;
        }
        alphabet = rest;
    }
}

/// Each of `letters` stands exactly once in the words that `read` takes.
pub fn once<T>(
    input: &mut Input,
    name: &str,
    letters: &str,
    read: impl FnOnce(&mut Input) -> Result<T>,
) -> Result<T> {
    let all: Vec<_> = letters.chars().collect();
    #[cfg(feature = "draw")]
    input.draw_marks(&all);
    let missing = all.clone();
    input.checks.once = Marks { all, missing };
    let value = read(input);
    #[cfg(feature = "draw")]
    input.draw_marks(&[]);
    match std::mem::take(&mut input.checks.once).missing.first() {
        Some(letter) if value.is_ok() => {
            let expected = format!("one `{letter}` in `{name}`");
            Err(input.locate(Error::described(&expected, "none")))
        }
        _ => value,
    }
}

/// A token that is spelt as one of `words`.
pub fn listed<T: Kind>(input: &mut Input, name: &str, words: &[&str]) -> Result<T::Value> {
    #[cfg(feature = "draw")]
    input.draw_choice(name, words);
    let value = T::scan(input).and_then(T::convert);
    let is_listed = words.iter().any(|it| it.as_bytes() == input.last_token());
    let kind = || format!("one of {}", words.join(", "));
    (value.filter(|_| is_listed)).ok_or_else(|| input.refuse_token(&variable(name, &kind())))
}

/// Any token. Only a drawing uses the range and its spelling.
#[cfg_attr(not(feature = "draw"), allow(unused_variables))]
pub fn spelt(
    input: &mut Input,
    name: &str,
    range: impl RangeBounds<usize>,
    spell: impl Fn(usize) -> String,
) -> Result<String> {
    #[cfg(feature = "draw")]
    input.draw_spelt(name, &range, spell);
    one::<String>(input, name)
}
