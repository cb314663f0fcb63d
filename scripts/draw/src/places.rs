//! A reader is compiled from a copy. This tells its lines by the file that the user knows.

/// What rustc calls the copy.
const COPY: &str = "reader.rs:";

#[derive(Clone)]
pub struct Places {
    pub file: String,
    /// For each line of the copy, the file's. Empty if they are the same.
    pub lines: Vec<usize>,
}

impl Places {
    /// Each `reader.rs:LINE` in the text becomes the user's.
    pub fn translate(&self, text: &str) -> String {
        let mut pieces = text.split(COPY);
        let mut translated = String::from_iter(pieces.next());
        for piece in pieces {
            let rest = piece.trim_start_matches(|it: char| it.is_ascii_digit());
            let line: usize = piece[..piece.len() - rest.len()].parse().unwrap_or(1);
            let line = self.lines.get(line.wrapping_sub(1)).unwrap_or(&line);
            translated += &format!("{}:{line}{rest}", self.file);
        }
        translated
    }
}
