//! Compares an output with the expected one, token by token, on bytes.

use super::verdict::{Ruling, Verdict};
use crate::report::{BAD, GOOD, printable};
use anstyle::Style;
use std::ops::Range;

const CONTEXT_LINES: usize = 2;
/// Bytes shown on each side of a difference in a long line.
const CONTEXT_BYTES: usize = 40;

pub fn compare(expected: &[u8], output: &[u8], tolerance: Option<f64>) -> Ruling {
    let (mut wanted, mut found) = (0..0, 0..0);
    let mut spacing_differs_at = None;
    loop {
        let (wanted_from, found_from) = (wanted.end, found.end);
        (wanted, found) = (
            next_token(expected, wanted_from),
            next_token(output, found_from),
        );
        if !tokens_match(&expected[wanted.clone()], &output[found.clone()], tolerance) {
            return Verdict::WrongAnswer.because(difference(expected, wanted, output, found));
        }
        let gaps = (
            &expected[wanted_from..wanted.start],
            &output[found_from..found.start],
        );
        // The expected file may have been saved without its final newline.
        if gaps.0 != gaps.1 && !(wanted.is_empty() && gaps == (b"", b"\n")) {
            spacing_differs_at.get_or_insert(found_from);
        }
        if wanted.is_empty() {
            let note = |at| {
                format!(
                    "note: the whitespace differs, first on line {}; UVa would mind",
                    line_number(output, at)
                )
            };
            return Verdict::Accepted.because(spacing_differs_at.map(note).unwrap_or_default());
        }
    }
}

/// The first token from `from` on; empty, and at the end, if there is none.
fn next_token(text: &[u8], from: usize) -> Range<usize> {
    let is_blank = |byte: &&u8| byte.is_ascii_whitespace() || **byte == b'\x0b';
    let start = from + text[from..].iter().take_while(is_blank).count();
    start
        ..start
            + text[start..]
                .iter()
                .take_while(|byte| !is_blank(byte))
                .count()
}

fn tokens_match(wanted: &[u8], found: &[u8], tolerance: Option<f64>) -> bool {
    wanted == found || tolerance.is_some_and(|tolerance| are_close(wanted, found, tolerance))
}

fn are_close(wanted: &[u8], found: &[u8], tolerance: f64) -> bool {
    let is_integer = |token: &[u8]| {
        token
            .iter()
            .all(|byte| byte.is_ascii_digit() || b"+-".contains(byte))
    };
    let number = |token| {
        str::from_utf8(token)
            .ok()?
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
    };
    match (number(wanted), number(found)) {
        _ if is_integer(wanted) && is_integer(found) => false,
        // The last factor lets an error of exactly the tolerance pass despite rounding.
        (Some(wanted), Some(found)) => {
            (wanted - found).abs() <= tolerance * wanted.abs().max(1.0) * (1.0 + 1e-9)
        }
        _ => false,
    }
}

