//! Who has won a game of Hex, and at which move.

use ojkit::hex::{Game, Win, MAX_SIZE};
use ojkit::input::{all, count, number, Error, Input, Result};
use ojkit::solution::{self, Output};
use proconio::input;
use std::process::ExitCode;

fn main() -> ExitCode {
    solution::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    #[cfg(not(ONLINE_JUDGE))]
    let show = Show::from_arguments();
    while !input.is_empty() {
        input! {
            from &mut *input,
            header: with all((number("the board size", 1..=MAX_SIZE), count("the number of moves"))),
        }
        let (size, moves) = header?;
        let mut game = Game::new(size);
        for _ in 0..moves {
            let text = input.token("a move")?;
            let played = text.parse().and_then(|next| game.play(next));
            played.map_err(|bad| Error::unexpected(bad.expected(), text))?;
        }
        match game.winner() {
            Some(Win { color, at_move }) => writeln!(output, "{color:?} wins at move {at_move}"),
            None => writeln!(output, "No winner"),
        }
        #[cfg(not(ONLINE_JUDGE))]
        if let Some(Show { colored }) = show {
            game.draw(colored)
                .for_each(|line| writeln!(output, "{line}"));
        }
    }
    Ok(())
}

/// `--show`: draw each final board.
#[cfg(not(ONLINE_JUDGE))]
struct Show {
    colored: bool,
}

#[cfg(not(ONLINE_JUDGE))]
impl Show {
    fn from_arguments() -> Option<Self> {
        use std::{env, io::IsTerminal};
        if let Some(unknown) = env::args_os().skip(1).find(|word| word != "--show") {
            eprintln!("unknown argument {unknown:?}; usage: hex_winner [--show] < GAMES");
            std::process::exit(2);
        }
        let plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let colored = std::io::stdout().is_terminal() && !plain;
        (env::args_os().len() > 1).then_some(Self { colored })
    }
}
