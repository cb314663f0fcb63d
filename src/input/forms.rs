//! What `read!` expands to, with every check. `trusted_forms.rs` takes this file's place in a
//! bundle for a judge, and must infer the same types.

pub use super::collections::{array, distinct, graph, permutation, tree};
pub use super::scalars::{inferred, one, within};

use super::kinds::Kind;
use super::lengths::Length;
use super::scalars::{bound, variable};
use super::{Error, Input, Result};
use std::ops::RangeBounds;

/// Ends the program as `run` does.
pub fn fail(input: &Input, error: Error) -> ! {
    input.report(error);
    std::process::exit(2)
}

#[inline]
pub fn require(holds: bool, input: &Input, condition: &str) {
    #[cfg(feature = "draw")]
    let holds = input.note_condition(holds, condition) || holds;
    if !holds {
        let error = Error::described(&format!("`{condition}` to hold"), "that it does not");
        fail(input, error)
    }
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
    let is_foreign = |letter: &char| over.is_some() && !is_in(&letters, *letter);
    let fault = match word.iter().map(|&it| it.into()).find(is_foreign) {
        Some(letter) => format!("which has `{}`", letter.escape_debug()),
        None if !RangeBounds::<usize>::contains(&len.bounds(), &word.len()) => {
            format!("of length {}", word.len())
        }
        None => return Ok(word),
    };
    let over = over.map(|alphabet| format!(" over `{alphabet}`"));
    let kind = format!("{} of length {len:?}", T::NAME) + &over.unwrap_or_default();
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

/// The address of `place` tells this read from others.
pub fn summed(
    input: &mut Input,
    name: &str,
    place: &'static u8,
    range: impl RangeBounds<usize>,
) -> Result<usize> {
    #[cfg(feature = "draw")]
    if input.draw_summed(name, &range) {
        return one::<usize>(input, name);
    }
    let value = within::<usize>(input, name, (range.start_bound(), range.end_bound()))?;
    let sum = input.checks.sums.entry(place as *const u8 as usize);
    let sum = *sum
        .and_modify(|sum| *sum = sum.saturating_add(value))
        .or_insert(value);
    if range.contains(&sum) {
        return Ok(value);
    }
    let kind = format!(
        "usize with a sum{}",
        bound(range.end_bound(), "up to", "below")
    );
    let error = input.refuse_token(&variable(name, &kind));
    Err(error.because(&format!("which makes the sum {sum}")))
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

/// The length that stands before an array in the input.
pub fn stated_length(input: &mut Input, name: &str) -> Result<usize> {
    input.checks.start_a_read();
    #[cfg(feature = "draw")]
    input.draw_any(&format!("the length of {name}"), "usize");
    usize::scan(input).ok_or_else(|| input.refuse_token(&format!("the length of `{name}`")))
}
