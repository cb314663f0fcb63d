//! UVa 260, Il Gioco dell'X: the winner of a full Hex board.

use ojkit::hex::{Color, FullBoard, MAX_SIZE};
use ojkit::prelude::*;

fn main() -> ExitCode {
    run(|input, output| {
        let mut board = FullBoard::default();
        let mut game = 0u64;
        while !input.is_empty() {
            read!(input, size in 0..=MAX_SIZE);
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
    })
}
