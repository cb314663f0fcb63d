use ojkit::hex::{Cell, Game, Move, MAX_SIZE};

// No judge sets this problem. A full board of the largest size would be too large to draw.
const MOST_MOVES: usize = 100_000;

fn letters(column: usize) -> String {
    let last = char::from(b'a' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

while !input.is_empty() {
    read!(input, size: usize in 1..=MAX_SIZE, moves: usize in 0..=MOST_MOVES.min(size * size + 1));
    let (mut game, mut taken) = (Game::new(size), std::collections::HashSet::new());
    for played in 0..moves {
        let spell = |number: usize| match number {
            _ if played == 1 && (number % 8 == 0 || moves > size * size) => {
                ["swap-sides", "swap-pieces"][number / 8 % 2].into()
            }
            // The next free cell. The start moves on, so that equal numbers need no long search.
            _ => {
                let cells = (number + played * played..).map(|it| (it / size % size, it % size));
                let (row, column) = { cells }.find(|cell| !taken.contains(cell)).unwrap();
                format!("{}{}", letters(column), row + 1)
            }
        };
        read!(input, next: Spelt(0..size * size + 16, spell));
        let next = next.parse::<Move>();
        require!(input, next.is_ok_and(|it| game.play(it).is_ok()));
        match next {
            Ok(Move::Place(Cell { row, column })) => _ = taken.insert((row, column)),
            Ok(Move::SwapPieces) => taken = taken.into_iter().map(|(row, column)| (column, row)).collect(),
            _ => {}
        }
    }
}
