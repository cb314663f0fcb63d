//! UVa 10178, Count the Faces.
//!
//! A drawing without edges has one face. An edge between two nodes that are connected already
//! closes a cycle and adds a face; any other edge adds none.

use ojkit::input::{all, count, Input, Result};
use ojkit::solution::{self, Output};
use ojkit::union_find::UnionFind;
use proconio::input;
use std::process::ExitCode;

/// A node's name is an ASCII character, which serves as its element.
const NAMES: usize = 128;

fn main() -> ExitCode {
    solution::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut graph = UnionFind::default();
    while !input.is_empty() {
        input! {
            from &mut *input,
            sizes: with all((count("the number of nodes"), count("the number of edges"))),
        }
        let (_nodes, edges) = sizes?;
        graph.reset(NAMES);
        let mut faces = 1;
        input.name_pairs(edges, |a, b| {
            faces += u64::from(!graph.union(a.into(), b.into()));
        })?;
        writeln!(output, "{faces}");
    }
    Ok(())
}
