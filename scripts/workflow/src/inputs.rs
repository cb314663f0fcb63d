//! What a result depends on, for `--watch`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Default)]
pub struct Inputs {
    /// Files, and folders of cases.
    paths: RefCell<BTreeSet<PathBuf>>,
    has_failed_build: Cell<bool>,
}

impl Inputs {
    pub fn add(&self, paths: impl IntoIterator<Item = PathBuf>) {
        self.paths
            .borrow_mut()
            .extend(paths.into_iter().flat_map(std::path::absolute));
    }

    pub fn paths(&self) -> BTreeSet<PathBuf> {
        self.paths.borrow().clone()
    }

    /// A failed build does not tell which files it would have used.
    pub fn note_failed_build(&self) {
        self.has_failed_build.set(true);
    }

    pub fn has_failed_build(&self) -> bool {
        self.has_failed_build.get()
    }
}
