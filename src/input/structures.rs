//! What the elements of a list must be to each other. Both the checks and the drawing go by this.

use super::Property::{self, *};
use crate::union_find::UnionFind;
use std::collections::HashSet;

/// How each value of a list stands to those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Distinct,
    Increasing,
    Sorted,
}

pub type Edge = [usize; 2];

#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub vertices: usize,
    pub edges: usize,
    /// The number that the first vertex has in the input.
    pub first: usize,
    pub properties: &'a [Property],
    pub is_tree: bool,
}

/// Takes edges one by one, as far as each may stand beside those before it.
pub struct Sieve<'a> {
    graph: Graph<'a>,
    parts: UnionFind,
    taken: HashSet<Edge>,
}

/// The edges that leave each vertex, as a linked list.
pub struct Exits {
    first: Vec<Option<usize>>,
    next: Vec<Option<usize>>,
}

impl<'a> Graph<'a> {
    pub fn is(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }

    pub fn is_forest(&self) -> bool {
        self.is_tree || self.is(Acyclic) && !self.is(Directed)
    }

    pub fn sieve(self) -> Sieve<'a> {
        Sieve {
            graph: self,
            parts: UnionFind::new(if self.is_forest() { self.vertices } else { 0 }),
            taken: HashSet::with_capacity(if self.is_forest() {
                0
            } else {
                self.edges.min(1 << 20)
            }),
        }
    }

    /// What only the whole shows.
    pub fn objection_to(&self, edges: &[Edge]) -> Option<String> {
        if self.is(Directed) && self.is(Acyclic) {
            let ranks = self.ranks(edges);
            if edges.iter().any(|&[u, v]| ranks[u] >= ranks[v]) {
                return Some("a cycle".into());
            }
        }
        let joins = self.is(Connected).then(|| self.span(edges).joins)?;
        let [first, lost] = [0, joins.first()?[1]].map(|vertex| vertex + self.first);
        Some(format!("no way from {first} to {lost}"))
    }

    /// Each vertex's place in an order in which all edges lead forward, unless they form a cycle.
    pub fn ranks(&self, edges: &[Edge]) -> Vec<usize> {
        let (exits, mut entries) = (Exits::of(self.vertices, edges), vec![0; self.vertices]);
        edges.iter().for_each(|&[_, v]| entries[v] += 1);
        // The first vertex reaches all others, and so comes before them.
        if let (Some(entries), true) = (entries.first_mut(), self.is(Connected)) {
            *entries = 0;
        }
        let (mut ranks, mut rank) = (vec![usize::MAX; self.vertices], 0);
        let mut ready = Vec::from_iter((0..self.vertices).rev().filter(|&it| entries[it] == 0));
        let mut on_cycles = 0..self.vertices;
        while let Some(vertex) = ready.pop().or_else(|| on_cycles.next()) {
            if ranks[vertex] == usize::MAX {
                (ranks[vertex], rank) = (rank, rank + 1);
                for [_, v] in exits.from(vertex).map(|edge| edges[edge]) {
                    entries[v] -= 1;
                    ready.extend((entries[v] == 0).then_some(v));
                }
            }
        }
        ranks
    }

    pub fn span(&self, edges: &[Edge]) -> Spanning {
        if !self.is(Directed) {
            let mut parts = UnionFind::new(self.vertices);
            let is_needed = edges.iter().map(|&[u, v]| parts.union(u, v)).collect();
            let apart = (1..self.vertices).filter(|&it| parts.union(0, it));
            let joins = apart.map(|it| [0, it]).collect();
            return Spanning { is_needed, joins };
        }
        let (exits, mut is_reached) = (Exits::of(self.vertices, edges), vec![false; self.vertices]);
        let (mut is_needed, mut joins) = (vec![false; edges.len()], Vec::new());
        for start in 0..self.vertices {
            if !std::mem::replace(&mut is_reached[start], true) {
                joins.extend((start > 0).then_some([0, start]));
                let mut stack = vec![start];
                while let Some(vertex) = stack.pop() {
                    for edge in exits.from(vertex) {
                        is_needed[edge] = !std::mem::replace(&mut is_reached[edges[edge][1]], true);
                        stack.extend(is_needed[edge].then_some(edges[edge][1]));
                    }
                }
            }
        }
        Spanning { is_needed, joins }
    }
}

/// A tree that leads from the first vertex to all others.
pub struct Spanning {
    /// For each edge, whether the tree has it.
    #[cfg_attr(not(feature = "draw"), allow(dead_code))]
    pub is_needed: Vec<bool>,
    /// The tree's edges that the graph lacks.
    pub joins: Vec<Edge>,
}

impl Sieve<'_> {
    /// Takes it, unless there is an objection.
    pub fn objection_to(&mut self, [u, v]: Edge) -> Option<&'static str> {
        let graph = self.graph;
        let key = match graph.is(Directed) {
            true => [u, v],
            false => [u.min(v), u.max(v)],
        };
        if graph.is(Ordered) && u > v {
            Some("which starts with its larger end")
        } else if graph.is_forest() {
            (!self.parts.union(u, v)).then_some("which closes a cycle")
        } else if u == v && (!graph.is(Loops) || graph.is(Acyclic)) {
            Some("which is a loop")
        } else {
            (!graph.is(Multi) && !self.taken.insert(key)).then_some("which is repeated")
        }
    }
}

impl Exits {
    fn of(vertices: usize, edges: &[Edge]) -> Self {
        let mut first = vec![None; vertices];
        let link = |(edge, &[from, _]): (usize, &Edge)| first[from].replace(edge);
        let next = edges.iter().enumerate().map(link).collect();
        Self { first, next }
    }

    fn from(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.first[vertex], |&edge| self.next[edge])
    }
}
