//! The values of a largest input.

use crate::model::Model;
use crate::plan::Plan;
use crate::trace::{Site, parent_of};
use ojkit::drawing::{Setting, Sort, Style};

/// docs/stress.md tells what each makes of a graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Random,
    Highest,
    Lowest,
    Equal,
    Rising,
    Falling,
    /// Two indices lie as far apart as they can.
    Widest,
    Open,
    Scattered,
    Winding,
    /// Words that match up to the very last letter.
    Aab,
    /// A graph that is one.
    Grid,
}

/// Where a number stands in a pair such as `l r` or `u v`.
#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Second,
}

impl Model {
    pub(super) fn largest_plan(&self, values: Values, seed: u64) -> Plan {
        let mut plan = Plan {
            seed,
            is_small: false,
            lengths: Style::High,
            ..Plan::uniform(Setting::new(Style::Any, u128::MAX))
        };
        let last_word = self.sites.iter().rfind(|it| it.is_long_word());
        for site in &self.sites {
            plan.setting(&site.key).style = match (values, self.end_of(site)) {
                (Values::Highest, _) => Style::High,
                (Values::Lowest, _) => Style::Low,
                (Values::Open, _) => Style::Open,
                (Values::Scattered, _) => Style::Scattered,
                (Values::Winding, _) => Style::Winding,
                (Values::Grid, _) => Style::Lattice,
                (Values::Aab, _) if last_word.is_some_and(|it| it.key == site.key) => Style::Aab,
                (Values::Aab, _) if site.is_long_word() => Style::Low,
                (Values::Random | Values::Aab, _) => Style::Any,
                _ if self.is_kind(site) => Style::Any,
                (Values::Equal, _) => Style::Equal,
                // A chain, in a graph.
                (Values::Rising | Values::Falling, Some(End::Second)) => Style::Next,
                (Values::Rising, _) => Style::Rising,
                (Values::Falling, _) => Style::Falling,
                (Values::Widest, Some(End::First)) => Style::Low,
                (Values::Widest, Some(End::Second)) => Style::High,
                (Values::Widest, None) => Style::Ends,
            };
        }
        plan
    }

    /// By a range that starts at another value, or else by turns among the indices of one call.
    fn end_of(&self, site: &Site) -> Option<End> {
        let raises = |first: &Site, second: &Site| {
            let influence = self.influences.of(&first.key);
            influence.raises.contains(&second.key)
                && parent_of(&first.key) == parent_of(&second.key)
        };
        let is_index = |it: &Site| it.is_integer() && self.influences.is_bounded(&it.key);
        let mut beside = self
            .sites
            .iter()
            .filter(|it| it.is_beside(site) && is_index(it));
        match site.sort {
            Sort::Vertex => None,
            _ if self.sites.iter().any(|it| raises(site, it)) => Some(End::First),
            _ if self.sites.iter().any(|it| raises(it, site)) => Some(End::Second),
            _ => (beside.position(|it| it.key == site.key))
                .map(|at| [End::First, End::Second][at % 2]),
        }
    }
}
