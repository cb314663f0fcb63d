//! `hex_winner`'s flags, and games in SGF.

mod common;

use common::{command, feed, Run};
use itertools::Itertools;
use ojkit::hex::{sgf, Cell, Game, Move};
use std::io::{BufRead, BufReader, Write};

fn hex_winner(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = command("hex_winner");
    command.current_dir(env!("CARGO_TARGET_TMPDIR"));
    feed(command.args(arguments.split_whitespace()), input.as_ref())
}

#[track_caller]
fn judges(record: impl AsRef<[u8]>, answers: &str) {
    let run = hex_winner("--sgf", record);
    assert_eq!(
        (run.stdout.trim_end(), run.status),
        (answers, Some(0)),
        "{}",
        run.stderr
    );
}

#[track_caller]
fn refuses(arguments: &str, input: impl AsRef<[u8]>, phrase: &str) -> String {
    let run = hex_winner(arguments, input);
    assert_eq!(
        (run.status, run.stderr.lines().count()),
        (Some(2), 1),
        "{}",
        run.stderr
    );
    assert!(run.stderr.contains(phrase), "{}", run.stderr);
    run.stdout
}

#[test]
fn only_the_main_line_counts() {
    judges(
        "(;SZ[2];B[a1](;W[b1](;B[a2])(;B[b2];W[a2]))(;W[a2];B[b2];W[b1]))",
        "Black wins at move 3",
    );
    judges("(;SZ[2];B[a1](;W[b1])(;W[b2];B[a2]))", "No winner");
}

#[test]
fn values_comments_and_other_text() {
    judges(
        r"(;C[(;B[a2\] ); \\]SZ[2] ; B [A1] ;B[a2]C[)])",
        "Black wins at move 2",
    );
    judges(
        b"\xef\xbb\xbfGame 1 (final):\r\n(;PB[Jos\xe9]SZ[1];W[a1])\r\n) and (\r\n;B[k11])\x1a",
        "White wins at move 1\nNo winner",
    );
    judges(
        "(;GaMe[11]SiZe[2:2];Black[a\\\r\n1];b[a2])",
        "Black wins at move 2",
    );
}

#[test]
fn set_up_stones_and_resignations_are_no_moves() {
    judges("(;AB[a1][a2]AE[b1]SZ[2])", "Black wins at move 0");
    judges(
        "(;SZ[3]AW[a2:b2];B[a1];W[c2];B[resign])",
        "White wins at move 2",
    );
    judges("(;SZ[2];B[a1];W[Forfeit];B[a2])", "Black wins at move 2");
}

#[test]
fn the_next_colour_tells_the_kind_of_swap() {
    for word in ["swap-pieces", "swap-sides", "SWAP"] {
        judges(
            format!("(;SZ[2];B[b1];W[{word}];W[a1];B[a2])"),
            "Black wins at move 4",
        );
        judges(
            format!("(;SZ[2];B[b1];W[{word}];B[a1];W[b1])"),
            "White wins at move 4",
        );
    }
    let shown = hex_winner("--sgf --show", "(;SZ[2];B[b1];W[swap-pieces])");
    assert_eq!(shown.stdout, "No winner\n  a b\n1 . .\n 2 w .\n");
}

#[test]
fn little_golems_dialect() {
    let record = |moves| format!("(;EV[hex.ch.1]SZ[2]SO[http://www.littlegolem.com];{moves})");
    judges(
        record("W[ba];B[aa];W[ab];B[resign]"),
        "Black wins at move 3",
    );
    judges(record("W[ba];B[swap];W[aa];B[bb]"), "White wins at move 4");
    refuses(
        "--sgf",
        record("W[aa]").replace("hex.", "go19."),
        "an event of Hex",
    );
}

#[test]
fn little_golem_does_not_escape_names() {
    for names in [
        "PB[some;]]PW[other]",
        "PW[[a] b]PB[:]]",
        "PB[a]b] \n PW[]]]",
    ] {
        judges(format!("(;{names};B[a1]SZ[1])"), "Black wins at move 1");
    }
}

