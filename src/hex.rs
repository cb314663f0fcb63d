//! The game of Hex: board geometry and the incremental winner check.

#[cfg(not(ONLINE_JUDGE))]
mod drawing;
mod full_board;
mod notation;
mod position;

pub use full_board::FullBoard;
pub use position::{Position, Status};

use crate::union_find::UnionFind;
use std::collections::hash_map::{Entry, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

/// The largest number of rows and columns.
pub const MAX_SIZE: usize = 4096;

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    /// Joins the first row to the last.
    Black,
    /// Joins the first column to the last.
    White,
}

impl Color {
    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// How far `cell` lies from this player's first side.
    fn progress(self, cell: Cell) -> usize {
        match self {
            Self::Black => cell.row,
            Self::White => cell.column,
        }
    }
}

/// A place on the board, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Cell {
    /// The up to six cells that touch this one on a board of `size` rows.
    #[inline]
    pub fn neighbors(self, size: usize) -> impl Iterator<Item = Cell> {
        [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]
            .into_iter()
            .map(move |(down, right)| Cell {
                row: self.row.wrapping_add_signed(down),
                column: self.column.wrapping_add_signed(right),
            })
            .filter(move |cell| cell.is_within(size))
    }

    fn is_within(self, size: usize) -> bool {
        self.row < size && self.column < size
    }
}

/// One move of a game record. It parses from standard notation, such as `f6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Puts a stone on an empty cell.
    Place(Cell),
    /// The players change colours: the board stays, and White moves next.
    SwapSides,
    /// The first stone turns white and is mirrored: Black moves next.
    SwapPieces,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadMove {
    /// Neither a cell nor a swap.
    Malformed,
    /// `swap` without saying which kind.
    BareSwap,
    /// The cell is not on the board.
    OffBoard,
    /// The cell holds a stone.
    Occupied,
    /// A swap that is not the second move.
    MisplacedSwap,
}

impl BadMove {
    /// What should have stood there instead.
    pub fn expected(self) -> &'static str {
        match self {
            Self::Malformed => "a move such as `f6`",
            Self::BareSwap => "`swap-sides` or `swap-pieces`",
            Self::OffBoard => "a cell on the board",
            Self::Occupied => "a cell that is not occupied",
            Self::MisplacedSwap => "a cell (only move 2 may be a swap)",
        }
    }
}

/// The first chain between two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// Whose chain it is.
    pub color: Color,
    /// The move that completed it, from 1.
    pub at_move: u64,
}

/// A game in progress. Its time and memory follow the moves played, not the size of the board.
#[derive(Clone, Debug)]
pub struct Game {
    size: usize,
    stones: HashMap<Cell, Stone, BuildHasherDefault<CellHasher>>,
    /// The four sides, then the stones played up to the win.
    chains: UnionFind,
    turn: Color,
    moves: u64,
    win: Option<Win>,
}

#[derive(Clone, Copy, Debug)]
struct Stone {
    color: Color,
    /// Its element in `chains`; `None` if it came after the win.
    element: Option<u32>,
}

const SIDES: usize = 4;

impl Game {
    /// An empty board of `size` rows and columns, Black to move. O(1).
    pub fn new(size: usize) -> Self {
        Self {
            size,
            stones: HashMap::default(),
            chains: UnionFind::new(SIDES),
            turn: Color::Black,
            moves: 0,
            win: None,
        }
    }

    /// Who has won, and when. Later moves do not change it. O(1).
    pub fn winner(&self) -> Option<Win> {
        self.win
    }

    /// Plays the next move, or refuses it and changes nothing. Amortised O(α(moves)).
    pub fn play(&mut self, next: Move) -> Result<(), BadMove> {
        match next {
            Move::Place(cell) => self.place(cell)?,
            _ if self.moves != 1 => return Err(BadMove::MisplacedSwap),
            Move::SwapSides => {}
            // On a board of one cell, the first stone has won already.
            Move::SwapPieces if self.win.is_some() => {}
            Move::SwapPieces => {
                self.chains.reset(SIDES);
                for Cell { row, column } in std::mem::take(&mut self.stones).into_keys() {
                    let (row, column) = (column, row);
                    self.place(Cell { row, column })?;
                }
            }
        }
        self.moves += 1;
        Ok(())
    }

    fn place(&mut self, cell: Cell) -> Result<(), BadMove> {
        if !cell.is_within(self.size) {
            return Err(BadMove::OffBoard);
        }
        let Entry::Vacant(vacancy) = self.stones.entry(cell) else {
            return Err(BadMove::Occupied);
        };
        let color = self.turn;
        let element = self.win.is_none().then(|| self.chains.push() as u32);
        vacancy.insert(Stone { color, element });
        if element.is_some_and(|element| self.connect(cell, color, element as usize)) {
            let at_move = self.moves + 1;
            self.win = Some(Win { color, at_move });
        }
        self.turn = color.opponent();
        Ok(())
    }

    /// Joins a new stone to all it touches, and says whether that joins its two sides.
    fn connect(&mut self, cell: Cell, color: Color, element: usize) -> bool {
        for neighbor in cell.neighbors(self.size) {
            if let Some(other) = self.element_at(neighbor, color) {
                self.chains.union(element, other);
            }
        }
        let (first_side, last_side) = (2 * color as usize, 2 * color as usize + 1);
        if color.progress(cell) == 0 {
            self.chains.union(element, first_side);
        }
        if color.progress(cell) == self.size - 1 {
            self.chains.union(element, last_side);
        }
        self.chains.same(first_side, last_side)
    }

    fn element_at(&self, cell: Cell, color: Color) -> Option<usize> {
        let stone = self
            .stones
            .get(&cell)
            .filter(|stone| stone.color == color)?;
        Some(stone.element? as usize)
    }
}

/// Hashes a coordinate with one multiplication, where the default hasher takes dozens of steps.
#[derive(Default)]
struct CellHasher(u64);

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(byte.into()));
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        let mixed = (self.0 ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed.rotate_left(26);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
