//! Who has won a game of Hex, and at which move.

use ojkit::hex::{Game, Win, MAX_SIZE};
use ojkit::prelude::*;

#[cfg(not(ONLINE_JUDGE))]
#[path = "hex_winner/command_line.rs"]
mod command_line;

fn main() -> ExitCode {
    #[cfg(not(ONLINE_JUDGE))]
    return command_line::main();
    #[cfg(ONLINE_JUDGE)]
    run(|input, output| each_game(input, |game| writeln!(output, "{}", answer(game))))
}

fn each_game(input: &mut Input, mut report: impl FnMut(&Game)) -> Result<()> {
    while !input.is_empty() {
        read!(input, size in 1..=MAX_SIZE, moves in 0u64..);
        let mut game = Game::new(size);
        game.play_all(input, moves)?;
        report(&game);
    }
    Ok(())
}

fn answer(game: &Game) -> String {
    match game.winner() {
        Some(Win { color, at_move }) => format!("{color:?} wins at move {at_move}"),
        None => "No winner".into(),
    }
}
