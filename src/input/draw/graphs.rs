//! Settles the edges of a tree or a graph. Any wishes become a valid whole, and a valid whole stays as it is.

use super::plan::Given;
use super::values::Span;
use super::Drawer;
use crate::drawing::{Lack, Sort, Style};
use crate::input::structures::{Edge, Graph, Spanning};
use crate::input::Input;
use crate::input::Property::*;

/// More vertices than this have too few edges for their numbers to matter.
const MOST_TO_SHUFFLE: usize = 5_000_000;

impl Input<'_> {
    /// Before its array is opened, as that may be too large to draw.
    pub(in crate::input) fn stop_unless_possible(&mut self, name: &str, graph: Graph) {
        self.draw(|drawer| {
            if !graph.is_possible() && drawer.plan.verbatim.is_none() {
                let (
                    site,
                    Graph {
                        vertices, edges, ..
                    },
                ) = (drawer.coming_site(), graph);
                drawer.describe(site, name, Sort::Array, Span::of(1), Lack::Nothing);
                let reason = format!("no such graph has {vertices} vertices and {edges} edges");
                drawer.stop_for_room(site, reason);
            }
        });
    }

    pub(in crate::input) fn draw_edges(&mut self, name: &str, graph: Graph) {
        if graph.edges > 0 {
            self.draw(|drawer| drawer.edges(name, graph));
        }
    }
}

/// All pairs of vertices: a path first, and then ever further apart on it.
fn near_pairs(vertices: usize) -> impl Iterator<Item = Edge> + Clone {
    (1..vertices).flat_map(move |gap| (gap..vertices).map(move |v| [v - gap, v]))
}

fn rising([u, v]: Edge) -> Edge {
    [u.min(v), u.max(v)]
}

impl Drawer {
    fn edges(&mut self, name: &str, graph: Graph) {
        let (sites, first) = ([self.next_site(), self.next_site()], graph.first as i128);
        let span = Span {
            least: first,
            most: first + graph.vertices as i128 - 1,
        };
        for site in sites {
            self.describe(site, name, Sort::Vertex, span, Lack::Nothing);
        }
        if self.plan.verbatim.is_none() {
            let edges = graph.made_valid(self.wished_edges(sites, graph));
            for (end, site) in sites.into_iter().enumerate() {
                let ends = edges.iter().rev().map(|edge| edge[end] as i128 + first);
                self.plan.sites[site].settled = ends.collect();
            }
        }
    }

    fn wished_edges(&mut self, sites: [usize; 2], graph: Graph) -> Vec<Edge> {
        let mut edges = self.shape(self.plan.sites[sites[0]].setting.style, graph);
        for (end, site) in sites.into_iter().enumerate() {
            for (edge, given) in edges.iter_mut().zip(self.coming_given(site, graph.edges)) {
                let wish = given.number().map(|it| (it - graph.first as i128).max(0));
                edge[end] = match given {
                    Given::Anew(_) => self.random.below(graph.vertices),
                    _ => wish.map_or(edge[end], |it| it as usize),
                };
            }
        }
        // Where a vertex has been cut away, the others close the gap.
        if edges.iter().flatten().any(|&end| end >= graph.vertices) {
            let mut used = edges.concat();
            used.sort_unstable();
            used.dedup();
            for end in edges.iter_mut().flatten() {
                *end = used.partition_point(|it| it < end).min(graph.vertices - 1);
            }
        }
        edges
    }

    /// It starts with a tree whose edges lead away from vertex 0, unless it is random and need not.
    fn shape(&mut self, style: Style, graph: Graph) -> Vec<Edge> {
        use Style::*;
        let (random, vertices) = (&mut self.random, graph.vertices);
        let (spine, width) = (vertices.div_ceil(2), (vertices as f64).sqrt() as usize);
        let tree = |parent: &mut dyn FnMut(usize) -> usize| {
            Vec::from_iter((1..vertices).take(graph.edges).map(|it| [parent(it), it]))
        };
        let mut edges = match style {
            High | Rising | Falling | Ends => near_pairs(vertices).take(graph.edges).collect(),
            Low | Simplest => tree(&mut |_| 0),
            Equal => tree(&mut |child| child - if child < spine { 1 } else { spine }),
            Pair => tree(&mut |child| (child - 1) / 2),
            Lattice => {
                let comb = tree(&mut |child| child - if child % width == 0 { width } else { 1 });
                let rest = (width..vertices).filter(|it| it % width > 0);
                let all = comb.into_iter().chain(rest.map(|it| [it - width, it]));
                all.take(graph.edges).collect()
            }
            _ if graph.is(Connected) || graph.edges + 1 == vertices => {
                tree(&mut |child| random.below(child))
            }
            _ => Vec::new(),
        };
        let may_have_cycles = graph.is(Directed) && !graph.is(Acyclic) && !graph.is(Ordered);
        if let (Some(ring), Ends, true) = (edges.get_mut(vertices - 1), style, may_have_cycles) {
            *ring = [vertices - 1, 0];
        }
        edges.resize_with(graph.edges, || {
            let edge = [random.below(vertices), random.below(vertices)];
            if graph.is(Acyclic) {
                rising(edge)
            } else {
                edge
            }
        });
        match style {
            Falling => {
                edges.reverse();
                let turned = edges.iter_mut().filter(|_| !graph.is(Directed));
                turned.for_each(|edge| edge.reverse());
            }
            High | Rising | Low | Simplest | Equal | Lattice => {}
            _ if vertices > MOST_TO_SHUFFLE => {}
            _ => self.shuffle(&mut edges, graph),
        }
        edges
    }

