//! Building blocks for online-judge solutions: union-find, fast checked input, and Hex.

pub mod union_find;

pub mod hex;
pub mod input;
pub mod solution;

mod word;
