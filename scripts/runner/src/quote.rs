//! Quotes a program's text under a title, starting on a new line. Blank text gives nothing.

use ojkit_base::printable;

const FEW_LINES: usize = 12;
const NARROW: usize = 200;
const MANY_LINES: usize = 300;
const WIDE: usize = 2000;
const GAP: &[u8] = b"...";

/// Its first few lines.
pub fn start(title: &str, text: &[u8]) -> String {
    let mut lines = lines(text);
    if lines.len() > FEW_LINES {
        lines.splice(FEW_LINES.., [GAP]);
    }
    framed(title, &lines, NARROW)
}

/// Whether `start` leaves lines out.
pub fn would_cut(text: &[u8]) -> bool {
    lines(text).len() > FEW_LINES
}

/// Its last few lines.
pub fn end(title: &str, text: &[u8]) -> String {
    let text = text.trim_ascii_end();
    // An output may have millions of lines.
    let from_the_end = text.split_inclusive(|&byte| byte == b'\n').rev();
    let length: usize = from_the_end.take(FEW_LINES + 1).map(<[u8]>::len).sum();
    last(title, &text[text.len() - length..], FEW_LINES, NARROW)
}

/// All of it, or the end of a flood.
pub fn most(title: &str, text: &[u8]) -> String {
    match lines(text).len() {
        ..=MANY_LINES => last(title, text, MANY_LINES, WIDE),
        _ => last(&format!("the end of {title}"), text, 3 * FEW_LINES, NARROW),
    }
}

fn last(title: &str, text: &[u8], count: usize, width: usize) -> String {
    let mut lines = lines(text);
    if lines.len() > count {
        lines.splice(..lines.len() - count, [GAP]);
    }
    framed(title, &lines, width)
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).collect()
}

fn framed(title: &str, lines: &[&[u8]], width: usize) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let shortened = |line: &[u8]| match line.len() > width {
        true => [&line[..width / 2], GAP, &line[line.len() - width / 2..]].concat(),
        false => line.to_vec(),
    };
    let lines = lines
        .iter()
        .map(|line| format!("\n  | {}", printable(&shortened(line))));
    format!("\n{title}:{}", lines.collect::<String>())
}
