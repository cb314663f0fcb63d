//! Boards as the judges write them.

use super::full_board::STRIP;
use super::{Color, FullBoard, Position};
use crate::input::{Error, Input, Result};
use crate::word::{self, EACH_BYTE};

impl Position {
    /// Reads `size` rows of `R`, `B` and `.`. Red plays [`Color::Black`]'s part, top to bottom,
    /// and Blue plays [`Color::White`]'s.
    pub fn read(input: &mut Input, size: usize) -> Result<Self> {
        let expected = format!("a row of {size} cells, each `R`, `B` or `.`");
        let mut cells = Vec::new();
        for _ in 0..size {
            let row = input.token(&expected)?;
            let letters = row.bytes().map(|letter| letter.to_ascii_uppercase());
            if row.len() != size || !letters.clone().all(|letter| b"RB.".contains(&letter)) {
                return Err(Error::unexpected(&expected, row));
            }
            cells.extend(letters.map(|letter| match letter {
                b'R' => Some(Color::Black),
                b'B' => Some(Color::White),
                _ => None,
            }));
        }
        Ok(Self { size, cells })
    }
}

impl FullBoard {
    /// Reads `size` rows of `b` and `w`, and returns the winner. O(cells · α(cells)).
    ///
    /// # Panics
    /// If `size` exceeds [`MAX_SIZE`](super::MAX_SIZE).
    pub fn read_winner(&mut self, input: &mut Input, size: usize) -> Result<Color> {
        let expected = format!("a row of {size} stones, each `b` or `w`");
        self.start(size);
        for _ in 0..size {
            let row = input.token(&expected)?;
            let mut is_sound = row.len() == size;
            if is_sound {
                self.add_row(row.as_bytes().chunks(STRIP).map_while(|letters| {
                    let black = black_stones(letters);
                    is_sound = black.is_some();
                    black
                }));
            }
            if !is_sound {
                return Err(Error::unexpected(&expected, row));
            }
        }
        Ok(self.finish())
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
