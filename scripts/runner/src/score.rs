//! A case's score.

use ojkit_problems::Goal;
use serde::{Deserialize, Serialize};
use serde_json::Number;
use std::cmp::Ordering;
use std::fmt;

/// Not negative. A whole one is exact, also past 2^53.
#[derive(Clone, Deserialize, Serialize)]
pub struct Score(Number);

impl Score {
    pub fn parse(text: &str) -> Option<Self> {
        let number = match text.parse::<u64>() {
            Ok(whole) => whole.into(),
            Err(_) => Number::from_f64(text.parse().ok().filter(|&it: &f64| it >= 0.0)?)?,
        };
        Some(Self(number))
    }

    pub fn value(&self) -> f64 {
        self.0.as_f64().unwrap_or_default()
    }

    /// `Greater` if this one is better.
    pub fn against(&self, other: &Self, goal: Goal) -> Ordering {
        let by_size = match self.0.as_u64().zip(other.0.as_u64()) {
            Some((own, other)) => own.cmp(&other),
            None => self.value().total_cmp(&other.value()),
        };
        match goal {
            Goal::Max => by_size,
            Goal::Min => by_size.reverse(),
        }
    }

    /// Over 100 if this one is better. Neither may be 0.
    pub fn percent_of(&self, best: &Self, goal: Goal) -> f64 {
        match goal {
            Goal::Max => 100.0 * self.value() / best.value(),
            Goal::Min => 100.0 * best.value() / self.value(),
        }
    }

    pub fn total<'a>(scores: impl Iterator<Item = &'a Self> + Clone) -> String {
        let whole = scores.clone().map(|it| it.0.as_u64().map(u128::from));
        match whole.sum::<Option<u128>>() {
            Some(total) => total.to_string(),
            // Rounded, to hide the noise of the additions.
            None => ((scores.map(Self::value).sum::<f64>() * 1e9).round() / 1e9).to_string(),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
