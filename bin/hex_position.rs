//! Google Kick Start, Hex: whether a position is possible, and who has won it.

use ojkit::hex::{Color, Position, Status, MAX_SIZE};
use ojkit::input::{count, number, Input, Result};
use ojkit::solution::{self, Output};
use proconio::input;
use std::process::ExitCode;

fn main() -> ExitCode {
    solution::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    input! { from &mut *input, cases: with count("the number of cases") }
    for case in 1..=cases? {
        input! { from &mut *input, size: with number("the board size", 1..=MAX_SIZE) }
        let answer = match Position::read(input, size?)?.status() {
            Status::Impossible => "Impossible",
            Status::Won(Color::Black) => "Red wins",
            Status::Won(Color::White) => "Blue wins",
            Status::Open => "Nobody wins",
        };
        writeln!(output, "Case #{case}: {answer}");
    }
    input.expect_end()
}
