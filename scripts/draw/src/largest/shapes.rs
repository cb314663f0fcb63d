//! Which inputs are drawn.

use super::pen::Pen;
use super::queries::Kinds;
use super::sizes::Sizing;
use super::styles::Values::{self, *};
use crate::trace::{Site, parent_of};
use ojkit::drawing::Sort;

/// Each is tried after each other, and more would take minutes.
const MOST_KINDS_IN_PAIRS: usize = 6;

pub struct Shape {
    pub name: String,
    pub(super) group: Group,
    pub(super) sizing: Sizing,
    pub(super) values: Values,
    pub(super) kinds: Option<Kinds>,
}

/// The shapes that look for one kind of fault. A pass needs some of each group.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Values,
    Sizing(usize),
    Asking(usize),
}

fn shape(sizing: &Sizing, values: Values, group: Group) -> Shape {
    Shape {
        name: sizing.prefix.clone() + &format!("{values:?}").to_lowercase(),
        group,
        sizing: sizing.clone(),
        values,
        kinds: None,
    }
}

impl Pen<'_> {
    pub(super) fn shapes(&self, sizings: &[Sizing]) -> Vec<Shape> {
        let main = &sizings[0];
        let mut values = vec![Random, Highest, Lowest, Equal, Rising, Falling, Widest];
        let sites = &self.drawer.model.sites;
        if sites.iter().any(|it| self.is_row(it)) {
            values.extend([Open, Scattered, Winding]);
        } else if sites.iter().any(Site::is_long_word) {
            values.push(Aab);
        }
        let mut all = Vec::from_iter(values.iter().map(|&it| shape(main, it, Group::Values)));
        all.extend(self.graphs(main).into_iter().flatten());
        for (number, sizing) in sizings.iter().enumerate().skip(1) {
            all.extend([Random, Highest].map(|it| shape(sizing, it, Group::Sizing(number))));
        }
        all.extend(self.phases(main).into_iter().flatten());
        all
    }

    fn is_row(&self, site: &Site) -> bool {
        let mut counts = self.sizes.repeating(&site.key).into_iter();
        let is_fixed_word = site.sort == Sort::Word && !self.sizes.has(&site.key);
        is_fixed_word && counts.any(|it| !self.sizes.counts_cases(it))
    }

    /// Those that need other numbers of vertices and edges than the most.
    fn graphs(&self, main: &Sizing) -> Option<Vec<Shape>> {
        let end = (self.drawer.model.sites.iter()).find(|it| it.sort == Sort::Vertex)?;
        let (list, mut sizes) = (parent_of(&end.key)?, (0..main.values.len()).rev());
        let vertices = sizes
            .clone()
            .find(|&it| self.sizes.influence(it).bounds.contains(&end.key))?;
        let edges = sizes
            .find(|&it| it != vertices && self.sizes.influence(it).stretches.contains(list))?;
        let (n, m) = (main.values[vertices], main.values[edges]);
        let graph = |prefix: &str, values, n_and_m: [i128; 2]| {
            let mut sizing = main.clone();
            sizing.prefix = prefix.into();
            [sizing.values[vertices], sizing.values[edges]] = n_and_m;
            shape(&sizing, values, Group::Values)
        };
        let fewest = (2 * m.max(0)).isqrt() + 2;
        let mut all = vec![graph("", Grid, [n.min(m / 2 + 1), m.min(2 * n)])];
        all.extend((2 * fewest < n).then(|| graph("dense-", Random, [fewest, m])));
        let sparse = [Highest, Lowest].into_iter().filter(|_| m > 3 * n);
        all.extend(sparse.map(|it| graph("sparse-", it, [n, n - 1])));
        let edge_count = self.sizes.sites[edges];
        let least = edge_count.least;
        if least < n / 2
            && !self
                .sizes
                .influence(vertices)
                .raises
                .contains(&edge_count.key)
        {
            all.push(graph("fewest-edges-", Random, [n, least]));
        }
        Some(all)
    }

    fn phases(&self, main: &Sizing) -> Option<Vec<Shape>> {
        let queries = self.queries.as_ref()?;
        let pairs = (0..queries.kinds)
            .flat_map(|filling| (0..queries.kinds).map(move |asking| Kinds { filling, asking }));
        let phase = |kinds @ Kinds { filling, asking }| {
            let [first, second] = [filling, asking].map(|it| queries.name(it));
            let (values, name) = match filling == asking {
                true => (Widest, format!("widest-kind-{first}")),
                false => (Random, format!("kind-{first}-then-{second}")),
            };
            Shape {
                name,
                kinds: Some(kinds),
                ..shape(main, values, Group::Asking(asking))
            }
        };
        let is_tried = |it: &Kinds| it.filling == it.asking || queries.kinds <= MOST_KINDS_IN_PAIRS;
        Some(pairs.filter(is_tried).map(phase).collect())
    }
}
