//! Bad input gives the earlier answers, one line on stderr, and status 2.

mod common;

use common::{run, sample, solutions};

#[track_caller]
fn rejects(solution: &str, input: impl AsRef<[u8]>, answers: &str, line: u64, phrases: &[&str]) {
    let run = run(solution, input);
    let message = run.stderr;
    assert_eq!(
        (run.status, run.stdout.as_str()),
        (Some(2), answers),
        "{message}"
    );
    assert_eq!(message.lines().count(), 1, "{message}");
    assert!(
        message.starts_with(&format!("line {line}: expected ")),
        "{message}"
    );
    assert!(
        phrases.iter().all(|phrase| message.contains(phrase)),
        "{message}"
    );
}

const END: &str = "found the end of the input";

#[test]
fn cut_short() {
    rejects(
        "count_the_faces",
        "1 0\n3 2\nA B\nB",
        "1\n",
        4,
        &["a name", END],
    );
    rejects("count_the_faces", "1 0\n3", "1\n", 2, &["`edges`", END]);
    rejects(
        "hex_winner",
        "1 0\n2 2\na1",
        "No winner\n",
        3,
        &["a move", END],
    );
    rejects(
        "hex_full_board",
        "1\nb\n2\nbw\n",
        "1 B\n",
        5,
        &["a row of 2", END],
    );
    rejects(
        "hex_position",
        "2\n1\nR",
        "Case #1: Red wins\n",
        3,
        &["`size`", END],
    );
    rejects("hex_position", "", "", 1, &["a value (u64)", END]);
}

#[test]
fn not_a_number_is_reported_on_its_own_line() {
    rejects(
        "count_the_faces",
        "1 0\nx\n\n3\n",
        "1\n",
        2,
        &["nodes", "`x`"],
    );
    rejects(
        "count_the_faces",
        "1\r\n\r\n2.5\r\n",
        "",
        3,
        &["edges", "`2.5`"],
    );
    rejects("hex_winner", "\r\r3 -1\r", "", 3, &["moves", "`-1`"]);
}

#[test]
fn out_of_range() {
    rejects("hex_winner", "0 0", "", 1, &["1 to 4096", "`0`"]);
    rejects("hex_winner", "4097 0", "", 1, &["1 to 4096", "`4097`"]);
    rejects("hex_full_board", "4097", "", 1, &["4096", "`4097`"]);
    rejects("hex_position", "1\n99999999999", "", 2, &["1 to 4096"]);
    rejects("count_the_faces", "1 18446744073709551616", "", 1, &["u64"]);
}

#[test]
fn a_huge_count_allocates_nothing() {
    let huge = u64::MAX;
    rejects(
        "count_the_faces",
        format!("{huge} {huge}\nA B"),
        "",
        2,
        &[END],
    );
    rejects("hex_winner", format!("4096 {huge}\na1"), "", 2, &[END]);
    rejects("hex_position", format!("{huge}\n4096"), "", 2, &[END]);
}

#[test]
fn a_wrong_row() {
    for row in ["b", "bwb", "bx", "é"] {
        rejects(
            "hex_full_board",
            format!("2\nbw\n{row}\n0"),
            "",
            3,
            &["row of 2", row],
        );
    }
    for row in ["R", "RB.", "RW", "é"] {
        rejects(
            "hex_position",
            format!("1\n2\n{row}\n.."),
            "",
            3,
            &["row of 2", row],
        );
    }
    let long = format!("200\n{}x{}", "b".repeat(100), "w".repeat(99));
    rejects("hex_full_board", long, "", 2, &["...` (200 bytes)"]);
}

#[test]
fn more_cases_than_announced() {
    let answers = "Case #1: Red wins\n";
    rejects(
        "hex_position",
        "1\n1\nR\n1\nB\n",
        answers,
        4,
        &["expected the end"],
    );
}

#[test]
fn a_title_line() {
    for solution in solutions() {
        let input = format!("Sample Input\n{}", sample(&solution).input);
        rejects(&solution, input, "", 1, &["`Sample`"]);
    }
}

#[test]
fn utf_16_is_named() {
    for solution in solutions() {
        for mark in ["\u{feff}", ""] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let text = format!("{mark}{}", sample(&solution).input);
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                rejects(&solution, bytes, "", 1, &["UTF-16"]);
            }
        }
    }
}

#[test]
fn bytes_that_are_not_text_do_not_end_a_token() {
    rejects(
        "count_the_faces",
        b"1 0\n1 0\xff\n",
        "1\n",
        2,
        &["not UTF-8"],
    );
    rejects(
        "count_the_faces",
        b"1 0\n1\x010\n",
        "1\n",
        2,
        &["control character"],
    );
}

#[test]
fn long_names_are_never_split() {
    for (edge, found) in [
        ("10 11", "10"),
        ("abc d", "abc"),
        ("AB CD", "AB"),
        ("A BC", "BC"),
        ("é a", "é"),
    ] {
        let input = format!("9 3\nA B\n{edge}\nC D\n");
        rejects("count_the_faces", input, "", 3, &[&format!("`{found}`")]);
    }
}

#[test]
fn illegal_moves() {
    for (moves, phrase) in [
        ("a1 A1 b1", "not occupied"),
        ("b1 swap-pieces a2", "not occupied"),
        ("a1 c1 b1", "on the board"),
        ("a1 a0 b1", "on the board"),
        ("a1 a99999999999999999999999 b1", "on the board"),
        ("swap-sides a1 b1", "only move 2"),
        ("a1 b1 swap-pieces", "only move 2"),
        ("a1 swap b1", "`swap-sides` or `swap-pieces`"),
        ("a1 1a b1", "such as `f6`"),
    ] {
        rejects("hex_winner", format!("2 3\n{moves}\n"), "", 2, &[phrase]);
    }
    rejects("hex_winner", "2 4\na1 b1 a2\nb1", "", 3, &["not occupied"]);
}

#[test]
fn lines_are_counted_across_chunks() {
    let input = format!("2 50001\r\n{}oops\r\n", "A B\r\n".repeat(50_000));
    rejects("count_the_faces", input, "", 50_002, &["`oops`"]);
}

#[test]
fn bad_queries() {
    rejects(
        "unionfind",
        "2 2\n1 0 0\n1 0 2\n",
        "1\n",
        3,
        &["`v` (usize from 0 to below 2)"],
    );
    rejects("unionfind", "2 1\n2 0 0\n", "", 2, &["`kind`"]);
    rejects("unionfind", "10000001 1\n", "", 1, &["1 to 10000000"]);
    rejects(
        "unionfind_with_potential",
        "2 1\n0 0 1 998244353\n",
        "",
        2,
        &["`difference`"],
    );
    rejects(
        "persistent_unionfind",
        "2 2\n1 -1 0 0\n0 1 0 1\n",
        "1\n",
        3,
        &["`version` (i64 from -1 to 0)"],
    );
    rejects(
        "persistent_unionfind",
        "2 2\n1 -1 0 0\n0 0 0 1\n",
        "1\n",
        3,
        &["type 0"],
    );
    rejects(
        "persistent_unionfind",
        "2 2\n1 -1 0 1\n0 -1",
        "0\n",
        3,
        &[END],
    );
}