    fn shuffle(&mut self, edges: &mut [Edge], graph: Graph) {
        let fixed = match graph.is(Directed) {
            true if graph.is(Ordered) => graph.vertices,
            true => graph.is(Connected).into(),
            false => 0,
        };
        let mut labels = Vec::from_iter(0..graph.vertices);
        for at in fixed..graph.vertices {
            labels.swap(at, fixed + self.random.below(at + 1 - fixed));
        }
        for at in 0..edges.len() {
            edges[at] = edges[at].map(|end| labels[end]);
            edges[at].rotate_left(if graph.is(Directed) {
                0
            } else {
                self.random.below(2)
            });
            edges.swap(at, self.random.below(at + 1));
        }
    }
}

impl Graph<'_> {
    fn is_possible(self) -> bool {
        let (vertices, has_cycles) = (self.vertices as u128, !self.is(Acyclic));
        let ways = 1 + u128::from(self.is(Directed) && has_cycles && !self.is(Ordered));
        let loops = vertices * u128::from(self.is(Loops) && has_cycles);
        let most = match vertices * vertices.saturating_sub(1) / 2 * ways + loops {
            _ if self.is_forest() => vertices.saturating_sub(1),
            1.. if self.is(Multi) => u128::MAX,
            pairs => pairs,
        };
        self.edges as u128 <= most && (!self.is(Connected) || self.edges + 1 >= self.vertices)
    }

    /// Each edge that does not fit gives way to one that the graph lacks, or else to the first that fits.
    fn made_valid(self, mut edges: Vec<Edge>) -> Vec<Edge> {
        let mut by_rank = Vec::new();
        if self.is(Ordered) {
            edges.iter_mut().for_each(|edge| *edge = rising(*edge));
        } else if self.is(Directed) && self.is(Acyclic) {
            let ranks = self.ranks(&edges);
            for edge in &mut edges {
                edge.sort_by_key(|&end| ranks[end]);
            }
            by_rank = Vec::from_iter(0..self.vertices);
            by_rank.sort_unstable_by_key(|&vertex| ranks[vertex]);
        }
        let mut sieve = self.sieve();
        let mut fits = |edge: &Edge| sieve.objection_to(*edge).is_none();
        let (kept, misfits): (Vec<_>, Vec<_>) = (0..edges.len()).partition(|&at| fits(&edges[at]));
        let (mut misfits, mut spare) = (misfits.into_iter(), Vec::new());
        if self.is(Connected) {
            let fitting = Vec::from_iter(kept.iter().map(|&at| edges[at]));
            let Spanning { is_needed, joins } = self.span(&fitting);
            spare.extend(
                kept.iter()
                    .zip(is_needed)
                    .filter(|it| !it.1)
                    .map(|it| *it.0),
            );
            for join in joins.into_iter().filter(&mut fits) {
                edges[misfits
                    .next()
                    .or_else(|| spare.pop())
                    .expect("it is possible")] = join;
            }
        }
        let forward = near_pairs(self.vertices);
        let backward = forward.clone().filter(|_| !self.is(Acyclic));
        let mut others = (forward.map(|edge| edge.map(|end| *by_rank.get(end).unwrap_or(&end))))
            .chain(backward.map(|[u, v]| [v, u]))
            .chain((0..self.vertices).map(|it| [it, it]))
            .cycle();
        for at in misfits {
            edges[at] = others.find(&mut fits).expect("it is possible");
        }
        edges
    }
}
