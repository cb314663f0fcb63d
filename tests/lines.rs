//! `line`, `peek` and `is_empty`, however the stream is cut.

mod common;

use common::Trickle;
use ojkit::prelude::*;
use std::io::{self, Read};

/// The same operations on a whole text with LF line ends.
struct Model<'a> {
    rest: &'a str,
    is_mid_line: bool,
}

impl<'a> Model<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.rest.split_whitespace().next()
    }

    fn token(&mut self) -> Option<&'a str> {
        let token = self.peek();
        self.rest = &self.rest.trim_start()[token.map_or(0, str::len)..];
        self.is_mid_line = true;
        token
    }

    fn line(&mut self) -> Option<&'a str> {
        if std::mem::take(&mut self.is_mid_line) {
            self.rest = self.rest.trim_start_matches([' ', '\t']);
            self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        }
        let line = self.rest.split_inclusive('\n').next()?;
        self.rest = &self.rest[line.len()..];
        Some(line.trim_end_matches('\n'))
    }
}

#[test]
fn any_mix_of_reads_agrees_with_a_model() {
    let pieces = ["7", "é", "long-enough-token", " ", "\t", "\n", "\n", "\n\n"];
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let text = (0..random.usize(..40))
            .map(|_| random.choice(pieces).unwrap())
            .join("");
        let saved = text.replace('\n', random.choice(["\n", "\r\n", "\r"]).unwrap());
        let [mark, end] = ["\u{feff}", "\x1a"].map(|extra| ["", extra][random.usize(..2)]);
        let saved = format!("{mark}{saved}{end}");
        let mut input = Input::new(Trickle(saved.as_bytes(), random.fork()));
        let mut model = Model {
            rest: &text,
            is_mid_line: false,
        };
        for _ in 0..50 {
            match random.u8(..5) {
                0 => assert_eq!(input.peek(), model.peek(), "{saved:?}"),
                1 => assert_eq!(input.is_empty(), model.peek().is_none(), "{saved:?}"),
                2 => assert_eq!(input.token("").ok(), model.token(), "{saved:?}"),
                _ => assert_eq!(input.line().ok(), model.line(), "{saved:?}"),
            }
        }
    }
}

#[test]
fn an_error_after_a_line_has_that_lines_number() -> Result<()> {
    let mut input = Input::new("a\r\n\r\nb c\r\nd".as_bytes());
    for number in 1..=4 {
        input.peek();
        input.line()?;
        assert_eq!(input.locate(Error::unexpected("", "")).line(), Some(number));
    }
    Ok(())
}

#[test]
fn an_error_after_a_look_ahead_has_the_line_of_that_token() -> Result<()> {
    let mut input = Input::new("1\n\n\nextra\n".as_bytes());
    input.line()?;
    assert!(!input.is_empty());
    assert_eq!(input.locate(Error::unexpected("", "")).line(), Some(4));
    Ok(())
}

#[test]
fn a_line_that_is_not_utf_8_is_not_cut_short() {
    for text in [&b"ok\nJos\xe9"[..], b"ok\nSan Jos\xe9\nmore\n"] {
        let mut input = Input::new(text);
        assert_eq!(input.line(), Ok("ok"));
        let error = input.line().unwrap_err();
        assert_eq!(
            input.locate(error).to_string(),
            "line 2: expected a line, found bytes that are not UTF-8 text"
        );
    }
}

#[test]
fn a_line_is_given_without_waiting_for_the_next() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this would wait for ever")
        }
    }
    for text in ["a b\n", "a b\r", "a b\r\n"] {
        assert_eq!(Input::new(text.as_bytes().chain(Silent)).line(), Ok("a b"));
    }
}

#[test]
fn all_lines_include_the_blank_ones_at_the_end() {
    for text in ["a b\n\n \n\n", "a b\r\n\r\n \r\n\r\n\x1a"] {
        let lines = Input::new(text.as_bytes()).lines().collect_vec();
        assert_eq!(lines, ["a b", "", " ", ""]);
    }
}

#[test]
fn lines_as_bytes_may_hold_anything() -> Result<()> {
    let mut input = Input::new(&b"1\nJos\xe9 \x01\n\0\x7f\n\n\x07\n"[..]);
    read!(input, _: u8);
    assert_eq!(input.line_bytes()?, b"Jos\xe9 \x01");
    assert_eq!(
        input.byte_lines().take(2).collect_vec(),
        [&b"\0\x7f"[..], b""]
    );
    assert_eq!(input.line()?, "\x07");
    Ok(())
}
