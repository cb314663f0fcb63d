//! Changes to source text at places that the syntax tree gives. Editing the text, rather than
//! printing the tree, is what keeps the author's comments and layout.

use std::ops::Range;

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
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
        self.changes.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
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
        self.changes
            .sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        self.changes.dedup();
        let (mut result, mut done) = (String::new(), 0);
        for (range, text) in self.changes {
            if range.start >= done {
                result += &self.text[done..range.start];
                result += &text;
                done = range.end;
            }
        }
        result + &self.text[done..]
    }
}

fn skip_comment(text: &str) -> Option<&str> {
    match text.strip_prefix("//") {
        Some(line) => Some(line.split_once('\n')?.1),
        None => Some(text.strip_prefix("/*")?.split_once("*/")?.1),
    }
}
