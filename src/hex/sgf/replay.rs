//! What SGF's properties mean in Hex.

use super::syntax::{Key, Value};
use crate::hex::notation::parse_cell;
use crate::hex::{BadMove, Cell, Color, Game, Move, MAX_SIZE};
use crate::input::{Error, Result};
use itertools::{iproduct, Itertools};

pub struct Replay {
    game: Game,
    /// Little Golem has its own cells, and calls our Black `W`.
    is_little_golem: bool,
    swap: Option<Swap>,
}

/// A swap that waits for the next move, whose colour tells its kind better than its word does.
struct Swap {
    by: Color,
    as_written: Move,
}

impl Default for Replay {
    fn default() -> Self {
        Self {
            game: Game::new(11),
            is_little_golem: false,
            swap: None,
        }
    }
}

impl Replay {
    /// A node's properties have no order, so its settings go first, and its move last.
    pub fn apply(&mut self, node: &[Value]) -> Result<()> {
        let is_about = |value: &Value, word| value.text.to_ascii_lowercase().contains(word);
        for value in node {
            match value.key {
                Key::GameType if value.text != "11" => {
                    return Err(value.is_not("`GM[11]`, which is Hex"))
                }
                Key::Size => self.set_size(value)?,
                Key::Source => self.is_little_golem |= is_about(value, "littlegolem."),
                _ => {}
            }
        }
        for value in node {
            match value.key {
                // Little Golem writes no `GM`. Its events have names such as `go19.ch.10`.
                Key::Event
                    if self.is_little_golem
                        && value.text.contains('.')
                        && !is_about(value, "hex") =>
                {
                    return Err(value.is_not("an event of Hex"));
                }
                Key::AddBlack => self.set_up(value, Some(self.ours(Color::Black)))?,
                Key::AddWhite => self.set_up(value, Some(self.ours(Color::White)))?,
                Key::AddEmpty => self.set_up(value, None)?,
                _ => {}
            }
        }
        for value in node {
            let color = match value.key {
                Key::Black => self.ours(Color::Black),
                Key::White => self.ours(Color::White),
                _ => continue,
            };
            self.play(&value.text, color)
                .map_err(|bad| self.refusal(value, bad))?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Game {
        self.settle_swap(None);
        self.game
    }

    fn ours(&self, written: Color) -> Color {
        if self.is_little_golem {
            written.opponent()
        } else {
            written
        }
    }

    fn set_size(&mut self, value: &Value) -> Result<()> {
        let sides = value.text.split(':').map(|side| side.trim().parse().ok());
        let size = match sides.dedup().exactly_one() {
            Ok(Some(size @ 1..=MAX_SIZE)) => size,
            _ => return Err(value.is_not(&format!("a square board of size 1 to {MAX_SIZE}"))),
        };
        if self.game.stones.is_empty() {
            self.game = Game::new(size);
        } else if size != self.game.size {
            return Err(value.is_not("no new size after the first stone"));
        }
        Ok(())
    }

    /// A value is a cell, or two corners of a rectangle, as in `a1:c2`.
    fn set_up(&mut self, value: &Value, stone: Option<Color>) -> Result<()> {
        if value.text.is_empty() {
            return Ok(());
        }
        self.settle_swap(None);
        let text = value.text.as_str();
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let corner = |text| self.cell(text).map_err(|bad| self.refusal(value, bad));
        let (first, last) = (corner(first)?, corner(last)?);
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        for (row, column) in iproduct!(
            between(first.row, last.row),
            between(first.column, last.column)
        ) {
            let cell = Cell { row, column };
            match stone {
                _ if self.game.stones.at(cell).color() == stone => {}
                Some(color) => {
                    let placed = self.game.place(cell, color, self.game.moves);
                    placed.map_err(|bad| self.refusal(value, bad))?;
                }
                None => return Err(value.is_not("`AE` on empty cells only")),
            }
        }
        Ok(())
    }

    fn play(&mut self, text: &str, color: Color) -> Result<(), BadMove> {
        let as_written = match text.to_ascii_lowercase().as_str() {
            "resign" | "forfeit" => return Ok(()),
            "swap" | "swap-pieces" => Move::SwapPieces,
            "swap-sides" => Move::SwapSides,
            _ => Move::Place(self.cell(text)?),
        };
        self.settle_swap(Some(color));
        match as_written {
            Move::Place(_) => {
                self.game.turn = color;
                return self.game.play(as_written);
            }
            _ if self.game.moves != 1 => return Err(BadMove::MisplacedSwap),
            _ => {
                self.swap = Some(Swap {
                    by: color,
                    as_written,
                })
            }
        }
        Ok(())
    }

    fn settle_swap(&mut self, next_mover: Option<Color>) {
        let Some(Swap { by, as_written }) = self.swap.take() else {
            return;
        };
        let swap = match next_mover {
            _ if self.is_little_golem => Move::SwapPieces,
            Some(next) if next == by => Move::SwapSides,
            Some(_) => Move::SwapPieces,
            None => as_written,
        };
        self.game.play(swap).expect("`play` saw that it is move 2");
    }

    fn cell(&self, text: &str) -> Result<Cell, BadMove> {
        let index = |letter: u8| usize::from(letter - b'a');
        let cell = match *text.to_ascii_lowercase().as_bytes() {
            ref standard if !self.is_little_golem => parse_cell(standard)?,
            [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Cell {
                row: index(row),
                column: index(column),
            },
            _ => return Err(BadMove::Malformed),
        };
        cell.is_within(self.game.size)
            .then_some(cell)
            .ok_or(BadMove::OffBoard)
    }

    fn refusal(&self, value: &Value, bad: BadMove) -> Error {
        value.is_not(match bad {
            BadMove::Malformed if self.is_little_golem => "a cell of Little Golem's, such as `ff`",
            _ => bad.expected(),
        })
    }
}
