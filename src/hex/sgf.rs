//! Game records in SGF, as HexGui, Little Golem and others write them. No judge needs this, so
//! bundles leave it out.
//!
//! ```
//! use ojkit::hex::{sgf, Color, Win};
//!
//! let record = "(;GM[11]SZ[2];B[a1](;W[b1];B[a2])(;W[a2]))";
//! let game = sgf::games(record.as_bytes()).next().unwrap()?;
//! assert_eq!(game.winner(), Some(Win { color: Color::Black, at_move: 3 }));
//! # Ok::<(), ojkit::input::Error>(())
//! ```

mod charset;
mod replay;
mod syntax;
mod text;

use super::Game;
use crate::input::Result;
use replay::Replay;
use std::io::BufRead;
use syntax::Parser;

/// Each game in `reader`, played to the end of its main line. An error has its line, and is the
/// last item. Text without any game is an error.
pub fn games(reader: impl BufRead) -> impl Iterator<Item = Result<Game>> {
    let mut parser = Parser::new(reader);
    let (mut is_first, mut has_failed) = (true, false);
    std::iter::from_fn(move || {
        if has_failed {
            return None;
        }
        let game = match parser.find_game() {
            Ok(true) => replay(&mut parser),
            Ok(false) if is_first => Err(parser.text.expected("a game, which starts with `(;`")),
            Ok(false) => return None,
            Err(error) => Err(error),
        };
        (is_first, has_failed) = (false, game.is_err());
        Some(game)
    })
}

fn replay(parser: &mut Parser<impl BufRead>) -> Result<Game> {
    let mut replay = Replay::default();
    while let Some(node) = parser.main_line_node()? {
        replay.apply(&node)?;
    }
    Ok(replay.finish())
}
