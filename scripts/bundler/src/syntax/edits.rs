//! Changes to source text at places that the syntax tree gives. Editing the text, rather than
//! printing the tree, is what keeps the author's comments and layout.

use std::ops::Range;

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<Change>,
}

#[derive(PartialEq)]
struct Change {
    range: Range<usize>,
    turn: Turn,
    text: String,
}

/// The order of changes that start at one offset, as they do where two items touch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Close,
    Insert,
    Open,
    Replace,
}

impl<'a> Edits<'a> {
    pub fn new(text: &'a str) -> Self {
        let changes = Vec::new();
        Self { text, changes }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        let turn = if range.is_empty() {
            Turn::Insert
        } else {
            Turn::Replace
        };
        self.add(range, turn, text.into());
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Puts text right before and right after `range`, within anything else that is inserted there.
    pub fn wrap(&mut self, range: Range<usize>, open: impl Into<String>, close: impl Into<String>) {
        self.add(range.start..range.start, Turn::Open, open.into());
        self.add(range.end..range.end, Turn::Close, close.into());
    }

    fn add(&mut self, range: Range<usize>, turn: Turn, text: String) {
        self.changes.push(Change { range, turn, text });
    }

    /// Removes `range`, and its lines if it has them to itself.
    pub fn remove(&mut self, range: Range<usize>) {
        match self.own_lines(&range) {
            Some(lines) => self.replace(lines, ""),
            None => self.replace(range, " "),
        }
    }

    /// Removes an item along with the comment and the blank lines above it.
    pub fn remove_item(&mut self, range: Range<usize>) {
        let Some(mut lines) = self.own_lines(&range) else {
            return self.replace(range, " ");
        };
        // A line with a quote or `*/` may be the end of a string or of a block comment.
        let is_comment = |line: &str| {
            line.starts_with("//")
                && !line.starts_with("//!")
                && !line.contains('"')
                && !line.contains("*/")
        };
        let mut above = self.text[..lines.start]
            .split_inclusive('\n')
            .rev()
            .peekable();
        while let Some(line) = above.next_if(|line| is_comment(line.trim())) {
            lines.start -= line.len();
        }
        while let Some(line) = above.next_if(|line| line.trim().is_empty()) {
            lines.start -= line.len();
        }
        self.replace(lines, "");
    }

    /// Extends `range` over a `,` or `;` that follows it.
    pub fn with_separator(&self, range: Range<usize>) -> Range<usize> {
        let mut rest = self.text[range.end..].trim_start();
        while let Some(after) = skip_comment(rest) {
            rest = after.trim_start();
        }
        match rest.strip_prefix([',', ';']) {
            Some(after) => range.start..self.text.len() - after.len(),
            None => range,
        }
    }

    /// Whether anything within `range` changes, or is put right before it.
    pub fn touch(&self, range: &Range<usize>) -> bool {
        let overlaps = |it: &Range<usize>| {
            it.start < range.end && (range.start < it.end || range.start == it.start)
        };
        self.changes.iter().any(|change| overlaps(&change.range))
    }

    fn own_lines(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..]
            .split_inclusive('\n')
            .next()
            .unwrap_or("");
        let rest = after.trim();
        let alone = (before.is_empty() || before.ends_with('\n'))
            && (rest.is_empty() || rest.starts_with("// "));
        alone.then(|| before.len()..range.end + after.len())
    }

    /// The changed text. A change within a replaced range is dropped, as is a repeated one.
    pub fn apply(mut self) -> String {
        self.apply_within(0..self.text.len())
    }

    /// One stretch of the changed text, with the changes that lie wholly within it.
    pub fn apply_within(&mut self, stretch: Range<usize>) -> String {
        let order = |it: &Change| (it.range.start, it.turn, std::cmp::Reverse(it.range.end));
        self.changes.sort_by_key(order);
        // Nested wrappers may well close alike.
        self.changes
            .dedup_by(|later, earlier| later == earlier && later.turn != Turn::Close);
        let (mut result, mut done) = (String::new(), stretch.start);
        for Change { range, text, .. } in &self.changes {
            if range.start >= done && range.end <= stretch.end {
                append(&mut result, &self.text[done..range.start]);
                append(&mut result, text);
                done = range.end;
            }
        }
        append(&mut result, &self.text[done..stretch.end]);
        result
    }
}

/// Keeps two words apart, as when `cfg!(a)as u8` becomes `true as u8`.
fn append(text: &mut String, more: &str) {
    let is_wordlike = |c: char| c.is_alphanumeric() || "_\"'".contains(c);
    if text.ends_with(is_wordlike) && more.starts_with(is_wordlike) {
        text.push(' ');
    }
    *text += more;
}

fn skip_comment(text: &str) -> Option<&str> {
    match text.strip_prefix("//") {
        Some(line) => Some(line.split_once('\n')?.1),
        None => Some(text.strip_prefix("/*")?.split_once("*/")?.1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_that_touch_all_apply_and_keep_words_apart() {
        let mut edits = Edits::new("cfg!(a)as u8;b");
        edits.replace(0..7, "true");
        edits.replace(5..6, "lost");
        edits.replace(13..14, "c");
        edits.wrap(13..14, "(", ")");
        edits.insert(13, "use d;");
        assert_eq!(edits.apply(), "true as u8;use d;(c)");
    }
}