fn line_number(text: &[u8], offset: usize) -> usize {
    1 + text[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

fn difference(expected: &[u8], wanted: Range<usize>, output: &[u8], found: Range<usize>) -> String {
    // Two long tokens may differ only far from their start.
    let common = expected[wanted.clone()]
        .iter()
        .zip(&output[found.clone()])
        .take_while(|(a, b)| a == b)
        .count();
    let describe = |text: &[u8], token: &Range<usize>| match token.is_empty() {
        true => "the end of the output".into(),
        false => format!(
            "`{}`",
            around(&text[token.clone()], common..common, Style::new())
        ),
    };
    let focus = |token: &Range<usize>| if token.len() > CONTEXT_BYTES { token.start + common } else { token.start }..token.end;
    format!(
        "line {}: expected {}, found {}\nexpected:{}\noutput:{}",
        line_number(output, found.start),
        describe(expected, &wanted),
        describe(output, &found),
        excerpt(expected, focus(&wanted), GOOD),
        excerpt(output, focus(&found), BAD),
    )
}

/// The numbered lines around `marked`.
fn excerpt(text: &[u8], marked: Range<usize>, style: Style) -> String {
    let marked_line = line_number(text, marked.start);
    let mut shown = String::new();
    let mut start = 0;
    for (number, line) in
        (1..=marked_line + CONTEXT_LINES).zip(text.split_inclusive(|&byte| byte == b'\n'))
    {
        let content = line.strip_suffix(b"\n").unwrap_or(line);
        if number == marked_line {
            shown += &format!(
                "\n> {number:>4} | {}",
                around(content, marked.start - start..marked.end - start, style)
            );
        } else if number + CONTEXT_LINES >= marked_line {
            shown += &format!("\n  {number:>4} | {}", around(content, 0..0, Style::new()));
        }
        start += line.len();
    }
    if shown.is_empty() {
        " nothing".into()
    } else {
        shown
    }
}

/// `line`, cut down to the surroundings of `marked`.
fn around(line: &[u8], marked: Range<usize>, style: Style) -> String {
    let marked = marked.start..marked.end.min(marked.start + CONTEXT_BYTES);
    let (start, end) = (
        marked.start.saturating_sub(CONTEXT_BYTES),
        line.len().min(marked.end + CONTEXT_BYTES),
    );
    let dots = |is_cut| if is_cut { "..." } else { "" };
    let [before, within, after] =
        [start..marked.start, marked.clone(), marked.end..end].map(|part| printable(&line[part]));
    format!(
        "{}{before}{style}{within}{style:#}{after}{}",
        dots(start > 0),
        dots(end < line.len())
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(expected: &str, output: &str, tolerance: Option<f64>) -> bool {
        compare(expected.as_bytes(), output.as_bytes(), tolerance).verdict == Verdict::Accepted
    }

    #[test]
    fn tokens_must_be_equal_in_number_and_case() {
        assert!(passes("1 2", "1\r\n\n2 ", None) && passes("", "\n", None));
        for (expected, output) in [
            ("YES", "yes"),
            ("1.0", "1"),
            ("1", "1 2"),
            ("1 2", "1"),
            ("a", "a\0b"),
            ("1", ""),
            ("1 2", "1\u{a0}2"),
        ] {
            assert!(!passes(expected, output, None), "{expected} {output}");
        }
    }

    #[test]
    fn the_tolerance_is_absolute_or_relative() {
        for (expected, output) in [
            ("200", "2.0e2"),
            ("0.3", "0.300001"),
            ("1e9", "1000000900.0"),
            ("0", "-0.0"),
            ("nan", "nan"),
        ] {
            assert!(passes(expected, output, Some(1e-6)), "{expected} {output}");
        }
        for (expected, output) in [
            ("0.3", "0.300002"),
            ("1000000000000000000", "1000000000000000001"),
            ("1.0", "NaN"),
            ("nan", "1.0"),
            ("1e308", "inf"),
            ("16.0", "0x10"),
            ("1.0", "1e"),
            ("0.0", ""),
        ] {
            assert!(!passes(expected, output, Some(1e-6)), "{expected} {output}");
        }
    }

    #[test]
    fn only_real_differences_in_spacing_get_a_note() {
        let note = |expected: &str, output: &str| {
            compare(expected.as_bytes(), output.as_bytes(), None).explanation
        };
        assert_eq!(note("1\n2", "1\n2\n"), "");
        assert!(note("1\n2\n", "1\n2 \n").contains("line 2"));
        assert!(note("1\n", "1").contains("whitespace"));
    }

    #[test]
    fn a_difference_deep_in_a_long_token_is_shown_briefly() {
        let [expected, output] =
            ["X", "Y"].map(|middle| format!("ok\n{0}{middle}{0}\n", "a".repeat(100_000)));
        let shown = compare(expected.as_bytes(), output.as_bytes(), None).explanation;
        assert!(
            shown.starts_with("line 2")
                && shown.contains("aXa")
                && shown.contains("aYa")
                && shown.len() < 800,
            "{shown}"
        );
    }
}
