//! Trees and graphs as lists of edges, with every check.

use super::collections::{array, index, length, size, Count};
use super::scalars::variable;
use super::structures::Graph;
use super::Property::{self, Acyclic, Connected};
use super::{Error, Input, Result};

pub fn tree(
    input: &mut Input,
    name: &str,
    len: impl Count,
    first: usize,
) -> Result<Vec<(usize, usize)>> {
    tree_with(input, name, len, first, &[], |_, u, v| Ok((u, v)))
}

pub fn graph(
    input: &mut Input,
    name: &str,
    len: impl Count,
    edges: impl Count,
    first: usize,
) -> Result<Vec<(usize, usize)>> {
    graph_with(input, name, len, edges, first, &[], |_, u, v| Ok((u, v)))
}

/// `edge` gets the ends, and reads what follows them.
pub fn tree_with<E>(
    input: &mut Input,
    name: &str,
    len: impl Count,
    first: usize,
    properties: &[Property],
    edge: impl FnMut(&mut Input, usize, usize) -> Result<E>,
) -> Result<Vec<E>> {
    let vertices = size(input, name, len)?;
    let graph = Graph {
        vertices,
        edges: vertices.saturating_sub(1),
        first,
        properties,
        is_tree: true,
    };
    graph.read(input, name, edge)
}

pub fn graph_with<E>(
    input: &mut Input,
    name: &str,
    len: impl Count,
    edges: impl Count,
    first: usize,
    properties: &[Property],
    edge: impl FnMut(&mut Input, usize, usize) -> Result<E>,
) -> Result<Vec<E>> {
    let takes_memory = properties.contains(&Connected) || properties.contains(&Acyclic);
    let graph = Graph {
        vertices: if takes_memory { size } else { length }(input, name, len)?,
        edges: length(input, name, edges)?,
        first,
        properties,
        is_tree: false,
    };
    graph.read(input, name, edge)
}

impl Graph<'_> {
    fn read<E>(
        self,
        input: &mut Input,
        name: &str,
        mut whole_edge: impl FnMut(&mut Input, usize, usize) -> Result<E>,
    ) -> Result<Vec<E>> {
        #[cfg(feature = "draw")]
        input.stop_unless_possible(name, self);
        let (each, mut values) = array(input, name, self.edges)?;
        #[cfg(feature = "draw")]
        input.draw_edges(name, self);
        let (mut sieve, mut edges, first) = (self.sieve(), Vec::new(), self.first);
        let kind = match self.properties {
            _ if self.is_tree => "a tree",
            [] => "a simple graph",
            _ => "a graph",
        };
        for _ in each {
            let mut end = || index(input, name, self.vertices, first);
            let (u, v) = (end()?, end()?);
            if let Some(fault) = sieve.objection_to([u, v]) {
                let edge = format!("{} {}", u + first, v + first);
                let error = Error::unexpected(&variable(name, kind), &edge);
                return Err(input.locate(error).because(fault));
            }
            edges.push([u, v]);
            values.push(whole_edge(input, u, v)?);
        }
        let refuse = |found: &str| input.locate(Error::described(&variable(name, kind), found));
        match self.objection_to(&edges) {
            Some(fault) => Err(refuse(&fault)),
            None => Ok(values),
        }
    }
}
