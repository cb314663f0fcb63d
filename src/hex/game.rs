//! A game in progress, with the winner checked after each move.

use super::stones::Stones;
use super::{BadMove, Cell, Color, Move, Win};
use crate::union_find::UnionFind;

const SIDES: usize = 4;

/// A game in progress. Its time and memory follow the moves played, not the size of the board.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) size: usize,
    pub(super) stones: Stones,
    /// The four sides, then the cells by their numbers.
    chains: UnionFind,
    pub(super) turn: Color,
    pub(super) moves: u64,
    /// With the stone that completed the chain.
    pub(super) win: Option<(Win, Cell)>,
}

impl Game {
    /// An empty board of `size` rows and columns, Black to move. O(1).
    pub fn new(size: usize) -> Self {
        Self {
            size,
            stones: Stones::default(),
            chains: UnionFind::new(SIDES),
            turn: Color::Black,
            moves: 0,
            win: None,
        }
    }

    /// Who has won, and when. Later moves do not change it. O(1).
    pub fn winner(&self) -> Option<Win> {
        self.win.map(|(win, _)| win)
    }

    /// Plays the next move, or refuses it and changes nothing. Amortised O(α(moves)).
    pub fn play(&mut self, next: Move) -> Result<(), BadMove> {
        match next {
            Move::Place(cell) => {
                self.place(cell, self.turn, self.moves + 1)?;
                self.turn = self.turn.opponent();
            }
            _ if self.moves != 1 => return Err(BadMove::MisplacedSwap),
            Move::SwapSides => {}
            // On a board of one cell, the first stone has won already.
            Move::SwapPieces if self.win.is_some() => {}
            Move::SwapPieces => self.swap_pieces()?,
        }
        self.moves += 1;
        Ok(())
    }

    /// Mirrors the board, and changes each stone's colour.
    fn swap_pieces(&mut self) -> Result<(), BadMove> {
        let before = std::mem::take(&mut self.stones);
        self.chains.reset(SIDES);
        for color in [Color::Black, Color::White] {
            for Cell { row, column } in before.cells_of(color) {
                let (row, column) = (column, row);
                self.place(Cell { row, column }, color.opponent(), self.moves)?;
            }
        }
        self.turn = self.turn.opponent();
        Ok(())
    }

    /// Puts a stone down. If that wins, the win counts for `at_move`.
    pub(super) fn place(&mut self, cell: Cell, color: Color, at_move: u64) -> Result<(), BadMove> {
        if !cell.is_within(self.size) {
            return Err(BadMove::OffBoard);
        }
        let is_open = self.win.is_none();
        let number = self.stones.put(cell, color, is_open);
        let element = SIDES + number.ok_or(BadMove::Occupied)?;
        if is_open && self.connect(cell, color, element) {
            self.win = Some((Win { color, at_move }, cell));
        }
        Ok(())
    }

    /// Joins a new stone to all it touches, and says whether that joins its two sides.
    fn connect(&mut self, cell: Cell, color: Color, element: usize) -> bool {
        while self.chains.len() < SIDES + self.stones.numbered() {
            self.chains.push();
        }
        for (_, number) in self.stones.friends_of(cell, color, self.size) {
            self.chains.union(element, SIDES + number);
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
}
