//! Draws a game for a person. No judge needs this, so bundles leave it out.

use super::game::LATE;
use super::stones::{Stone, Stones};
use super::{Cell, Color, Game};
use itertools::Itertools;

impl Game {
    /// The board as a rhombus, a line at a time: `b`, `w` and `.`, with the winning chain in
    /// capitals and, if `colored`, in a terminal colour.
    pub fn draw(&self, colored: bool) -> impl Iterator<Item = String> + '_ {
        let chain = self.winning_chain();
        let margin = self.size.to_string().len();
        // An even pitch lets each row shift by half a cell.
        let pitch = (column_name(self.size.saturating_sub(1)).len() + 1).next_multiple_of(2);
        let heading = (0..self.size)
            .map(|column| format!("{:pitch$}", column_name(column)))
            .join("");
        let heading = format!("{:margin$} {}", "", heading.trim_end());
        let rows = (0..self.size).map(move |row| {
            let cells = (0..self.size)
                .map(|column| Cell { row, column })
                .map(|cell| self.symbol(cell, chain.at(cell) != Stone::NONE, colored))
                .join(&" ".repeat(pitch - 1));
            format!(
                "{:>width$} {cells}",
                row + 1,
                width = margin + row * pitch / 2
            )
        });
        std::iter::once(heading).chain(rows)
    }

    fn symbol(&self, cell: Cell, winning: bool, colored: bool) -> &'static str {
        match (self.stones.at(cell).color(), winning, colored) {
            (None, ..) => ".",
            (Some(Color::Black), false, _) => "b",
            (Some(Color::White), false, _) => "w",
            (Some(Color::Black), true, false) => "B",
            (Some(Color::White), true, false) => "W",
            (Some(Color::Black), true, true) => "\x1b[1;32mB\x1b[0m",
            (Some(Color::White), true, true) => "\x1b[1;32mW\x1b[0m",
        }
    }

    /// The group of the winning stone. `chains` will not do: through the sides, it also joins
    /// groups that took no part in the win.
    fn winning_chain(&self) -> Stones {
        let mut chain = Stones::new(self.size);
        let Some((win, last)) = self.win else {
            return chain;
        };
        let mut pending = vec![last];
        while let Some(cell) = pending.pop() {
            let stone = self.stones.at(cell);
            if stone.is(win.color) && stone.element() != LATE && chain.at(cell) == Stone::NONE {
                chain.put(cell, stone);
                pending.extend(cell.neighbors(self.size));
            }
        }
        chain
    }
}

fn column_name(column: usize) -> String {
    let mut name = if column < 26 {
        String::new()
    } else {
        column_name(column / 26 - 1)
    };
    name.push(char::from(b'a' + (column % 26) as u8));
    name
}
