//! Runs a program on cases, and gives verdicts. It must not know cargo or the network.

pub mod cases;
mod checker;
pub mod compare;
mod dialogue;
mod excerpt;
pub mod panics;
mod quote;
pub mod rules;
mod scripts;
pub mod stress;
pub mod verdict;
