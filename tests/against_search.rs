//! Every solution against a plain graph search, on seeded random input.

mod common;

use common::{adjacent, answer, command, feed, reachable};
use fastrand::Rng;
use itertools::Itertools;
use ojkit::hex::{Color, FullBoard, Position, Status};

/// The two diagonal neighbours are (row + 1, column + this) and its opposite.
#[derive(Clone, Copy)]
enum Diagonal {
    Main = 1,
    Anti = -1,
}

#[derive(Clone)]
struct Board {
    size: usize,
    cells: Vec<u8>,
}

impl Board {
    fn random(size: usize, mut cell: impl FnMut() -> u8) -> Self {
        let cells = (0..size * size).map(|_| cell()).collect();
        Self { size, cells }
    }

    fn text(&self) -> String {
        let mut rows = self.cells.chunks(self.size).map(String::from_utf8_lossy);
        format!("{}\n{}\n", self.size, rows.join("\n"))
    }

    fn connects(&self, stone: u8, top_to_bottom: bool, diagonal: Diagonal) -> bool {
        let (n, d) = (self.size, diagonal as isize);
        let progress = |cell: usize| if top_to_bottom { cell / n } else { cell % n };
        let starts = (0..n * n).filter(|&cell| progress(cell) == 0 && self.cells[cell] == stone);
        let seen = reachable(n * n, starts, |cell| {
            [(0, 1), (0, -1), (1, 0), (-1, 0), (1, d), (-1, -d)]
                .map(|(down, right)| {
                    (
                        (cell / n).wrapping_add_signed(down),
                        (cell % n).wrapping_add_signed(right),
                    )
                })
                .into_iter()
                .filter(|&(row, column)| {
                    row < n && column < n && self.cells[row * n + column] == stone
                })
                .map(|(row, column)| row * n + column)
                .collect()
        });
        (0..n * n).any(|cell| seen[cell] && progress(cell) == n - 1)
    }
}

#[test]
fn faces_follow_eulers_formula() {
    let mut random = Rng::with_seed(1);
    let (mut input, mut expected) = (String::new(), String::new());
    for _ in 0..500 {
        let mut names = ('a'..='z').chain('A'..='Z').collect_vec();
        random.shuffle(&mut names);
        let nodes = random.usize(1..=52);
        let edges = (0..random.usize(..=3 * nodes))
            .map(|_| (random.usize(..nodes), random.usize(..nodes)))
            .collect_vec();
        let is_first_of_component = |&node: &usize| {
            !reachable(nodes, [node], |node| adjacent(&edges, node))[..node].contains(&true)
        };
        let components = (0..nodes).filter(is_first_of_component).count();
        input += &format!("{nodes} {}\n", edges.len());
        input.extend(
            edges
                .iter()
                .flat_map(|&(a, b)| [names[a], ' ', names[b], '\n']),
        );
        expected += &format!("{}\n", edges.len() + components + 1 - nodes);
    }
    assert_eq!(answer("count_the_faces", input), expected);
}

#[test]
fn full_boards_of_many_widths() {
    let mut random = Rng::with_seed(2);
    let sizes = (1..=12)
        .cycle()
        .take(600)
        .chain((50..=70).chain(110..=115).cycle().take(150));
    let (mut input, mut expected) = (String::new(), String::new());
    for (game, size) in (1..).zip(sizes) {
        let board = Board::random(size, || b"bw"[random.usize(..2)]);
        let black = board.connects(b'b', true, Diagonal::Main);
        assert_ne!(black, board.connects(b'w', false, Diagonal::Main));
        let winner = FullBoard::default().winner(size, |cell| {
            match board.cells[cell.row * size + cell.column] {
                b'b' => Color::Black,
                _ => Color::White,
            }
        });
        assert_eq!(winner == Color::Black, black);
        input += &board.text();
        expected += &format!("{game} {}\n", if black { 'B' } else { 'W' });
    }
    assert_eq!(answer("hex_full_board", input), expected);
}

fn judge_position(board: &Board) -> &'static str {
    let count = |stone| board.cells.iter().filter(|&&cell| cell == stone).count();
    if count(b'R').abs_diff(count(b'B')) > 1 {
        return "Impossible";
    }
    for (stone, other, verdict) in [(b'R', b'B', "Red wins"), (b'B', b'R', "Blue wins")] {
        let connects = |board: &Board| board.connects(stone, stone == b'R', Diagonal::Anti);
        let breaks = |cell: usize| {
            let mut earlier = board.clone();
            earlier.cells[cell] = b'.';
            !connects(&earlier)
        };
        if connects(board) {
            let possible = count(stone) >= count(other) && (0..board.cells.len()).any(breaks);
            return if possible { verdict } else { "Impossible" };
        }
    }
    "Nobody wins"
}

#[test]
fn positions_match_a_search_per_stone() {
    let mut random = Rng::with_seed(3);
    let (mut input, mut expected) = (String::from("3000\n"), String::new());
    for case in 1..=3000 {
        let size = random.usize(1..=7);
        let mut stones = (random.usize(..2)
            ..size * size - random.usize(..=size) + random.usize(..2))
            .map(|turn| b"RB"[turn % 2]);
        let mut board = Board::random(size, || stones.next().unwrap_or(b'.'));
        random.shuffle(&mut board.cells);
        let position = Position::from_fn(size, |cell| {
            match board.cells[cell.row * size + cell.column] {
                b'R' => Some(Color::Black),
                b'B' => Some(Color::White),
                _ => None,
            }
        });
        assert_eq!(
            position.status() == Status::Won(Color::Black),
            judge_position(&board) == "Red wins"
        );
        input += &board.text();
        expected += &format!("Case #{case}: {}\n", judge_position(&board));
    }
    for verdict in ["Impossible", "Red", "Blue", "Nobody"] {
        assert!(
            expected.matches(verdict).count() > 100,
            "too few cases of {verdict}"
        );
    }
    assert_eq!(answer("hex_position", input), expected);
}

