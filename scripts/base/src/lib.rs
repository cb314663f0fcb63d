//! Files, processes and the terminal, on each system. It must not know any other crate of the tool.

pub mod config;
pub mod desktop;
pub mod failure;
pub mod files;
pub mod interrupt;
pub mod platform;
pub mod process;
pub mod program;
pub mod scratch;
pub mod sync;
pub mod terminal;
pub mod text;
