//! Standard Hex notation: column letters, then the row number.

use super::{BadMove, Cell, Move};
use std::str::FromStr;

impl FromStr for Move {
    type Err = BadMove;

    fn from_str(text: &str) -> Result<Self, BadMove> {
        let is = |word| text.eq_ignore_ascii_case(word);
        if is("swap-sides") {
            Ok(Move::SwapSides)
        } else if is("swap-pieces") {
            Ok(Move::SwapPieces)
        } else if is("swap") {
            Err(BadMove::BareSwap)
        } else {
            parse_cell(text.as_bytes()).map(Move::Place)
        }
    }
}

pub fn parse_cell(text: &[u8]) -> Result<Cell, BadMove> {
    let (letters, digits) =
        text.split_at(text.iter().take_while(|b| b.is_ascii_alphabetic()).count());
    if letters.is_empty() || digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(BadMove::Malformed);
    }
    // Letters count a = 1 to z = 26, with no zero.
    let column = index(
        26,
        letters.iter().map(|b| b.to_ascii_lowercase() - b'a' + 1),
    )?;
    let row = index(10, digits.iter().map(|b| b - b'0'))?;
    Ok(Cell { row, column })
}

/// A number that counts from 1, as an index that counts from 0.
fn index(base: usize, mut digits: impl Iterator<Item = u8>) -> Result<usize, BadMove> {
    digits
        .try_fold(0usize, |value, digit| {
            value.checked_mul(base)?.checked_add(digit.into())
        })
        .and_then(|number| number.checked_sub(1))
        .ok_or(BadMove::OffBoard)
}
