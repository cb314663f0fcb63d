//! A game in progress, with the winner checked after each move.

use super::stones::{sides, Stone, Stones};
use super::{BadMove, Cell, Color, Move, Win};
use crate::union_find::UnionFind;
use crate::word;

const SIDES: usize = 4;
/// The element of the stones that come after the win, which form no chains.
pub(super) const LATE: usize = SIDES;

/// A game in progress. Its time and memory follow the moves played, not the size of the board.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) size: usize,
    pub(super) stones: Stones,
    /// The four sides, `LATE`, and then each stone that touched none of its colour.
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
            stones: Stones::new(size),
            chains: UnionFind::new(LATE + 1),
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
    #[inline]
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
        let before = std::mem::replace(&mut self.stones, Stones::new(self.size));
        self.chains.reset(LATE + 1);
        for cell in before.cells() {
            let (row, column) = (cell.column, cell.row);
            if let Some(color) = before.at(cell).color() {
                self.place(Cell { row, column }, color.opponent(), self.moves)?;
            }
        }
        self.turn = self.turn.opponent();
        Ok(())
    }

    /// Puts a stone down. If that wins, the win counts for `at_move`.
    #[inline]
    pub(super) fn place(&mut self, cell: Cell, color: Color, at_move: u64) -> Result<(), BadMove> {
        if !cell.is_within(self.size) {
            return Err(BadMove::OffBoard);
        }
        if self.stones.at(cell) != Stone::NONE {
            return Err(BadMove::Occupied);
        }
        if self.win.is_some() {
            self.stones.put(cell, Stone::new(color, LATE));
            return Ok(());
        }
        let ring = self.stones.around(cell);
        let friends = (0..6).fold(0, |mask, at| mask | u64::from(ring[at].is(color)) << at);
        // Friends that follow each other in the ring touch, so they are in one chain already.
        let firsts = friends & !(friends << 1 | friends >> 5);
        let mut chains = word::ones(if firsts == 0 { friends & 1 } else { firsts });
        let element = match chains.next() {
            Some(at) => ring[at].element(),
            None => self.chains.push(),
        };
        self.stones.put(cell, Stone::new(color, element));
        let [first_side, last_side] = sides(color);
        for at in chains {
            self.chains.union(element, ring[at].element());
            if self.chains.same(first_side, last_side) {
                self.win = Some((Win { color, at_move }, cell));
            }
        }
        Ok(())
    }
}
