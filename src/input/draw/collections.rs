//! Arrays, and the forms whose values depend on each other. Those turn any wishes into a valid
//! whole, and leave a valid whole as it is.

use super::plan::Given;
use super::stated::Stated;
use super::values::{Position, Span};
use super::{with_drawer, Drawer};
use crate::drawing::{Lack, Sort, Style};
use crate::input::Input;
use crate::union_find::UnionFind;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::{Range, RangeBounds};

type Edge = [usize; 2];

/// The indices of an array, which tell the drawing where it is.
pub struct Elements {
    indices: Range<usize>,
    is_drawn: bool,
}

impl Iterator for Elements {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let index = self.indices.next();
        if self.is_drawn {
            with_drawer(|drawer| match index {
                Some(index) => drawer.start_element(index),
                None => drawer.close_array(),
            });
        }
        index
    }
}

impl Input<'_> {
    pub(in crate::input) fn draw_array(&mut self, name: &str, indices: Range<usize>) -> Elements {
        self.draw(|drawer| drawer.open_array(name, indices.end));
        let is_drawn = self.checks.is_drawn;
        Elements { indices, is_drawn }
    }

    pub(in crate::input) fn draw_distinct<T: Display>(
        &mut self,
        name: &str,
        kind: &str,
        range: &impl RangeBounds<T>,
        len: usize,
        rises: bool,
    ) {
        self.draw(|drawer| drawer.distinct(name, Stated::integers(range, kind), len, rises));
    }

    /// A simple graph with so many edges, or else a tree.
    pub(in crate::input) fn draw_edges(
        &mut self,
        name: &str,
        vertices: usize,
        edges: Option<usize>,
        first: usize,
    ) {
        self.draw(|drawer| drawer.edges(name, vertices, edges, first));
    }
}

impl Drawer {
    fn open_array(&mut self, name: &str, len: usize) {
        let site = self.next_site();
        self.describe(site, name, Sort::Array, Span::of(1), Lack::Nothing);
        if self.plan.verbatim.is_none() {
            self.take_given(site);
        }
        self.record(site, &len.to_string());
        self.make_room(len, 0);
        *self.path.last_mut().expect("it has a place") -= 1;
        self.path.push(0);
        self.positions.push(Position { index: 0, len });
    }

    fn start_element(&mut self, index: usize) {
        *self.path.last_mut().expect("an array is open") = 0;
        self.positions.last_mut().expect("an array is open").index = index;
    }

    fn close_array(&mut self) {
        self.positions.pop();
        self.path.pop();
        *self.path.last_mut().expect("it has a place") += 1;
    }

    /// If the input is only being read, passes on so many tokens, for these sites in turn.
    fn pass_on(&mut self, sites: &[usize], count: usize) -> bool {
        let is_verbatim = self.plan.verbatim.is_some();
        for &site in sites.iter().cycle().take(count).filter(|_| is_verbatim) {
            let token = self.take_given(site);
            self.emit(site, token.text().unwrap_or_default());
        }
        is_verbatim
    }

    fn distinct(&mut self, name: &str, stated: Stated, len: usize, rises: bool) {
        self.open_array(name, len);
        if len > 0 {
            let site = self.next_site();
            let span = self.span(site, name, Sort::Integer, stated, stated.lack(Lack::Range));
            if !self.pass_on(&[site], len) {
                self.distinct_values(site, span, len, rises);
            }
        }
        self.close_array();
    }

    fn distinct_values(&mut self, site: usize, span: Span, len: usize, rises: bool) {
        if span.width() < len as u128 - 1 {
            self.stop_at_empty(site, span);
        }
        let setting = &self.plan.sites[site].setting;
        let (style, reach) = (setting.style, setting.reach.max(len as u128));
        let mut values = Vec::with_capacity(len);
        for index in 0..len {
            self.start_element(index);
            let given = self.take_given(site);
            // A wish beyond the span still tells the order.
            let wish = given.text().and_then(|text| text.parse().ok());
            let chosen = self.choose(site, &given, wish, span, style, reach);
            values.push((wish.unwrap_or(chosen), index));
        }
        values.sort_unstable();
        let mut floor = span.least;
        for (rank, (value, _)) in values.iter_mut().enumerate() {
            *value = floor.max(*value).min(span.most - (len - 1 - rank) as i128);
            floor = value.saturating_add(1);
        }
        if !rises {
            values.sort_unstable_by_key(|&(_, index)| index);
        }
        values.iter().for_each(|(value, _)| self.emit(site, value));
    }

