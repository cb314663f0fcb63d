//! Shows where an output differs from the expected one.

use anstyle::Style;
use ojkit_base::printable;
use ojkit_base::terminal::{BAD, GOOD};
use std::ops::Range;

const CONTEXT_LINES: usize = 2;
/// Bytes shown on each side of a difference in a long line.
const CONTEXT_BYTES: usize = 40;

/// The first difference in whitespace, which is at these offsets, with all whitespace made visible.
pub fn spacing(expected: &[u8], wanted: usize, output: &[u8], found: usize) -> String {
    let describe = |byte: Option<&u8>| match byte {
        None => "the end of the output".into(),
        Some(b'\n') => "a line end".into(),
        Some(b' ') => "a blank".into(),
        Some(b'\t') => "a tab".into(),
        Some(byte) => format!("`{}`", byte.escape_ascii()),
    };
    format!(
        "line {}: the whitespace differs: expected {}, found {}\nexpected:{}\noutput:{}",
        line_number(output, found),
        describe(expected.get(wanted)),
        describe(output.get(found)),
        excerpt(expected, wanted..wanted, GOOD, Blanks::Visible),
        excerpt(output, found..found, BAD, Blanks::Visible),
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    Plain,
    Visible,
}

pub fn line_number(text: &[u8], offset: usize) -> usize {
    1 + text[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

/// The first tokens that differ.
pub fn tokens(expected: &[u8], wanted: Range<usize>, output: &[u8], found: Range<usize>) -> String {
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
            around(
                &text[token.clone()],
                common..common,
                Style::new(),
                Blanks::Plain
            )
        ),
    };
    let focus = |token: &Range<usize>| if token.len() > CONTEXT_BYTES { token.start + common } else { token.start }..token.end;
    format!(
        "line {}: expected {}, found {}\nexpected:{}\noutput:{}",
        line_number(output, found.start),
        describe(expected, &wanted),
        describe(output, &found),
        excerpt(expected, focus(&wanted), GOOD, Blanks::Plain),
        excerpt(output, focus(&found), BAD, Blanks::Plain),
    )
}

/// The numbered lines around `marked`.
fn excerpt(text: &[u8], marked: Range<usize>, style: Style, blanks: Blanks) -> String {
    let marked_line = line_number(text, marked.start);
    let mut shown = String::new();
    let mut start = 0;
    for (number, line) in
        (1..=marked_line + CONTEXT_LINES).zip(text.split_inclusive(|&byte| byte == b'\n'))
    {
        let content = match blanks {
            Blanks::Plain => line.strip_suffix(b"\n").unwrap_or(line),
            Blanks::Visible => line,
        };
        if number == marked_line {
            shown += &format!(
                "\n> {number:>4} | {}",
                around(
                    content,
                    marked.start - start..marked.end - start,
                    style,
                    blanks
                )
            );
        } else if number + CONTEXT_LINES >= marked_line {
            shown += &format!(
                "\n  {number:>4} | {}",
                around(content, 0..0, Style::new(), blanks)
            );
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
fn around(line: &[u8], marked: Range<usize>, style: Style, blanks: Blanks) -> String {
    let marked = marked.start..marked.end.min(marked.start + CONTEXT_BYTES);
    let (start, end) = (
        marked.start.saturating_sub(CONTEXT_BYTES),
        line.len().min(marked.end + CONTEXT_BYTES),
    );
    let dots = |is_cut| if is_cut { "..." } else { "" };
    let [before, within, after] =
        [start..marked.start, marked.clone(), marked.end..end].map(|part| match blanks {
            Blanks::Plain => printable(&line[part]),
            Blanks::Visible => printable(&line[part])
                .replace(' ', "·")
                .replace('\t', "→")
                .replace('\n', "¶"),
        });
    format!(
        "{}{before}{style}{within}{style:#}{after}{}",
        dots(start > 0),
        dots(end < line.len())
    )
}
