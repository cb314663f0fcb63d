//! One Rust file from a graph of crates, for a target. It must not know judges, problems or the
//! terminal: what the author should hear is returned with the file.
//!
//! `load`, `index`, `reach`, `emit`, `migrate` and `trim` run in this order, from `pipeline`.
//! `reach` asks `explore` what an item refers to, which asks `resolve` and `macro_rules`.

mod bundle;
mod compiler;
mod emit;
mod explore;
mod fit;
#[cfg(test)]
mod fixture;
mod graph;
mod index;
mod load;
mod macro_rules;
mod migrate;
mod pipeline;
mod provided;
mod reach;
mod refusals;
mod request;
mod resolve;
mod syntax;
mod trim;

pub use bundle::{Bundle, Remark, Share};
pub use compiler::Compiler;
pub use graph::{Crate, CrateId, Graph, Role};
pub use pipeline::bundle;
pub use provided::Provided;
pub use request::{Build, Request, Target};
