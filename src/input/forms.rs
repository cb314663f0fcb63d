//! What `read!` expands to, with every check. `trusted_forms.rs` takes this file's place in a
//! bundle for a judge, and must infer the same types.

pub use super::collections::{
    array, distinct, distinct_with, increasing, parents, permutation, sorted,
};
pub use super::graphs::{graph, graph_with, tree, tree_with};
pub use super::scalars::{inferred, one, within};
pub use super::words::{listed, once, spelt, term};

use super::kinds::Kind;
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

/// Returns the new sum. The address of `place` tells it from others.
pub fn add(input: &mut Input, place: &'static u8, term: usize) -> usize {
    let sum = input.checks.sums.entry(place as *const u8 as usize);
    *sum.and_modify(|sum| *sum = sum.saturating_add(term))
        .or_insert(term)
}

pub fn summed(
    input: &mut Input,
    name: &str,
    place: &'static u8,
    range: impl RangeBounds<usize>,
) -> Result<usize> {
    #[cfg(feature = "draw")]
    input.draw_summed(name, &range);
    let value = within::<usize>(input, name, (range.start_bound(), range.end_bound()))?;
    let sum = add(input, place, value);
    check_sum(input, name, "usize with a sum", sum, range).map(|()| value)
}

pub fn add_length(
    input: &mut Input,
    name: &str,
    place: &'static u8,
    len: usize,
    range: impl RangeBounds<usize>,
) -> Result<()> {
    let sum = add(input, place, len);
    check_sum(input, name, "a word, with a sum of lengths", sum, range)
}

fn check_sum(
    input: &Input,
    name: &str,
    kind: &str,
    sum: usize,
    range: impl RangeBounds<usize>,
) -> Result<()> {
    if range.contains(&sum) {
        return Ok(());
    }
    #[cfg(feature = "draw")]
    input.stop_at_sum(name);
    let kind = kind.to_owned() + &bound(range.end_bound(), "up to", "below");
    let error = input.refuse_token(&variable(name, &kind));
    Err(error.because(&format!("which makes the sum {sum}")))
}

/// The length that stands before an array in the input.
pub fn stated_length(input: &mut Input, name: &str) -> Result<usize> {
    input.checks.start_a_read();
    #[cfg(feature = "draw")]
    input.draw_any::<usize>(&format!("the length of {name}"));
    usize::scan(input).ok_or_else(|| input.refuse_token(&format!("the length of `{name}`")))
}
