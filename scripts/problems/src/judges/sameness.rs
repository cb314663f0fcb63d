//! Tells whether an import belongs to a solution that is there. One problem may have several addresses,
//! and one page several problems.

use super::{Judges, Protocol};
use crate::problem::Problem;

impl Judges {
    pub fn is_same_problem(&self, stored: &Problem, incoming: &Problem) -> bool {
        let folded = |it: &Problem| it.id.as_deref().map(str::to_lowercase);
        let has_same_id = stored.judge.is_some()
            && stored.id.is_some()
            && stored.judge == incoming.judge
            && folded(stored) == folded(incoming)
            && self
                .own_host(stored)
                .zip(self.own_host(incoming))
                .is_none_or(|(a, b)| a == b);
        // A problem that comes up in another contest has another letter there, and is submitted there.
        let fits_contest = match (&stored.contest, &incoming.contest) {
            (a, b) if a == b => true,
            _ if stored.has_index_as_id() || incoming.has_index_as_id() => false,
            (Some(_), other) => other.is_none(),
            (None, _) => stored.title.is_none(),
        };
        let page = |it: &Problem| Some(it.url.as_ref()?.replacen("http://", "https://", 1));
        let has_address = incoming.url.as_ref().is_some_and(|url| !url.is_empty());
        let fits_title = stored.title == incoming.title
            || has_address && (stored.title.is_none() || has_same_id);
        has_same_id && fits_contest || page(stored) == page(incoming) && fits_title
    }

    /// Each of Kattis's hosts has its own problems. Other judges' are mirrors.
    fn own_host(&self, problem: &Problem) -> Option<String> {
        let address = self.address(problem.url.as_ref()?)?;
        (address.judge.protocol == Protocol::Kattis).then(|| address.host())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_of_one_problem_and_of_two() {
        let judges = Judges::overridden_by(None).unwrap();
        for (stored, incoming, is_same) in [
            (
                "codeforces.net/contest/1/problem/a",
                "codeforces.com/problemset/problem/1/A",
                true,
            ),
            (
                "codeforces.com/contest/1/problem/A",
                "codeforces.com/contest/2/problem/A",
                false,
            ),
            (
                "open.kattis.com/problems/hello",
                "open.kattis.com/problems/hello/en",
                true,
            ),
            (
                "open.kattis.com/problems/hello",
                "open.kattis.com/contests/c/problems/hello",
                true,
            ),
            (
                "open.kattis.com/contests/c/problems/hello",
                "open.kattis.com/contests/d/problems/hello",
                false,
            ),
            (
                "open.kattis.com/problems/hello",
                "itu.kattis.com/problems/hello",
                false,
            ),
            ("judge.example/1", "judge.example/1", true),
            ("judge.example/1", "judge.example/2", false),
        ] {
            let [a, b] = [stored, incoming].map(|it| judges.problem_at(&format!("https://{it}")));
            assert_eq!(
                judges.is_same_problem(&a, &b),
                is_same,
                "{stored} {incoming}"
            );
        }
    }
}
