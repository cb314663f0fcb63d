//! Files, processes and the terminal, on each system. It must not know any other crate of the tool.

pub mod config;
pub mod desktop;
pub mod edit;
mod failure;
pub mod files;
mod hash;
pub mod interrupt;
pub mod platform;
pub mod process;
mod program;
pub mod scratch;
mod sync;
pub mod terminal;
mod text;

pub use failure::Failure;
pub use hash::hash;
pub use program::Program;
pub use sync::lock;
pub use text::{alternatives, grouped, indented, path_segment, printable, shown};
