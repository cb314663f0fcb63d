//! UVa 10178, Count the Faces.
//!
//! A drawing without edges has one face. An edge between two nodes that are connected already
//! closes a cycle and adds a face; any other edge adds none.

use ojkit::prelude::*;

/// A node's name is an ASCII character, which serves as its element.
const NAMES: usize = 128;

fn main() -> ExitCode {
    run(|input, output| {
        let mut graph = UnionFind::default();
        while !input.is_empty() {
            read!(input, _nodes in 0u64.., edges in 0u64..);
            graph.reset(NAMES);
            let mut faces = 1;
            input.name_pairs(edges, |a, b| {
                faces += u64::from(!graph.union(a.into(), b.into()));
            })?;
            output.line(faces);
        }
        Ok(())
    })
}
