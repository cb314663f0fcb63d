//! Whether a position can arise in a game, and who has won it.

use super::{Cell, Color};
use crate::union_find::UnionFind;
use itertools::Itertools;

/// Stones on a board, in unknown order of play.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) size: usize,
    /// Row after row.
    pub(super) cells: Vec<Option<Color>>,
}

/// What a position says about its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No game reaches it, whoever starts.
    Impossible,
    /// This player's last stone won.
    Won(Color),
    /// The game goes on.
    Open,
}

/// How a player's stones join that player's sides.
#[derive(Clone, Copy, PartialEq)]
enum Connection {
    Absent,
    /// Removing some single stone breaks it.
    Fragile,
    Redundant,
}

impl Position {
    /// The board of `size` rows on which `stone` tells what each cell holds.
    ///
    /// ```
    /// use ojkit::hex::{Color::*, Position, Status};
    ///
    /// let rows = [[Some(Black), None], [Some(Black), Some(White)]];
    /// let position = Position::from_fn(2, |cell| rows[cell.row][cell.column]);
    /// assert_eq!(position.status(), Status::Won(Black));
    /// ```
    pub fn from_fn(size: usize, stone: impl FnMut(Cell) -> Option<Color>) -> Self {
        let cells = cells(size).map(stone).collect();
        Self { size, cells }
    }

    /// Judges the position in O(cells · α(cells)).
    pub fn status(&self) -> Status {
        let stones = |color| {
            self.cells
                .iter()
                .filter(|&&cell| cell == Some(color))
                .count()
        };
        if stones(Color::Black).abs_diff(stones(Color::White)) > 1 {
            return Status::Impossible;
        }
        for color in [Color::Black, Color::White] {
            match self.connection(color) {
                Connection::Absent => {}
                Connection::Fragile if stones(color) >= stones(color.opponent()) => {
                    return Status::Won(color)
                }
                _ => return Status::Impossible,
            }
        }
        Status::Open
    }

    /// Give the opponent every cell without a stone of `color`. A full board has exactly one
    /// winner, so `color` is connected unless those cells join the opponent's sides, and a stone
    /// is indispensable if handing it over too would join them.
    fn connection(&self, color: Color) -> Connection {
        let size = self.size;
        let index = |cell: Cell| cell.row * size + cell.column;
        let is_own = |cell: &Cell| self.cells[index(*cell)] == Some(color);
        let sides = [size * size, size * size + 1];
        let touching = |cell: Cell| {
            let progress = color.opponent().progress(cell);
            let others = cell.neighbors(size).filter(|other| !is_own(other));
            others
                .map(index)
                .chain((progress == 0).then_some(sides[0]))
                .chain((progress == size - 1).then_some(sides[1]))
        };

        let mut barriers = UnionFind::new(size * size + 2);
        for cell in cells(size).filter(|cell| !is_own(cell)) {
            touching(cell).for_each(|other| _ = barriers.union(index(cell), other));
        }
        if barriers.same(sides[0], sides[1]) {
            return Connection::Absent;
        }
        let mut reaches = |stone, side| touching(stone).any(|other| barriers.same(other, side));
        if cells(size)
            .filter(is_own)
            .any(|stone| sides.iter().all(|&side| reaches(stone, side)))
        {
            Connection::Fragile
        } else {
            Connection::Redundant
        }
    }
}

fn cells(size: usize) -> impl Iterator<Item = Cell> {
    let places = (0..size).cartesian_product(0..size);
    places.map(|(row, column)| Cell { row, column })
}
