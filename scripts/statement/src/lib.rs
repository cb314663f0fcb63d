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

use constraints::impose;
use format::Part;
use layout::Layout;
use samples::Sample;

/// Each reading is tried on all of them.
const MOST_SAMPLE_BYTES: usize = 30_000;
/// Of samples, summed over the readings that are tried.
const MOST_WORK: usize = 1_000_000;
/// Of those that fit the samples, so many get their constraints tried.
const MOST_READINGS: usize = 4;

/// As much of a problem's input as is sure.
pub struct Description {
    layout: Layout,
    /// The constraints that the layout does not keep.
    unstated: Vec<String>,
    /// Why it is only the start of the input.
    doubt: Option<&'static str>,
}

impl Statement {
    pub fn input(&self, samples: &[&str]) -> Description {
        let in_doubt = |layout, doubt| Description {
            layout,
            unstated: Vec::new(),
            doubt: Some(doubt),
        };
        let bytes = samples.iter().map(|it| it.len()).sum();
        match bytes {
            0 => return in_doubt(Layout::default(), "there is no sample to try it on"),
            MOST_SAMPLE_BYTES.. => {
                return in_doubt(Layout::default(), "the samples are over 30 KB");
            }
            _ => {}
        }
        let samples = Vec::from_iter(samples.iter().map(|it| Sample::of(it)));
        let drafts = format::drafts(self, &samples);
        let layouts = drafts.iter().flat_map(|draft| Layout::readings_of(draft));
        let layouts = layouts.take(MOST_WORK / bytes.max(200));
        let mut fitting = layouts.filter(|it| it.takes(&samples)).take(MOST_READINGS);
        match (
            fitting.find_map(|it| impose(self, it, &samples)),
            drafts.first(),
        ) {
            (Some(whole), _) => whole,
            (None, Some(draft)) if !draft.is_empty() => {
                let start = self.sure_start(draft, &samples).unwrap_or_default();
                in_doubt(
                    start,
                    "what is understood of its format does not fit the samples",
                )
            }
            _ => in_doubt(Layout::default(), "its format is not understood"),
        }
    }

    /// The most parts that take whole lines of each sample.
    fn sure_start(&self, draft: &[Part], samples: &[Sample]) -> Option<Layout> {
        let most = draft.iter().take_while(|it| !it.is_loop()).count();
        (1..=most).rev().find_map(|len| {
            let start = Layout::readings_of(&draft[..len]).next()?;
            let lines = samples.iter().map(|it| start.lines_of(it));
            let lines = lines.collect::<Option<Vec<_>>>()?;
            Some(impose(self, start, &lines)?.layout)
        })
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