/// Half of a character is `\` or `]` in each.
#[rustfmt::skip]
const DOUBLE_BYTES: [(&str, &[u8]); 5] = [
    ("Shift_JIS", b"\x89\xc2\x94\\"), ("sjis", b"\x83];W[a2\x83\\\\]"), ("Big5", b"\xb3\\"),
    ("GBK", b"\x81]\x81\\"), ("gb2312", b"\x81\\"),
];

fn record_with(start: &str, text: &[u8], end_of_root: &str) -> Vec<u8> {
    let (start, middle) = (
        format!("(;{start}GC["),
        format!("]{end_of_root}SZ[2];B[a1];W[b1]C["),
    );
    [start.as_bytes(), text, middle.as_bytes(), text, b"];B[a2])"].concat()
}

#[test]
#[cfg(feature = "charsets")]
fn text_is_read_in_the_encoding_that_is_named() {
    for (name, text) in DOUBLE_BYTES {
        let named = format!("CA[{name}]");
        judges(record_with(&named, text, ""), "Black wins at move 3");
        judges(record_with("", text, &named), "Black wins at move 3");
    }
    judges(
        record_with("CA[latin1]", b"\xe9\\]\xe9", ""),
        "Black wins at move 3",
    );
}

#[test]
fn text_that_reads_two_ways_is_refused() {
    for named in ["", "CA[unheard-of]"] {
        refuses(
            "--sgf",
            record_with(named, DOUBLE_BYTES[0].1, ""),
            "Shift-JIS",
        );
    }
    judges(
        record_with("", "é\\]".as_bytes(), ""),
        "Black wins at move 3",
    );
    judges(record_with("", b"caf\xe9", ""), "Black wins at move 3");
}

#[test]
fn what_cannot_be_judged_is_refused_with_its_line() {
    for (game, phrase) in [
        ("(;GM[1])", "`GM[11]`"),
        ("(;SZ[3:4])", "square"),
        ("(;SZ[4097])", "4096"),
        ("(;B[a1];SZ[3])", "new size"),
        ("(;B[a1];AE[a1])", "`AE`"),
        ("(;B[a1];AW[a1])", "occupied"),
        ("(;B[a1];W[A1])", "occupied"),
        ("(;B[l1])", "on the board"),
        ("(;B[ff])", "such as `f6`"),
        ("(;B[swap])", "move 2"),
        ("(;C[open\n\n", "`]`"),
        ("(;B[a1]", "the end of the input"),
        ("(;B;W[a1])", "`[`"),
    ] {
        let input = format!("(;SZ[1];B[a1])\r\n\r{game}");
        assert_eq!(refuses("--sgf", &input, phrase), "Black wins at move 1\n");
        refuses("--sgf", &input, "line 3: ");
    }
    refuses("--sgf", "2 1 a1", "a game");
    let utf_16 = "\u{feff}(;)".encode_utf16().flat_map(u16::to_le_bytes);
    refuses("--sgf", utf_16.collect_vec(), "UTF-16");
}

#[test]
fn files_are_read_in_turn_and_named_in_errors() {
    for (name, record) in [("won.sgf", "(;SZ[1];B[a1])"), ("bad.sgf", "\n(;GM[1])")] {
        std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), record).unwrap();
    }
    let answers = refuses("won.sgf --sgf - bad.sgf", "(;)", "bad.sgf: line 2: ");
    assert_eq!(answers, "Black wins at move 1\nNo winner\n");
    refuses("--sgf missing.sgf", "", "missing.sgf: ");
}

#[test]
fn sgf_without_the_flag_names_the_flag() {
    refuses("game.sgf", "", "`--sgf`");
    refuses("", b"Round 1\n( ;PB[Jos\xe9])", "`--sgf`");
    refuses("--size 11", "(;B[a1])", "`--sgf`");
}

