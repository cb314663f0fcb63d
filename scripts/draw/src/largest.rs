//! The largest inputs, in the shapes that break slow or narrow code.

use crate::model::Model;
use crate::plan::Plan;
use crate::trace::Site;
use ojkit::drawing::{Lack, Setting, Sort, Style};
use std::fmt;

/// Where nothing states how many cases there can be.
const UNCOUNTED_CASES: usize = 10;

#[derive(Clone, Copy)]
pub struct Shape {
    /// `None` if the input has no cases.
    cases: Option<Cases>,
    values: Values,
    /// The one kind that all queries have.
    kind: Option<i128>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cases {
    One,
    Most,
}

/// A tree is random, a path, a star, a caterpillar, a path, a path backward, and a shuffled path.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Values {
    Random,
    Highest,
    Lowest,
    Equal,
    Rising,
    Falling,
    /// Two indices lie as far apart as they can.
    Widest,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cases = match self.cases {
            None => "",
            Some(Cases::One) => "one-case-",
            Some(Cases::Most) => "most-cases-",
        };
        write!(f, "{cases}{}", format!("{:?}", self.values).to_lowercase())?;
        self.kind.map_or(Ok(()), |kind| write!(f, "-kind-{kind}"))
    }
}

impl Model {
    pub fn shapes(&self) -> Vec<Shape> {
        use Values::*;
        let all = [Random, Highest, Lowest, Equal, Rising, Falling, Widest];
        let shapes = |cases, values: &[Values]| {
            Vec::from_iter(values.iter().map(|&values| Shape {
                cases,
                values,
                kind: None,
            }))
        };
        let kinds = self
            .kind_of_query()
            .into_iter()
            .flat_map(|site| site.simplest()..=site.most);
        let of_each_kind = |cases| {
            Vec::from_iter(kinds.clone().map(|kind| Shape {
                cases,
                values: Widest,
                kind: Some(kind),
            }))
        };
        let has = |test: &dyn Fn(&Site) -> bool| self.sites.iter().any(test);
        if !has(&|site| self.influences.counts_cases(&site.key)) {
            return [shapes(None, &all), of_each_kind(None)].concat();
        }
        // Unless the cases share a sum, the most of them are the most work.
        let (main, other) = match has(&|site| site.sort == Sort::Summed) {
            true => (Cases::One, Cases::Most),
            false => (Cases::Most, Cases::One),
        };
        [
            shapes(Some(main), &all),
            shapes(Some(other), &all[..3]),
            of_each_kind(Some(main)),
        ]
        .concat()
    }

    /// The first number of a loop's rounds, if it is one of a few.
    fn kind_of_query(&self) -> Option<&Site> {
        let leads = |site: &Site| {
            self.sites
                .iter()
                .any(|it| self.influences.of(&it.key).leader.as_ref() == Some(&site.key))
        };
        let is_stated = |site: &Site| site.is_integer() && site.lack == Lack::Nothing;
        self.sites.iter().find(|site| {
            is_stated(site)
                && self.is_kind(site)
                && !self.influences.of(&site.key).is_count()
                && leads(site)
        })
    }

    pub fn largest_plan(&self, shape: Shape, seed: u64) -> Plan {
        let mut plan = Plan {
            seed,
            is_small: false,
            lengths: Style::High,
            ..Plan::uniform(Setting::new(Style::Any, u128::MAX))
        };
        let mut first_index = None;
        for site in &self.sites {
            let is_count = self.influences.of(&site.key).is_count() || site.sort == Sort::Summed;
            let is_index = site.is_integer() && !is_count && self.influences.is_bounded(&site.key);
            let is_second_index =
                is_index && first_index.replace(site.place()) == Some(site.place());
            let style = match shape.values {
                _ if is_count => Style::High,
                Values::Random => Style::Any,
                Values::Highest => Style::High,
                Values::Lowest => Style::Low,
                _ if self.is_kind(site) => Style::Any,
                Values::Equal => Style::Equal,
                // A chain, in a graph.
                Values::Rising | Values::Falling if is_second_index => Style::Next,
                Values::Rising => Style::Rising,
                Values::Falling => Style::Falling,
                Values::Widest if is_second_index => Style::High,
                Values::Widest if is_index => Style::Low,
                Values::Widest => Style::Ends,
            };
            let setting = plan.setting(&site.key);
            (setting.style, setting.is_count) = (style, is_count);
            if let Some(kind) = shape
                .kind
                .filter(|_| self.kind_of_query().is_some_and(|it| it.key == site.key))
            {
                *setting = Setting::new(Style::High, kind.abs_diff(site.simplest()));
            }
            if shape.cases == Some(Cases::One) && self.influences.counts_cases(&site.key) {
                setting.reach = u128::from(site.least < 1);
            }
            if shape.cases == Some(Cases::Most) && site.sort == Sort::Summed {
                let repeats_it =
                    |it: &&Site| self.influences.of(&it.key).repeats.contains(&site.key);
                let cases = self
                    .sites
                    .iter()
                    .find(repeats_it)
                    .map_or(1, |it| it.most.max(1));
                setting.reach = (site.most / cases - site.least).max(0) as u128;
            }
            if self.influences.is_sentinel(&site.key) {
                setting.most_reads = UNCOUNTED_CASES;
            }
        }
        plan
    }
}
