//! Draws a game for a person. No judge needs this, so bundles leave it out.

use super::stones::Stones;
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
                .map(|cell| self.symbol(cell, chain.color_at(cell).is_some(), colored))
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
        match (self.stones.color_at(cell), winning, colored) {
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
        let mut chain = Stones::default();
        let Some((win, last)) = self.win else {
            return chain;
        };
        let mut pending = vec![last];
        chain.put(last, win.color, true);
        while let Some(cell) = pending.pop() {
            for (neighbor, _) in self.stones.friends_of(cell, win.color, self.size) {
                if chain.put(neighbor, win.color, true).is_some() {
                    pending.push(neighbor);
                }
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
