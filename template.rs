//! {{name}} {{url}}

// Its `println!` is fast, and stays in order with `output`.
#[macro_use]
extern crate ojkit;
use ojkit::prelude::without_macros::*;

fn main() -> ExitCode {
    run(|input, output| {
        read!(input, n: usize in 1..=200_000, values: [i64 in -1_000_000_000..=1_000_000_000; n]);
        output.join(values.iter().sorted());
        Ok(())
    })
}
