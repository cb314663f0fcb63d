//! The winner of a full board, found a row at a time with one set per run of black stones.

use super::{Cell, Color, MAX_SIZE};
use crate::union_find::UnionFind;
use crate::word;

/// Columns in a strip: whole words of text that leave a `u64` room to shift and carry.
pub const STRIP: usize = 56;
/// Runs are at least two columns apart, so half a run's stop identifies it in its strip.
const SLOTS: usize = 32;
/// The element of the top side.
const TOP: u32 = 0;

/// Judges full boards whose cells touch along the main diagonal, as in UVa 260:
/// (row, column) touches (row − 1, column − 1). Reuse it to keep its allocations.
#[derive(Clone, Debug, Default)]
pub struct FullBoard {
    chains: UnionFind,
    /// The first element that no strip has yet.
    unused: u32,
    above: Vec<Strip>,
    current: Vec<Strip>,
}

/// Up to `STRIP` columns of one row.
#[derive(Clone, Debug)]
struct Strip {
    black: u64,
    /// For each run of black stones, an element of its chain.
    elements: [u32; SLOTS],
}

impl Strip {
    /// The slot of the run that holds `column` or stops just before it.
    #[inline]
    fn slot(&self, column: usize) -> usize {
        let stops = self.black << 1 & !self.black;
        (column + (stops >> column).trailing_zeros() as usize) / 2 % SLOTS
    }

    #[inline]
    fn element(&self, column: usize) -> usize {
        self.elements[self.slot(column)] as usize
    }

    /// Joins this strip's runs to those they touch in the strip above.
    #[inline]
    fn join_upward(&mut self, above: &Strip, chains: &mut UnionFind) {
        let starts = |black: u64| black & !(black << 1);
        let reach = above.black | above.black << 1;
        // One bit for each pair of touching runs, at the first column where they touch.
        let contacts = self.black & starts(above.black) | starts(self.black) & reach;
        // A carry from each run's start stops at its first contact.
        let first_contacts = ((self.black & !contacts) + starts(self.black)) & contacts;
        // Most runs touch one chain only: they take over its element, and need no union.
        for column in word::ones(first_contacts) {
            self.elements[self.slot(column)] = above.element(column) as u32;
        }
        for column in word::ones(contacts ^ first_contacts) {
            chains.union(self.element(column), above.element(column));
        }
    }
}

impl FullBoard {
    /// The winner of the board of `size` rows on which `stone` gives each cell's colour.
    /// O(cells · α(cells)).
    ///
    /// ```
    /// use ojkit::hex::{Color::*, FullBoard};
    ///
    /// let rows = [[Black, White], [White, Black]];
    /// assert_eq!(FullBoard::default().winner(2, |cell| rows[cell.row][cell.column]), Black);
    /// ```
    ///
    /// # Panics
    /// If `size` exceeds [`MAX_SIZE`].
    pub fn winner(&mut self, size: usize, mut stone: impl FnMut(Cell) -> Color) -> Color {
        self.start(size);
        for row in 0..size {
            let mut is_black = |column| u64::from(stone(Cell { row, column }) == Color::Black);
            self.add_row((0..size).step_by(STRIP).map(|first| {
                let columns = first..size.min(first + STRIP);
                columns
                    .map(|column| is_black(column) << (column - first))
                    .sum()
            }));
        }
        self.finish()
    }

    pub(super) fn start(&mut self, size: usize) {
        assert!(size <= MAX_SIZE, "the board is too large");
        let strips = size.div_ceil(STRIP);
        self.chains.reset(1 + size * strips * SLOTS);
        self.unused = TOP + 1;
        // The top side acts as a row of black stones above the board.
        let top = Strip {
            black: (1 << STRIP) - 1,
            elements: [TOP; SLOTS],
        };
        for row in [&mut self.above, &mut self.current] {
            row.clear();
            row.resize(strips, top.clone());
        }
    }

    /// Adds a row, given as a mask of the black stones for each `STRIP` columns.
    pub(super) fn add_row(&mut self, masks: impl Iterator<Item = u64>) {
        for (index, black) in masks.enumerate() {
            let (strip, unused) = (&mut self.current[index], self.unused);
            strip.black = black;
            strip.elements = std::array::from_fn(|slot| unused + slot as u32);
            self.unused += SLOTS as u32;
            strip.join_upward(&self.above[index], &mut self.chains);
            if index > 0 {
                self.join_leftward(index);
            }
        }
        std::mem::swap(&mut self.above, &mut self.current);
    }

    /// The winner, once all rows are there. A full board has exactly one.
    pub(super) fn finish(&mut self) -> Color {
        let Self { above, chains, .. } = self;
        let black_wins = above.iter().any(|strip| {
            word::ones(strip.black).any(|column| chains.same(strip.element(column), TOP as usize))
        });
        if black_wins {
            Color::Black
        } else {
            Color::White
        }
    }

    /// Joins a strip's first stone to its two neighbours on the left. They touch each other,
    /// so one union serves for both.
    #[inline]
    fn join_leftward(&mut self, index: usize) {
        let last = STRIP - 1;
        let (strip, beside) = (&self.current[index], &self.current[index - 1]);
        let left = if beside.black >> last == 1 {
            beside
        } else {
            &self.above[index - 1]
        };
        if strip.black & left.black >> last == 1 {
            self.chains.union(strip.element(0), left.element(last));
        }
    }
}
