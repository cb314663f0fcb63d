//! The forms of `read!` that give a `Vec`, with every check.

use super::kinds::Kind;
use super::scalars::{variable, within, Ranged};
use super::structures::Order;
use super::{Error, Input, Result};
use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;
use std::hash::Hash;
use std::ops::RangeBounds;

#[cfg(feature = "draw")]
type Each = super::draw::Elements;
#[cfg(not(feature = "draw"))]
type Each = std::ops::Range<usize>;

/// Empty arrays take memory but no input, so `[[u8; 0]; n]` needs a limit.
const MOST_EMPTY_ARRAYS: usize = 5_000_000;
/// The check of a tree or a permutation takes its memory before the input has backed the size.
const MOST_ELEMENTS: usize = 100_000_000;

/// A length of any integer type, as `input!` allows.
pub trait Count: TryInto<usize> + Display + Copy {}
impl<T: TryInto<usize> + Display + Copy> Count for T {}

#[inline]
pub(super) fn length(input: &Input, name: &str, len: impl Count) -> Result<usize> {
    let expected = || format!("a length for `{name}`");
    let refuse = |_| input.locate(Error::unexpected(&expected(), &len.to_string()));
    len.try_into().map_err(refuse)
}

pub(super) fn size(input: &Input, name: &str, len: impl Count) -> Result<usize> {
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
pub(super) fn index(input: &mut Input, name: &str, len: usize, first: usize) -> Result<usize> {
    Ok(within::<usize>(input, name, first..=len.max(1) - 1 + first)? - first)
}

pub fn permutation(
    input: &mut Input,
    name: &str,
    len: impl Count,
    first: usize,
) -> Result<Vec<usize>> {
    let len = size(input, name, len)?;
    let (each, mut values) = array(input, name, len)?;
    #[cfg(feature = "draw")]
    input.draw_ordered::<usize>(name, &(first..len + first), Order::Distinct);
    let mut is_taken = vec![false; len];
    for _ in each {
        let value = index(input, name, len, first)?;
        if std::mem::replace(&mut is_taken[value], true) {
            let error = input.refuse_token(&variable(name, "a permutation"));
            return Err(error.because("which is repeated"));
        }
        values.push(value);
    }
    Ok(values)
}

/// For each vertex but the first, an earlier one.
pub fn parents(input: &mut Input, name: &str, len: impl Count, first: usize) -> Result<Vec<usize>> {
    let len = length(input, name, len)?.saturating_sub(1);
    let (each, _) = array::<usize>(input, name, len)?;
    each.map(|at| index(input, name, at + 1, first)).collect()
}

macro_rules! orders {
    ($($form:ident $Order:ident)*) => {$(
        pub fn $form<T: Kind>(
            input: &mut Input,
            name: &str,
            range: impl RangeBounds<T::Written>,
            len: impl Count,
        ) -> Result<Vec<T::Value>>
        where
            T::Written: Ranged,
            T::Value: Ord + Copy,
        {
            ordered::<T>(input, name, range, len, Order::$Order)
        }
    )*};
}

orders!(distinct Distinct increasing Increasing sorted Sorted);

fn ordered<T: Kind>(
    input: &mut Input,
    name: &str,
    range: impl RangeBounds<T::Written>,
    len: impl Count,
    order: Order,
) -> Result<Vec<T::Value>>
where
    T::Written: Ranged,
    T::Value: Ord + Copy,
{
    let (each, mut values) = array(input, name, len)?;
    #[cfg(feature = "draw")]
    input.draw_ordered::<T>(name, &range, order);
    let mut taken = BTreeSet::new();
    for _ in each {
        let value = within::<T>(input, name, (range.start_bound(), range.end_bound()))?;
        let (kind, fault) = match order {
            Order::Distinct if !taken.insert(value) => ("distinct values", "which is repeated"),
            Order::Increasing if values.last() >= Some(&value) => {
                ("increasing values", "which is not above the one before")
            }
            Order::Sorted if values.last() > Some(&value) => {
                ("sorted values", "which is below the one before")
            }
            _ => {
                values.push(value);
                continue;
            }
        };
        return Err(input.refuse_token(&variable(name, kind)).because(fault));
    }
    Ok(values)
}

/// Of any form, such as a tuple or a word.
pub fn distinct_with<T: Hash + Eq + Clone>(
    input: &mut Input,
    name: &str,
    len: impl Count,
    mut read: impl FnMut(&mut Input) -> Result<T>,
) -> Result<Vec<T>> {
    let ((each, mut values), mut taken) = (array(input, name, len)?, HashSet::new());
    for _ in each {
        let mut value = read(input)?;
        while !taken.insert(value.clone()) {
            if !input.takes_back_element() {
                let expected = variable(name, "distinct elements");
                return Err(input.locate(Error::described(&expected, "one that is repeated")));
            }
            value = read(input)?;
        }
        values.push(value);
    }
    Ok(values)
}

#[cfg(not(feature = "draw"))]
impl Input<'_> {
    fn takes_back_element(&self) -> bool {
        false
    }
}
