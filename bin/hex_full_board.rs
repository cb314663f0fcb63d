//! UVa 260, Il Gioco dell'X: the winner of a full Hex board.

use ojkit::hex::{Color, FullBoard, MAX_SIZE};
use ojkit::input::{number, Input, Result};
use ojkit::solution::{self, Output};
use proconio::input;
use std::process::ExitCode;

fn main() -> ExitCode {
    solution::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut board = FullBoard::default();
    let mut game = 0u64;
    while !input.is_empty() {
        input! { from &mut *input, size: with number("the board size", 0..=MAX_SIZE) }
        let size = size?;
        if size == 0 {
            break;
        }
        game += 1;
        match board.read_winner(input, size)? {
            Color::Black => writeln!(output, "{game} B"),
            Color::White => writeln!(output, "{game} W"),
        }
    }
    Ok(())
}
