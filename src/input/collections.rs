//! The forms of `read!` that give a `Vec`, with every check.

use super::kinds::Kind;
use super::scalars::{variable, within};
use super::short::Ranged;
use super::{Error, Input, Result};
use crate::union_find::UnionFind;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeBounds;

#[cfg(feature = "draw")]
type Each = super::draw::Elements;
#[cfg(not(feature = "draw"))]
type Each = std::ops::Range<usize>;

type Edge = (usize, usize);

/// Empty arrays take memory but no input, so `[[u8; 0]; n]` needs a limit.
const MOST_EMPTY_ARRAYS: usize = 5_000_000;
/// The check of a tree or a permutation takes its memory before the input has backed the size.
const MOST_ELEMENTS: usize = 100_000_000;

/// A length of any integer type, as `input!` allows.
pub trait Count: TryInto<usize> + Display + Copy {}
impl<T: TryInto<usize> + Display + Copy> Count for T {}

#[inline]
fn length(input: &Input, name: &str, len: impl Count) -> Result<usize> {
    let expected = || format!("a length for `{name}`");
    let refuse = |_| input.locate(Error::unexpected(&expected(), &len.to_string()));
    len.try_into().map_err(refuse)
}

fn size(input: &Input, name: &str, len: impl Count) -> Result<usize> {
    let len = length(input, name, len)?;
    if len <= MOST_ELEMENTS {
        return Ok(len);
    }
    let expected = format!("a size of at most {MOST_ELEMENTS} for `{name}`");
    Err(input.locate(Error::unexpected(&expected, &len.to_string())))
}

/// The room grows as values arrive, so a wrong `len` allocates nothing.
#[inline]
pub fn array<T>(input: &mut Input, name: &str, len: impl Count) -> Result<(Each, Vec<T>)> {
    let len = length(input, name, len)?;
    input.checks.empty_arrays += usize::from(len == 0);
    if input.checks.empty_arrays > MOST_EMPTY_ARRAYS {
        let expected = format!("at most {MOST_EMPTY_ARRAYS} empty arrays in `{name}`");
        return Err(input.locate(Error::described(&expected, "more")));
    }
    let each = 0..len;
    #[cfg(feature = "draw")]
    let each = input.draw_array(name, each);
    Ok((each, Vec::with_capacity(len.min(1 << 12))))
}

/// One of `len` numbers from `first`, as an index from 0.
#[inline]
fn index(input: &mut Input, name: &str, len: usize, first: usize) -> Result<usize> {
    Ok(within::<usize>(input, name, first..=len.max(1) - 1 + first)? - first)
}

pub fn permutation(
    input: &mut Input,
    name: &str,
    len: impl Count,
    first: usize,
) -> Result<Vec<usize>> {
    let len = size(input, name, len)?;
    #[cfg(feature = "draw")]
    input.draw_distinct(name, "usize", &(first..len + first), len, false);
    let mut is_taken = vec![false; len];
    let next = |_| {
        let value = index(input, name, len, first)?;
        if std::mem::replace(&mut is_taken[value], true) {
            let error = input.refuse_token(&variable(name, "a permutation"));
            return Err(error.because("which is repeated"));
        }
        Ok(value)
    };
    (0..len).map(next).collect()
}

pub fn distinct<T: Kind, const RISES: bool>(
    input: &mut Input,
    name: &str,
    range: impl RangeBounds<T::Written>,
    len: impl Count,
) -> Result<Vec<T::Value>>
where
    T::Written: Ranged + Display + Clone,
    T::Value: Ord + Copy,
{
    let len = length(input, name, len)?;
    #[cfg(feature = "draw")]
    input.draw_distinct(name, T::NAME, &range, len, RISES);
    let mut taken = BTreeSet::new();
    let next = |_| {
        let value = within::<T>(input, name, (range.start_bound(), range.end_bound()))?;
        let (kind, fault) = match RISES && taken.last() >= Some(&value) {
            true => ("increasing values", "which is not above the one before"),
            false if taken.insert(value) => return Ok(value),
            false => ("distinct values", "which is repeated"),
        };
        Err(input.refuse_token(&variable(name, kind)).because(fault))
    };
    (0..len).map(next).collect()
}

pub fn tree(input: &mut Input, name: &str, len: impl Count, first: usize) -> Result<Vec<Edge>> {
    let len = size(input, name, len)?;
    #[cfg(feature = "draw")]
    input.draw_edges(name, len, None, first);
    let mut parts = UnionFind::new(len);
    let next = |_| match edge(input, name, len, first)? {
        (u, v) if parts.union(u, v) => Ok((u, v)),
        edge => Err(refuse_edge(input, &variable(name, "a tree"), edge, first)
            .because("which closes a cycle")),
    };
    (1..len).map(next).collect()
}

pub fn graph(
    input: &mut Input,
    name: &str,
    len: impl Count,
    edges: impl Count,
    first: usize,
) -> Result<Vec<Edge>> {
    let (len, edges) = (length(input, name, len)?, length(input, name, edges)?);
    #[cfg(feature = "draw")]
    input.draw_edges(name, len, Some(edges), first);
    let mut taken = BTreeSet::new();
    let next = |_| {
        let (u, v) = edge(input, name, len, first)?;
        let fault = match u == v {
            true => "which is a loop",
            false if taken.insert((u.min(v), u.max(v))) => return Ok((u, v)),
            false => "which is repeated",
        };
        Err(refuse_edge(input, &variable(name, "a simple graph"), (u, v), first).because(fault))
    };
    (0..edges).map(next).collect()
}

fn edge(input: &mut Input, name: &str, len: usize, first: usize) -> Result<Edge> {
    let mut end = || index(input, name, len, first);
    Ok((end()?, end()?))
}

fn refuse_edge(input: &Input, expected: &str, (u, v): Edge, first: usize) -> Error {
    let edge = format!("{} {}", u + first, v + first);
    input.locate(Error::unexpected(expected, &edge))
}
