//! The user's Cargo package: its programs and their builds, and new solutions in it. It must not
//! know how cases are run, how a bundle is made, or the network.

pub mod build;
pub mod import;
pub mod init;
mod manifest;
pub mod pitfalls;
pub mod scaffold;
pub mod workspace;
