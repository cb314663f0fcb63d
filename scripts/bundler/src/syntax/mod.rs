//! Tokens, paths, text edits and `cfg` predicates: what every stage works with.

pub mod blocks;
pub mod cfg;
pub mod conditions;
pub mod doubt;
pub mod edits;
pub mod items;
pub mod minify;
pub mod operators;
pub mod path;
pub mod quiet;
pub mod tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CrateId(pub usize);
