//! A constraint that drawing cannot meet, and the form that would.

use crate::trace::{Cause, Fault, Trace, identifiers};

const BY_RANGE: &str = "a range that allows only valid values, as in `r in l..=n`";
/// By words that a condition may have.
const REMEDIES: [(&[&str], &str); 7] = [
    (
        &["prime", "is_prime"],
        "a list, as in `u64 in [2, 3, 998244353]`",
    ),
    (
        &[
            "union",
            "unite",
            "merge",
            "same",
            "set_count",
            "leader",
            "connected",
        ],
        "`Tree1(n; WEIGHT)` or `Graph1(n, m, Connected, Ordered; WEIGHT)`",
    ),
    (
        &["sum", "tot", "total"],
        "`Summed(RANGE)` or `require!(input, Summed(h * w) <= 1e6)`",
    ),
    (
        &["count", "cnt", "counts"],
        r#"`Once("SG", [Bytes(w, ".#"); h])`"#,
    ),
    (
        &["all_unique", "unique", "insert", "dedup"],
        "`Distinct(FORM; n)`",
    ),
    (
        &["windows", "tuple_windows", "is_sorted"],
        "`Sorted(TYPE in RANGE; n)` or `Increasing(…)`",
    ),
    (
        &["contains", "contains_key", "remove"],
        "`Spelt(0..list.len(), |at| list[at].to_string())`",
    ),
];

pub struct Obstacle {
    pub reason: String,
    pub remedy: &'static str,
}

impl Obstacle {
    /// Whether it is a `Summed`, which cannot fail for any cause but too much input.
    pub fn is_stated_sum(&self) -> bool {
        self.reason.starts_with("`Summed(") || self.reason.contains(", the sum of ")
    }

    pub fn of(fault: &Fault, trace: &Trace) -> Self {
        let Cause::Unmet { condition, .. } = &fault.cause else {
            return Self::plain(fault.describe(trace));
        };
        let is_named = |words: &[&str]| identifiers(condition).any(|it| words.contains(&it));
        let remedy = REMEDIES.iter().find(|(words, _)| is_named(words));
        Self {
            reason: fault.describe(trace),
            remedy: remedy.map_or(BY_RANGE, |it| it.1),
        }
    }

    pub fn plain(reason: String) -> Self {
        Self {
            reason,
            remedy: BY_RANGE,
        }
    }
}
