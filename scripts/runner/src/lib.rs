//! Runs a program on cases, and gives verdicts. It must not know cargo or the network.

pub mod cases;
mod checker;
mod compare;
mod dialogue;
mod excerpt;
mod input_part;
mod panics;
mod quote;
mod rules;
mod scripts;
pub mod stress;
mod verdict;

pub use compare::Comparison;
pub use panics::CheckedBuild;
pub use rules::{CleanInput, Rules};
pub use verdict::{Outcome, Ruling, Verdict};
