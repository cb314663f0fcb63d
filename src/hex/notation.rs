//! Standard Hex notation: column letters, then the row number.

use super::{BadMove, Cell, Move};
use std::str::FromStr;

impl FromStr for Move {
    type Err = BadMove;

    fn from_str(text: &str) -> Result<Self, BadMove> {
        parse_move(text.as_bytes())
    }
}

#[inline]
pub fn parse_move(text: &[u8]) -> Result<Move, BadMove> {
    let is = |word: &str| text.eq_ignore_ascii_case(word.as_bytes());
    match parse_cell(text) {
        Ok(cell) => Ok(Move::Place(cell)),
        _ if is("swap-sides") => Ok(Move::SwapSides),
        _ if is("swap-pieces") => Ok(Move::SwapPieces),
        _ if is("swap") => Err(BadMove::BareSwap),
        Err(bad) => Err(bad),
    }
}

#[inline]
pub fn parse_cell(mut text: &[u8]) -> Result<Cell, BadMove> {
    // Both count from 1, the letters with a = 1 to z = 26. No board reaches where they saturate.
    let (mut column, mut row) = (0usize, 0usize);
    while let [letter @ (b'a'..=b'z' | b'A'..=b'Z'), rest @ ..] = text {
        column = column
            .saturating_mul(26)
            .saturating_add(usize::from(letter % 32));
        text = rest;
    }
    if column == 0 || text.is_empty() {
        return Err(BadMove::Malformed);
    }
    for digit in text {
        if !digit.is_ascii_digit() {
            return Err(BadMove::Malformed);
        }
        row = row
            .saturating_mul(10)
            .saturating_add(usize::from(digit - b'0'));
    }
    if row == 0 || row.max(column) == usize::MAX {
        return Err(BadMove::OffBoard);
    }
    Ok(Cell {
        row: row - 1,
        column: column - 1,
    })
}
