//! What `read!` expands to, with every check. `trusted_forms.rs` takes this file's place in a
//! bundle for a judge, and must infer the same types.

pub use super::collections::{array, distinct, graph, permutation, tree};

use super::kinds::Kind;
use super::lengths::Length;
use super::short::{self, Ranged};
use super::{Error, Input, Result};
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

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

/// As in "`n` (usize from 1 to 9)".
pub(super) fn variable(name: &str, kind: &str) -> String {
    match name {
        "_" => format!("a value ({kind})"),
        _ => format!("`{name}` ({kind})"),
    }
}

#[inline(always)]
pub fn one<T: Kind>(input: &mut Input, name: &str) -> Result<T::Value> {
    #[cfg(feature = "draw")]
    input.draw_any(name, T::NAME);
    let value = T::scan(input).and_then(T::convert);
    value.ok_or_else(|| refuse::<T, u8>(input, name, Bound::Unbounded, Bound::Unbounded))
}

#[inline(always)]
pub fn within<T: Kind>(
    input: &mut Input,
    name: &str,
    range: impl RangeBounds<T::Written>,
) -> Result<T::Value>
where
    T::Written: Ranged + Display + Clone,
{
    #[cfg(feature = "draw")]
    input.draw_within(name, T::NAME, &range);
    let written = short::scan::<T>(input, &range).filter(|written| range.contains(written));
    written.and_then(T::convert).ok_or_else(|| {
        // By value, so that the range can stay in registers.
        let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
        refuse::<T, _>(input, name, start, end)
    })
}

#[inline(always)]
pub fn inferred<T>(input: &mut Input, name: &str, range: impl RangeBounds<T>) -> Result<T>
where
    T: Kind<Written = T, Value = T> + Ranged + Display + Clone,
{
    within::<T>(input, name, range)
}

#[cold]
fn refuse<T: Kind, V: Display>(input: &Input, name: &str, start: Bound<V>, end: Bound<V>) -> Error {
    let (from, to) = (bound(start, "from", "above"), bound(end, "to", "below"));
    let kind = format!("{}{from}{to}", T::NAME);
    input.refuse_token(&variable(name, &kind))
}

fn bound(bound: Bound<impl Display>, word: &str, beyond: &str) -> String {
    match bound {
        Bound::Included(value) => format!(" {word} {value}"),
        Bound::Excluded(value) => format!(" {word} {beyond} {value}"),
        Bound::Unbounded => String::new(),
    }
}

/// `Bytes` or `Chars`. An empty alphabet allows any character.
pub fn term<T, C>(input: &mut Input, name: &str, len: impl Length, alphabet: &str) -> Result<Vec<C>>
where
    T: Kind<Value = Vec<C>>,
    C: Copy + Into<char>,
{
    #[cfg(feature = "draw")]
    input.draw_word(name, &len, alphabet, is_in);
    let word = one::<T>(input, name)?;
    let letters: Vec<_> = alphabet.chars().collect();
    let over = letters.first().map(|_| alphabet);
    let is_foreign = |letter: &char| over.is_some() && !is_in(&letters, *letter);
    let fault = match word.iter().map(|&it| it.into()).find(is_foreign) {
        Some(letter) => format!("which has `{}`", letter.escape_debug()),
        None if !len.allows(word.len()) => format!("of length {}", word.len()),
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

/// The length that stands before an array in the input.
pub fn stated_length(input: &mut Input, name: &str) -> Result<usize> {
    input.checks.start_a_read();
    #[cfg(feature = "draw")]
    input.draw_any(&format!("the length of {name}"), "usize");
    usize::scan(input).ok_or_else(|| input.refuse_token(&format!("the length of `{name}`")))
}
