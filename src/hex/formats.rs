//! Boards and moves as the judges write them.

use super::full_board::STRIP;
use super::notation::{parse_cell, parse_move};
use super::{Cell, Color, FullBoard, Game, Position};
use crate::input::{Input, Result};
use crate::word::{self, EACH_BYTE};

impl Game {
    /// Reads and plays `count` moves.
    pub fn play_all(&mut self, input: &mut Input, count: u64) -> Result<()> {
        const BATCH: usize = 32;
        const LEAST_BEYOND_THE_CACHE: usize = 512;
        for played in 0..count {
            // A move waits for memory. Fetching for several at once lets the waits overlap.
            if self.size >= LEAST_BEYOND_THE_CACHE && (played + 1) % BATCH as u64 == 0 {
                let mut cells = [Cell { row: 0, column: 0 }; BATCH];
                let upcoming = input.upcoming();
                let tokens = upcoming[..upcoming.len().min(12 * BATCH)].split(|&byte| byte <= b' ');
                let parsed = tokens.filter_map(|token| parse_cell(token).ok());
                cells
                    .iter_mut()
                    .zip(parsed)
                    .for_each(|(cell, next)| *cell = next);
                self.stones.fetch(&cells);
            }
            self.play_next(input)?;
        }
        Ok(())
    }

    /// Reads a move in standard notation, and plays it.
    #[inline]
    pub fn play_next(&mut self, input: &mut Input) -> Result<()> {
        let played = parse_move(input.token_bytes()).and_then(|next| self.play(next));
        played.map_err(|bad| input.refuse_token(bad.expected()))
    }
}

impl Position {
    /// Reads `size` rows of `R`, `B` and `.`. Red plays [`Color::Black`]'s part, top to bottom,
    /// and Blue plays [`Color::White`]'s.
    pub fn read(input: &mut Input, size: usize) -> Result<Self> {
        let expected = format!("a row of {size} cells, each `R`, `B` or `.`");
        let mut cells = Vec::new();
        for _ in 0..size {
            let row = input.token_bytes();
            let letters = row.iter().map(|letter| letter.to_ascii_uppercase());
            if row.len() != size || !letters.clone().all(|letter| b"RB.".contains(&letter)) {
                return Err(input.refuse_token(&expected));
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
            let row = input.token_bytes();
            let mut is_sound = row.len() == size;
            if is_sound {
                self.add_row(row.chunks(STRIP).map_while(|letters| {
                    let black = black_stones(letters);
                    is_sound = black.is_some();
                    black
                }));
            }
            if !is_sound {
                return Err(input.refuse_token(&expected));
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
        add(8 * index, word::at(word, 0)?);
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
