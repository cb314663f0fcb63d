//! `judge`. Only this file embeds the library, so that an edit there rebuilds little of the tool.

use include_dir::{Dir, include_dir};
use std::process::ExitCode;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../src");

fn main() -> ExitCode {
    ojkit_judge::main(&ojkit_judge::Library {
        sources: &SOURCES,
        manifest: include_str!("../../Cargo.toml"),
        manual: include_str!("../../docs/library.md"),
        template: include_str!("../../template.rs"),
    })
}
