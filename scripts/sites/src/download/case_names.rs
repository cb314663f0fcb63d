//! What the cases of a whole set are called as files.

use ojkit_base::files;
use std::collections::HashSet;

pub const MAX_CASES: usize = 10_000;

/// Makes the judge's names of cases safe as those of files, and distinct.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    pub fn stem_for(&mut self, name: &str) -> String {
        let name = name.trim_end_matches(".txt").trim_end_matches(".in");
        let safe = |c: char| {
            if c.is_ascii_alphanumeric() || c == '-' {
                c
            } else {
                '_'
            }
        };
        let stem = String::from_iter(name.chars().map(safe).take(80));
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let is_free = |it: &String| files::is_plain_name(it) && self.0.insert(it.to_lowercase());
        [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .expect("numbers never run out")
    }
}
