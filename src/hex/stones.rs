//! The stones of a game, in tiles of 8 × 8 cells that exist once a stone lies in them. So a short
//! game on a huge board is small, and a full board costs under a byte a cell.

use super::{Cell, Color};
use crate::word;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

const SIDE: usize = 8;
const AREA: usize = SIDE * SIDE;

#[derive(Clone, Debug, Default)]
pub struct Stones {
    /// By their first cell.
    tiles: HashMap<Cell, Tile, BuildHasherDefault<CellHasher>>,
}

/// Each mask has a bit for each cell.
#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    by_color: [u64; 2],
    /// The stones that form chains: those that came up to the win.
    linked: u64,
    /// Cells are numbered tile by tile, in the order that those were made.
    first_number: usize,
}

/// The first cell of `cell`'s tile, and `cell`'s bit there.
#[inline]
fn locate(cell: Cell) -> (Cell, usize) {
    let (down, right) = (cell.row % SIDE, cell.column % SIDE);
    let (row, column) = (cell.row - down, cell.column - right);
    (Cell { row, column }, down * SIDE + right)
}

impl Stones {
    /// How many numbers have been given to cells.
    pub fn numbered(&self) -> usize {
        self.tiles.len() * AREA
    }

    /// Puts a stone down, and returns its cell's number. `None` if the cell is occupied.
    #[inline]
    pub fn put(&mut self, cell: Cell, color: Color, is_linked: bool) -> Option<usize> {
        let ((corner, bit), first_number) = (locate(cell), self.numbered());
        let tile = self.tiles.entry(corner).or_insert(Tile {
            first_number,
            ..Tile::default()
        });
        if (tile.by_color[0] | tile.by_color[1]) >> bit & 1 == 1 {
            return None;
        }
        tile.by_color[color as usize] |= 1 << bit;
        tile.linked |= u64::from(is_linked) << bit;
        Some(tile.first_number + bit)
    }

    /// The linked stones of `color` that touch `cell`, each with its cell's number.
    #[inline]
    pub fn friends_of(
        &self,
        cell: Cell,
        color: Color,
        size: usize,
    ) -> impl Iterator<Item = (Cell, usize)> + '_ {
        cell.neighbors(size).filter_map(move |neighbor| {
            let (corner, bit) = locate(neighbor);
            let tile = self.tiles.get(&corner)?;
            let friends = tile.by_color[color as usize] & tile.linked;
            (friends >> bit & 1 == 1).then_some((neighbor, tile.first_number + bit))
        })
    }

    /// The cells that hold a stone of `color`.
    pub fn cells_of(&self, color: Color) -> impl Iterator<Item = Cell> + '_ {
        self.tiles.iter().flat_map(move |(corner, tile)| {
            word::ones(tile.by_color[color as usize]).map(move |bit| Cell {
                row: corner.row + bit / SIDE,
                column: corner.column + bit % SIDE,
            })
        })
    }

    #[cfg(not(ONLINE_JUDGE))]
    pub fn color_at(&self, cell: Cell) -> Option<Color> {
        let (corner, bit) = locate(cell);
        let tile = self.tiles.get(&corner)?;
        let is_there = |&color: &Color| tile.by_color[color as usize] >> bit & 1 == 1;
        [Color::Black, Color::White].into_iter().find(is_there)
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
