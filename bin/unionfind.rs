//! Library Checker, Unionfind.

use ojkit::prelude::*;

const MOST: usize = 10_000_000;

fn main() -> ExitCode {
    run(|input, output| {
        read!(input, vertices in 1..=MOST, queries in 0..=MOST);
        let mut sets = UnionFind::new(vertices);
        for _ in 0..queries {
            read!(input, kind in 0..=1u8, u in 0..vertices, v in 0..vertices);
            match kind {
                0 => _ = sets.union(u, v),
                _ => output.line(u8::from(sets.same(u, v))),
            }
        }
        input.expect_end()
    })
}
