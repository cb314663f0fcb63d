//! The stones of a game: in a hash map while they are few for their board, and then in a grid. So a
//! short game on a huge board is small, and a long one is fast.

use super::{Cell, Color};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// A grid is taken once it has at most this many cells for each stone.
const CELLS_PER_STONE: usize = 256;

/// What a cell holds: a bit for its colour, and above those an element of its chain.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stone(u32);

impl Stone {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn new(color: Color, element: usize) -> Self {
        Self((element as u32) << 2 | 1 << color as u32)
    }

    #[inline]
    pub fn is(self, color: Color) -> bool {
        self.0 >> color as u32 & 1 == 1
    }

    #[inline]
    pub fn element(self) -> usize {
        self.0 as usize >> 2
    }

    pub fn color(self) -> Option<Color> {
        [Color::Black, Color::White]
            .into_iter()
            .find(|&color| self.is(color))
    }
}

/// The elements of a player's two sides.
pub fn sides(color: Color) -> [usize; 2] {
    [2 * color as usize, 2 * color as usize + 1]
}

/// A board within a border of stones, which stand for the sides.
#[derive(Clone, Debug)]
pub struct Stones {
    size: usize,
    few: HashMap<Cell, Stone, BuildHasherDefault<CellHasher>>,
    /// Row after row, with the border. Empty while `few` serves.
    grid: Vec<Stone>,
}

impl Stones {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            few: HashMap::default(),
            grid: Vec::new(),
        }
    }

    /// Where `cell` is in the grid.
    #[inline]
    fn place(&self, cell: Cell) -> usize {
        (cell.row + 1) * (self.size + 2) + cell.column + 1
    }

    /// A row or a column of -1 wraps around.
    fn border_at(&self, Cell { row, column }: Cell) -> Stone {
        let side = |color, at: usize| Stone::new(color, sides(color)[usize::from(at == self.size)]);
        match (row < self.size, column < self.size) {
            (false, _) => side(Color::Black, row),
            (_, false) => side(Color::White, column),
            _ => Stone::NONE,
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Stone {
        match self.grid.is_empty() {
            true => self.among_few(cell),
            false => self.grid[self.place(cell)],
        }
    }

    fn among_few(&self, cell: Cell) -> Stone {
        let stone = self.few.get(&cell).copied();
        stone.unwrap_or_else(|| self.border_at(cell))
    }

    /// The six that touch `cell`, in a ring: each also touches the next.
    #[inline]
    pub fn around(&self, cell: Cell) -> [Stone; 6] {
        if self.grid.is_empty() {
            return self.around_among_few(cell);
        }
        let (place, width) = (self.place(cell), self.size + 2);
        let [above, beside, below] = [place - width, place - 1, place + width - 1];
        let (above, below) = (&self.grid[above..above + 2], &self.grid[below..below + 2]);
        let beside = &self.grid[beside..beside + 3];
        [above[0], above[1], beside[2], below[1], below[0], beside[0]]
    }

    fn around_among_few(&self, cell: Cell) -> [Stone; 6] {
        let ring = [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)];
        ring.map(|(down, right)| {
            self.among_few(Cell {
                row: cell.row.wrapping_add_signed(down),
                column: cell.column.wrapping_add_signed(right),
            })
        })
    }

    /// Brings the surroundings of these cells into the cache.
    pub fn fetch(&self, cells: &[Cell]) {
        let cells = cells
            .iter()
            .filter(|cell| !self.grid.is_empty() && cell.is_within(self.size));
        let stones = cells.flat_map(|&cell| self.around(cell));
        std::hint::black_box(stones.fold(0, |all, stone| all | stone.0));
    }

    #[inline]
    pub fn put(&mut self, cell: Cell, stone: Stone) {
        if self.grid.is_empty() {
            return self.put_among_few(cell, stone);
        }
        let place = self.place(cell);
        self.grid[place] = stone;
    }

    fn put_among_few(&mut self, cell: Cell, stone: Stone) {
        self.few.insert(cell, stone);
        let width = self.size.saturating_add(2);
        if width.saturating_mul(width) > CELLS_PER_STONE * self.few.len() {
            return;
        }
        self.grid = vec![Stone::NONE; width * width];
        let [[top, bottom], [left, right]] = [Color::Black, Color::White]
            .map(|color| sides(color).map(|side| Stone::new(color, side)));
        for row in self.grid.chunks_mut(width) {
            (row[0], row[width - 1]) = (left, right);
        }
        self.grid[..width].fill(top);
        self.grid[width * (width - 1)..].fill(bottom);
        for (cell, stone) in std::mem::take(&mut self.few) {
            self.put(cell, stone);
        }
    }

    /// The cells that hold a stone, row after row.
    pub fn cells(&self) -> Vec<Cell> {
        let rows = if self.grid.is_empty() { 0 } else { self.size };
        let all = (0..rows).flat_map(|row| (0..self.size).map(move |column| Cell { row, column }));
        let in_grid = all.filter(|&cell| self.at(cell) != Stone::NONE);
        let mut cells: Vec<_> = self.few.keys().copied().chain(in_grid).collect();
        cells.sort_by_key(|cell| (cell.row, cell.column));
        cells
    }

    #[cfg(not(ONLINE_JUDGE))]
    pub fn is_empty(&self) -> bool {
        self.few.is_empty() && self.grid.is_empty()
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