#[test]
fn help_and_wrong_flags() {
    let help = hex_winner("--help", "");
    assert_eq!(help.status, Some(0));
    assert!(["--sgf", "--size", "--show"]
        .iter()
        .all(|flag| help.stdout.contains(flag)));
    for arguments in [
        "--size",
        "--size 0",
        "--size=4097",
        "--size x",
        "--size 3 --sgf",
    ] {
        refuses(arguments, "", "`--size`");
    }
}

#[test]
fn bare_moves_give_the_win_as_it_arrives() {
    let mut child = command("hex_winner").arg("--size=2").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"a1 b1\na2\n").unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.next().unwrap().unwrap(), "Black wins at move 3");
    drop(stdin);
    assert!(answers.next().is_none() && child.wait().unwrap().success());

    assert_eq!(
        hex_winner("--size 1 --show", "").stdout,
        "No winner\n  a\n1 .\n"
    );
    refuses("--size 2", "a1 b1 a2\na1", "line 2: ");
}

#[test]
fn deep_nesting_needs_no_stack() {
    let record = format!(
        "(;SZ[1]{};B[a1]{})",
        "(;".repeat(300_000),
        ")".repeat(300_000)
    );
    judges(record, "Black wins at move 1");
}

/// A record with comments and side branches, and the same game played directly.
fn random_record(random: &mut fastrand::Rng) -> (String, Game) {
    let size = random.usize(1..=10);
    let mut cells = (0..size).cartesian_product(0..size).collect_vec();
    random.shuffle(&mut cells);
    let (mut record, mut ending, mut game) =
        (format!("(;SZ[{size}]"), String::from(")"), Game::new(size));
    for (&(row, column), color) in cells.iter().zip(["B", "W"].iter().cycle()) {
        if random.u8(..5) == 0 {
            record += "\n(";
            ending.insert_str(0, ")(;B[a1]C[)])");
        }
        record += &format!(";{color}[{}{}]", char::from(b'a' + column as u8), row + 1);
        record += random.choice(["", "", r"C[\](;]", " "]).unwrap();
        game.play(Move::Place(Cell { row, column })).unwrap();
    }
    (record + &ending, game)
}

#[test]
fn any_bytes_give_answers_or_one_clear_error() {
    let pieces = "( ) ; [ ] \\ : \0 \n \u{ff} B W AB AE AW[a1:c3] SZ[3] SZ[0] GM[11] B[swap] \
        W[swap-sides] B[a1] W[aa] B[] SO[littlegolem.com] EV[go.1]";
    let pieces = pieces.split(' ').collect_vec();
    let (mut answers, mut errors) = (0, 0);
    for seed in 0..3000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (record, game) = random_record(&mut random);
        let read = sgf::games(record.as_bytes())
            .exactly_one()
            .ok()
            .unwrap()
            .unwrap();
        assert_eq!(read.winner(), game.winner(), "{record}");

        let mut bytes = record.into_bytes();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..=bytes.len()) >> random.u8(..4);
            let replaced = at..bytes.len().min(at + random.usize(..3));
            match random.u8(..4) {
                0 => drop(bytes.splice(replaced, [random.u8(..)])),
                _ => drop(bytes.splice(replaced, random.choice(&pieces).unwrap().bytes())),
            }
        }
        let noise = (0..60).map(|_| random.u8(..)).collect_vec();
        for bytes in [bytes, noise] {
            let results = sgf::games(&bytes[..]).collect_vec();
            let (last, earlier) = results.split_last().unwrap();
            assert!(earlier.iter().all(Result::is_ok));
            match last {
                Ok(_) => answers += 1,
                Err(error) => {
                    let message = error.to_string();
                    assert!(
                        message.starts_with("line ") && !message.contains(char::is_control),
                        "{message}"
                    );
                    errors += 1;
                }
            }
        }
    }
    assert!(answers > 200 && errors > 200, "{answers} {errors}");
}