    fn edges(&mut self, name: &str, vertices: usize, edges: Option<usize>, first: usize) {
        let count = edges.unwrap_or(vertices.saturating_sub(1));
        self.open_array(name, count);
        if count > 0 {
            let (sites, first) = ([self.next_site(), self.next_site()], first as i128);
            let span = Span {
                least: first,
                most: first + vertices as i128 - 1,
            };
            for site in sites {
                self.describe(site, name, Sort::Integer, span, Lack::Nothing);
            }
            if !self.pass_on(&sites, 2 * count) {
                if count > vertices.saturating_mul(vertices.saturating_sub(1)) / 2 {
                    self.stop_at_empty(sites[0], span);
                }
                let wishes = self.wished_edges(sites, vertices, count, first);
                for edge in Self::valid_edges(wishes, vertices, edges.is_none()) {
                    for (site, end) in sites.into_iter().zip(edge) {
                        self.emit(site, end as i128 + first);
                    }
                }
            }
        }
        self.close_array();
    }

    fn wished_edges(
        &mut self,
        sites: [usize; 2],
        vertices: usize,
        count: usize,
        first: i128,
    ) -> Vec<Edge> {
        let style = self.plan.sites[sites[0]].setting.style;
        let shape = self.shape(style, vertices, count);
        let mut wished_end = |site, otherwise| match self.take_given(site) {
            Given::Anew(_) => self.random.below(vertices),
            given => (given.text().and_then(|text| text.parse::<i128>().ok()))
                .map_or(otherwise, |end| (end - first).max(0) as usize),
        };
        let wished = |[u, v]: Edge| [wished_end(sites[0], u), wished_end(sites[1], v)];
        let mut edges: Vec<_> = shape.into_iter().map(wished).collect();
        // Where a vertex has been cut away, the others close the gap.
        if edges.iter().flatten().any(|&end| end >= vertices) {
            let mut used = edges.concat();
            used.sort_unstable();
            used.dedup();
            for end in edges.iter_mut().flatten() {
                *end = used.partition_point(|it| it < end).min(vertices - 1);
            }
        }
        edges
    }

    /// A path, a star, a caterpillar or a random tree, and then random edges.
    fn shape(&mut self, style: Style, vertices: usize, count: usize) -> Vec<Edge> {
        let (random, spine) = (&mut self.random, vertices.div_ceil(2));
        let edge = |child: usize| match style {
            _ if child >= vertices => [random.below(vertices), random.below(vertices)],
            Style::High | Style::Rising | Style::Ends => [child - 1, child],
            Style::Falling => [vertices - child, vertices - child - 1],
            Style::Low | Style::Simplest => [0, child],
            Style::Equal if child < spine => [child - 1, child],
            Style::Equal => [child - spine, child],
            Style::Pair => [(child - 1) / 2, child],
            // A graph need not be connected.
            _ if count != vertices - 1 => [random.below(vertices), random.below(vertices)],
            _ => [random.below(child), child],
        };
        let mut edges: Vec<_> = (1..=count).map(edge).collect();
        let is_plain = matches!(
            style,
            Style::High
                | Style::Rising
                | Style::Falling
                | Style::Low
                | Style::Simplest
                | Style::Equal
        );
        if !is_plain && count + 1 >= vertices {
            let mut labels: Vec<_> = (0..vertices).collect();
            for at in 1..vertices {
                labels.swap(at, random.below(at + 1));
            }
            for at in 0..count {
                edges[at] = edges[at].map(|end| labels[end]);
                edges[at].rotate_left(random.below(2));
                edges.swap(at, random.below(at + 1));
            }
        }
        edges
    }

    /// Each edge that does not fit gives way to the first that does.
    fn valid_edges(mut edges: Vec<Edge>, vertices: usize, is_tree: bool) -> Vec<Edge> {
        let (mut parts, mut taken) = (
            UnionFind::new(if is_tree { vertices } else { 0 }),
            HashSet::new(),
        );
        let mut fits = |&[u, v]: &Edge| match is_tree {
            true => parts.union(u, v),
            false => u != v && taken.insert((u.min(v), u.max(v))),
        };
        let misfits: Vec<_> = edges.iter_mut().filter(|edge| !fits(edge)).collect();
        let mut spare = (1..vertices).flat_map(|gap| (gap..vertices).map(move |v| [v - gap, v]));
        for edge in misfits {
            *edge = spare.find(&mut fits).expect("there are enough pairs");
        }
        edges
    }
}
