//! `Input` against the standard library, however the stream is cut.

mod common;

use common::Trickle;
use ojkit::input::{Error, Input};
use proconio::{input, marker::Chars};
use std::io::{self, Read};

#[test]
fn tokens_and_lines_do_not_depend_on_where_reads_end() {
    let pieces = [
        "a",
        "7",
        "é",
        "𝄞",
        "long-enough-token",
        " ",
        "\t",
        "\n",
        "\r",
        "\r\n",
    ];
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let text: String = (0..random.usize(..200))
            .map(|_| random.choice(pieces).unwrap())
            .collect();
        let saved = format!("{}{text}", ["", "\u{feff}"][seed as usize % 2]);
        let mut input = Input::new(Trickle(saved.as_bytes(), random));
        for (line, content) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
            for token in content.split_whitespace() {
                assert_eq!(input.token("a token"), Ok(token));
                assert_eq!(input.locate(Error::unexpected("", "")).line(), Some(line));
            }
        }
        assert!(input.is_empty());
    }
}

#[test]
fn name_pairs_do_not_depend_on_where_reads_end() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut text, mut expected, mut found) = (String::new(), vec![], vec![]);
        for _ in 0..50 {
            let (a, b) = (random.alphabetic(), random.alphabetic());
            let between = random.choice([" ", " ", " ", "", "\t ", "\n"]).unwrap();
            let end = random.choice(["\n", "\n", "\r\n", "  \n"]).unwrap();
            text += &format!("{a}{between}{b}{end}");
            expected.push((a as u8, b as u8));
        }
        text += "end";
        let mut input = Input::new(Trickle(text.as_bytes(), random));
        input.name_pairs(50, |a, b| found.push((a, b))).unwrap();
        assert_eq!(found, expected);
        assert_eq!(input.token("the rest"), Ok("end"));
    }
}

#[test]
fn proconio_types_and_long_tokens_work() {
    let text = format!("2 -1 5 1.5 {} 1 2", "x".repeat(300_000));
    input! {
        from Input::new(text.as_bytes()),
        n: usize, values: [i64; n], real: f64, word: Chars, rest: [u8; 2],
    }
    assert_eq!(
        (values, real, word.len(), rest),
        (vec![-1, 5], 1.5, 300_000, vec![1, 2])
    );
}

#[test]
fn a_read_error_is_not_taken_for_the_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::Other.into())
        }
    }
    let mut input = Input::new(b"1\n2".chain(Broken));
    assert_eq!(input.token("one"), Ok("1"));
    assert!(!input.is_empty());
    let message = input.token("two").unwrap_err().to_string();
    assert_eq!(
        message,
        "line 2: expected two, found input that cannot be read"
    );
}
