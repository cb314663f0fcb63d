//! Tokens, text edits and `cfg` predicates: what every pass works with.

pub mod cfg;
pub mod edits;
pub mod tokens;