#[test]
fn games_match_a_search_after_every_move() {
    let mut random = Rng::with_seed(4);
    let (mut input, mut expected) = (String::new(), String::new());
    for game in 0..600 {
        // Some boards span several tiles of stones.
        let size = random.usize(if game % 10 == 0 { 8..=18 } else { 2..=7 });
        let mut board = Board::random(size, || b'.');
        let (mut moves, mut winner, mut turn) = (vec![], None, 0);
        for number in 1..=random.usize(..=size * size) {
            if number == 2 && random.bool() {
                if random.bool() {
                    moves.push("swap-sides".into());
                } else {
                    let first = board.cells.iter().position(|&cell| cell == b'b').unwrap();
                    board.cells[first] = b'.';
                    board.cells[first % size * size + first / size] = b'w';
                    moves.push("swap-pieces".into());
                    turn = 0;
                }
                continue;
            }
            let empty = board
                .cells
                .iter()
                .positions(|&cell| cell == b'.')
                .collect_vec();
            let cell = random.choice(empty).unwrap();
            board.cells[cell] = b"bw"[turn];
            moves.push(format!(
                "{}{}",
                char::from(b'a' + (cell % size) as u8),
                cell / size + 1
            ));
            if board.connects(b"bw"[turn], turn == 0, Diagonal::Anti) {
                winner.get_or_insert(format!(
                    "{} wins at move {number}\n",
                    ["Black", "White"][turn]
                ));
            }
            turn = 1 - turn;
        }
        input += &format!("{size} {}\n{}\n", moves.len(), moves.join(" "));
        expected += winner.as_deref().unwrap_or("No winner\n");
    }
    assert_eq!(answer("hex_winner", input), expected);
}

#[test]
fn show_marks_only_the_winning_chain() {
    // c1 touches Black's side but not the chain; b3 comes after the win.
    let shown = feed(
        command("hex_winner").arg("--show"),
        b"3 9 a1 b1 c1 b2 a2 c3 a3 c2 b3",
    );
    let board = "  a b c\n1 B w b\n 2 B w w\n  3 B b w\n";
    assert_eq!(shown.stdout, format!("Black wins at move 7\n{board}"));
    assert_eq!(
        feed(command("hex_winner").arg("--shew"), b"").status,
        Some(2)
    );
}

#[test]
fn versions_and_plain_queries_match_a_search() {
    let mut random = Rng::with_seed(5);
    let (vertices, queries) = (25, 600);
    let (mut plain, mut persistent) = (
        format!("{vertices} {queries}\n"),
        format!("{vertices} {queries}\n"),
    );
    let (mut plain_answers, mut persistent_answers) = (String::new(), String::new());
    let (mut all_edges, mut versions) = (vec![], vec![(-1, vec![])]);
    for query in 0..queries {
        let (u, v, joins) = (
            random.usize(..vertices),
            random.usize(..vertices),
            random.u8(..6) == 0,
        );
        let (version, edges) =
            versions[random.usize(versions.len().saturating_sub(4)..versions.len())].clone();
        plain += &format!("{} {u} {v}\n", u8::from(!joins));
        persistent += &format!("{} {version} {u} {v}\n", u8::from(!joins));
        if joins {
            all_edges.push((u, v));
            versions.push((query, [edges, vec![(u, v)]].concat()));
            continue;
        }
        let connected = |edges| {
            ["0\n", "1\n"][usize::from(reachable(vertices, [u], |node| adjacent(edges, node))[v])]
        };
        plain_answers += connected(&all_edges);
        persistent_answers += connected(&edges);
    }
    assert_eq!(answer("unionfind", plain), plain_answers);
    assert_eq!(
        answer("persistent_unionfind", persistent),
        persistent_answers
    );
}

#[test]
fn potentials_match_a_search() {
    const MODULUS: i64 = 998_244_353;
    let mut random = Rng::with_seed(6);
    let (mut input, mut expected) = (String::from("30 400\n"), String::new());
    let mut claims: Vec<(usize, usize, i64)> = vec![];
    for _ in 0..400 {
        let (u, v) = (random.usize(..30), random.usize(..30));
        let (mut above_v, mut pending) = ([None; 30], vec![(v, 0)]);
        while let Some((node, value)) = pending.pop() {
            if above_v[node].is_none() {
                above_v[node] = Some(i64::rem_euclid(value, MODULUS));
                pending.extend(
                    claims
                        .iter()
                        .filter(|claim| claim.1 == node)
                        .map(|&(to, _, x)| (to, value + x)),
                );
            }
        }
        if random.u8(..4) > 0 {
            input += &format!("1 {u} {v}\n");
            expected += &format!("{}\n", above_v[u].unwrap_or(-1));
            continue;
        }
        let x = above_v[u]
            .filter(|_| random.bool())
            .unwrap_or(random.i64(0..MODULUS));
        let fits = above_v[u].unwrap_or(x) == x;
        claims.extend([(u, v, x), (v, u, -x)].iter().filter(|_| fits));
        input += &format!("0 {u} {v} {x}\n");
        expected += &format!("{}\n", u8::from(fits));
    }
    assert_eq!(answer("unionfind_with_potential", input), expected);
}

#[test]
fn a_chain_of_200000_versions() {
    let edges = (0..199_999)
        .map(|version| format!("0 {} {version} {}\n", version - 1, version + 1))
        .join("");
    assert_eq!(
        answer(
            "persistent_unionfind",
            format!("200000 200000\n{edges}1 199998 0 199999\n")
        ),
        "1\n"
    );
}
