//! The game of Hex: who has won a game, a position or a full board.

#[cfg(not(ONLINE_JUDGE))]
mod drawing;
mod formats;
mod full_board;
mod game;
mod notation;
mod position;
#[cfg(not(ONLINE_JUDGE))]
pub mod sgf;
mod stones;

pub use full_board::FullBoard;
pub use game::Game;
pub use position::{Position, Status};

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
    /// The move that completed it, from 1. It is 0 if the game was set up as won.
    pub at_move: u64,
}
