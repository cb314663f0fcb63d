//! The winner of a full board, found a row at a time with one set per run of black stones.

use super::{Color, MAX_SIZE};
use crate::input::{Error, Input, Result};
use crate::union_find::UnionFind;
use crate::word::{self, EACH_BYTE};

/// Columns in a strip: whole words of text that leave a `u64` room to shift and carry.
const STRIP: usize = 56;
/// Runs are at least two columns apart, so half a run's stop identifies it in its strip.
const SLOTS: usize = 32;
/// The element of the top side.
const TOP: u32 = 0;

/// Judges full boards whose cells touch along the main diagonal, as in UVa 260:
/// (row, column) touches (row − 1, column − 1). Reuse it to keep its allocations.
#[derive(Clone, Debug, Default)]
pub struct FullBoard {
    chains: UnionFind,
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
    /// Reads `size` rows of `b` and `w`, and returns the winner. O(cells · α(cells)).
    ///
    /// # Panics
    /// If `size` exceeds [`MAX_SIZE`].
    pub fn read_winner(&mut self, input: &mut Input, size: usize) -> Result<Color> {
        assert!(size <= MAX_SIZE, "the board is too large");
        let expected = format!("a row of {size} stones, each `b` or `w`");
        let strips = size.div_ceil(STRIP);
        self.chains.reset(1 + size * strips * SLOTS);
        // The top side acts as a row of black stones above the board.
        let top = Strip {
            black: (1 << STRIP) - 1,
            elements: [TOP; SLOTS],
        };
        for row in [&mut self.above, &mut self.current] {
            row.clear();
            row.resize(strips, top.clone());
        }
        for index in 0..size {
            let row = input.token(&expected)?;
            if row.len() != size
                || self
                    .add_row(row.as_bytes(), 1 + index * strips * SLOTS)
                    .is_none()
            {
                return Err(Error::unexpected(&expected, row));
            }
        }
        let black_wins = self.above.iter().any(|strip| {
            word::ones(strip.black)
                .any(|column| self.chains.same(strip.element(column), TOP as usize))
        });
        // A full board has exactly one winner.
        Ok(if black_wins {
            Color::Black
        } else {
            Color::White
        })
    }

    /// Adds a row whose runs may use the elements from `unused` on. `None` if it holds a non-stone.
    fn add_row(&mut self, row: &[u8], unused: usize) -> Option<()> {
        for (index, letters) in row.chunks(STRIP).enumerate() {
            let strip = &mut self.current[index];
            strip.black = black_stones(letters)?;
            strip.elements = std::array::from_fn(|slot| (unused + index * SLOTS + slot) as u32);
            strip.join_upward(&self.above[index], &mut self.chains);
            if index > 0 {
                self.join_leftward(index);
            }
        }
        std::mem::swap(&mut self.above, &mut self.current);
        Some(())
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

/// A bit for each `b` of up to 64 letters. `None` if one is neither `b` nor `w`.
#[inline]
fn black_stones(letters: &[u8]) -> Option<u64> {
    let (mut black, mut wrong) = (0, 0);
    let mut add = |column: usize, word: u64| {
        let lower_case = word | (EACH_BYTE * 0x20);
        // `w` is odd and `b` is even.
        let white = lower_case & EACH_BYTE;
        wrong |= lower_case ^ (EACH_BYTE * u64::from(b'b') + white * u64::from(b'w' - b'b'));
        black |= word::pack_flags(white ^ EACH_BYTE) << column;
    };
    let words = letters.chunks_exact(8);
    let rest = words.remainder();
    for (index, word) in words.enumerate() {
        add(8 * index, word::load(word));
    }
    if !rest.is_empty() {
        let all_white = EACH_BYTE * u64::from(b'w');
        let word = rest
            .iter()
            .rfold(all_white, |word, &letter| word << 8 | u64::from(letter));
        add(letters.len() - rest.len(), word);
    }
    (wrong == 0).then_some(black)
}
