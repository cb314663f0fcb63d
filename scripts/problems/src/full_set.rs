//! Where the cache keeps all the cases that a judge publishes of a problem.

use crate::problem::Problem;
use ojkit_base::{config, path_segment};
use std::path::PathBuf;

pub struct FullSet {
    /// It exists only once it is whole.
    pub folder: PathBuf,
    /// What an unfinished download has got so far.
    pub partial: PathBuf,
}

impl FullSet {
    /// `None` for a problem without a judge and an id, or a user without a home.
    pub fn of(problem: &Problem) -> Option<Self> {
        let judge = problem.judge.as_ref()?.to_lowercase();
        let contest = problem.contest.iter().filter(|_| problem.has_index_as_id());
        let contest = String::from_iter(contest.map(|it| format!("{it}-")));
        let name = path_segment(&format!("{judge}-{contest}{}", problem.id.as_ref()?));
        let cache = config::cache()?;
        Some(Self {
            folder: cache.join("cases").join(&name),
            partial: cache.join("partial").join(name),
        })
    }
}
