//! From a problem's page to a description of its input, and of how its answers are compared. It must
//! know neither the network, nor cargo, nor the terminal.
//!
//! `page` gives sentences, `format` drafts of the input's shape, and `constraints` what holds within
//! it. The samples decide between all readings, and `print` writes the one that is left.

mod answers;
mod constraints;
mod expression;
mod format;
mod formula;
mod layout;
mod page;
mod print;
mod samples;

pub use answers::Answers;
pub use page::{Statement, html};
pub use print::uses_read;

use constraints::Constraints;
use format::Part;
use layout::Layout;
use samples::Sample;

/// Each reading is tried on all of them.
const MOST_SAMPLE_BYTES: usize = 100_000;

/// As much of a problem's input as is sure.
#[derive(Clone)]
pub struct Description {
    layout: Layout,
    /// The constraints that the layout does not keep.
    unstated: Vec<String>,
    /// Why it is only the start of the input.
    doubt: Option<&'static str>,
}

impl Statement {
    pub fn answers(&self) -> Answers {
        Answers::of(self)
    }

    pub fn input(&self, samples: &[&str]) -> Description {
        let in_doubt = |layout, doubt| Description {
            layout,
            unstated: Vec::new(),
            doubt: Some(doubt),
        };
        if samples.is_empty() {
            return in_doubt(Layout::default(), "there is no sample to try it on");
        } else if samples.iter().map(|it| it.len()).sum::<usize>() > MOST_SAMPLE_BYTES {
            return in_doubt(Layout::default(), "the samples are over 100 KB");
        }
        let samples = Vec::from_iter(samples.iter().map(|it| Sample::of(it)));
        let (drafts, constraints) = (format::drafts(self, &samples), Constraints::of(self));
        let layouts = drafts.iter().flat_map(|draft| Layout::readings_of(draft));
        let mut fitting = layouts.filter(|it| it.takes(&samples)).take(4);
        if let Some(whole) = fitting.find_map(|it| constraints.impose(it, &samples)) {
            return whole;
        }
        let first = drafts.first().map_or(&[][..], Vec::as_slice);
        let starts = (1..=first
            .iter()
            .take_while(|it| !matches!(it, Part::Repeat { is_loop: true, .. }))
            .count())
            .rev();
        let mut starts = starts.filter_map(|len| Layout::readings_of(&first[..len]).next());
        let sure = starts.find_map(|start| {
            let lines = Option::<Vec<_>>::from_iter(samples.iter().map(|it| start.lines_of(it)))?;
            constraints.impose(start, &lines)
        });
        let doubt = match first {
            [] => "the input's format is not understood",
            _ => "the format, as far as it is understood, does not fit the samples",
        };
        in_doubt(sure.map(|it| it.layout).unwrap_or_default(), doubt)
    }
}

impl Description {
    /// The text of `reader.rs`, or why there is none.
    pub fn reader(&self) -> Result<String, &'static str> {
        let text = || print::reader(&self.layout, &self.unstated);
        self.doubt.map_or_else(|| Ok(text()), Err)
    }

    pub fn unstated(&self) -> &[String] {
        &self.unstated
    }

    /// What reads the input in a solution that is made from this template.
    pub fn reads(&self, template: &str) -> String {
        print::reads(&self.layout, template)
    }
}
