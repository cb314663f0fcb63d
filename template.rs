//! {{name}} {{url}}

// Its `println!` is fast, and stays in order with `output`.
#[macro_use]
extern crate ojkit;
use ojkit::prelude::without_macros::*;

fn main() -> ExitCode {
    run(|input, output| {
        {{reads}}
        Ok(())
    })
}
