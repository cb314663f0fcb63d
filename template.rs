//! {{name}} {{url}}

use ojkit::input::{count, Input, Result};
use ojkit::solution::{self, Output};
use proconio::input;
use std::process::ExitCode;

fn main() -> ExitCode {
    solution::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    input! { from &mut *input, n: with count("N") }
    writeln!(output, "{}", n?);
    Ok(())
}
