//! Building blocks for online-judge solutions: union-find, fast checked input, and Hex.
//! Start with [`prelude`].

pub mod union_find;

#[cfg(any(feature = "draw", not(ONLINE_JUDGE)))]
#[doc(hidden)]
pub mod drawing;
pub mod hex;
pub mod input;
pub mod prelude;
pub mod redirect;
pub mod solution;

mod output;
mod read;
mod word;

/// The manual's examples run as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// Where `judge`'s build finds the files that `judge init` copies.
#[cfg(not(ONLINE_JUDGE))]
#[doc(hidden)]
pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
