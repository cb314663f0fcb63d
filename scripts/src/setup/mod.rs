//! What several commands share: from flags and files to programs, rules and cases.

mod builder;
mod command_line;
pub mod gate;
mod inputs;
pub mod plan;
mod rules;

pub use builder::ProgramBuilder;
pub use command_line::program;
pub use rules::{limits, rules};
