//! Google Kick Start, Hex: whether a position is possible, and who has won it.

use ojkit::hex::{Color, Position, Status, MAX_SIZE};
use ojkit::prelude::*;

fn main() -> ExitCode {
    run(|input, output| {
        for case in 1..=read!(input => u64) {
            read!(input, size in 1..=MAX_SIZE);
            let answer = match Position::read(input, size)?.status() {
                Status::Impossible => "Impossible",
                Status::Won(Color::Black) => "Red wins",
                Status::Won(Color::White) => "Blue wins",
                Status::Open => "Nobody wins",
            };
            writeln!(output, "Case #{case}: {answer}");
        }
        input.expect_end()
    })
}
