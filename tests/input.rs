//! `Input` against the standard library, however the stream is cut.

mod common;

use common::Trickle;
use ojkit::input::{list, number, Error, Input};
use proconio::{input, marker::Chars, read_value};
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
fn numbers_parse_as_in_the_standard_library() {
    let mut random = fastrand::Rng::with_seed(1);
    let edges = [i64::MIN as i128, i64::MAX as i128, u64::MAX as i128];
    let mut tokens: Vec<String> = edges
        .iter()
        .flat_map(|e| [e - 1, *e, e + 1])
        .map(|n| n.to_string())
        .collect();
    for _ in 0..20_000 {
        let mut token = String::from(random.choice(["", "", "-", "+"]).unwrap());
        for _ in 0..random.usize(1..26) {
            token.push(match random.u8(..40) {
                0 => random.char('!'..='~'),
                _ => random.digit(10),
            });
        }
        tokens.push(token);
    }
    let text = tokens
        .iter()
        .map(|token| format!("{token} {token}\n"))
        .collect::<Vec<_>>()
        .concat();
    let mut input = Input::new(text.as_bytes());
    for token in tokens {
        let signed = read_value!(from &mut input, with number("n", i64::MIN..=i64::MAX));
        let unsigned = read_value!(from &mut input, with number("n", 0..=u64::MAX));
        let wide = token.parse::<i128>().ok();
        assert_eq!(signed.ok(), wide.and_then(|n| n.try_into().ok()), "{token}");
        assert_eq!(
            unsigned.ok(),
            wide.and_then(|n| n.try_into().ok()),
            "{token}"
        );
    }
}

#[test]
fn bulk_numbers_agree_with_a_list() {
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = String::new();
        for _ in 0..300 {
            text += &match random.u16(..400) {
                0 => random
                    .choice(["-", "1-2", "12x", "x123456789", "1é", "--1", "1:", "/1"])
                    .unwrap()
                    .into(),
                1..=9 => random
                    .choice(["+5", "-0", "007", "0000000000000000001"])
                    .unwrap()
                    .into(),
                _ => (random.i64(..) >> random.u8(..64)).to_string(),
            };
            text += random.choice([" ", " ", "\n", "\r\n", " \t "]).unwrap();
        }
        let (len, reader) = (
            random.usize(..320),
            number("n", i64::MIN / 100 * 99..=i64::MAX),
        );
        let (mut fast, mut plain) = (Input::new(text.as_bytes()), Input::new(text.as_bytes()));
        if seed % 4 == 0 {
            fast = Input::new(Trickle(text.as_bytes(), random));
        }
        let found = fast
            .numbers(len, reader)
            .map_err(|error| fast.locate(error));
        let expected = read_value!(from &mut plain, with list(len, reader))
            .map_err(|error| plain.locate(error));
        assert_eq!((found, fast.token("more")), (expected, plain.token("more")));
    }
}

#[test]
fn proconio_types_and_long_tokens_work() {
    let text = format!("2 -1 5 1.5 {} 1 2", "x".repeat(300_000));
    input! {
        from Input::new(text.as_bytes()),
        n: usize, values: [i64; n], real: f64, word: Chars, rest: with list(2, number("n", 0..=2u8)),
    }
    assert_eq!(
        (values, real, word.len(), rest),
        (vec![-1, 5], 1.5, 300_000, Ok(vec![1, 2]))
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
    let error = input.token("two").unwrap_err();
    let message = input.locate(error).to_string();
    assert_eq!(
        message,
        "line 2: expected two, found input that cannot be read"
    );
}
