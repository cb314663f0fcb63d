//! What is known of an input. `survey` makes it, and nothing changes it.

use crate::influence::Influences;
use crate::layout::Layout;
use crate::plan::Guesses;
use crate::trace::Site;
use crate::wholeness::Wholeness;
use ojkit::drawing::Sort;

pub struct Model {
    /// In the order in which they were first read.
    pub sites: Vec<Site>,
    pub layout: Layout,
    pub guesses: Guesses,
    pub influences: Influences,
    /// Only for a solution that draws for itself.
    pub wholeness: Option<Wholeness>,
}

impl Model {
    /// Such as a query's type: one of a few numbers or words, outside arrays.
    pub fn is_kind(&self, site: &Site) -> bool {
        let has_words = self
            .guesses
            .get(&site.key)
            .is_some_and(|it| !it.words.is_empty());
        let is_few = match site.sort {
            Sort::Word => site.most == 1 || has_words,
            _ => site.most.abs_diff(site.least) < 10,
        };
        is_few && site.is_outermost() && !self.influences.is_bounded(&site.key)
    }
}
