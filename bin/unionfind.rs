//! Library Checker, Unionfind.

use ojkit::input::{all, number, Input, Result};
use ojkit::solution::{self, Output};
use ojkit::union_find::UnionFind;
use proconio::input;
use std::process::ExitCode;

const MOST: usize = 10_000_000;

fn main() -> ExitCode {
    solution::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    input! {
        from &mut *input,
        sizes: with all((number("the number of vertices", 1..=MOST), number("the number of queries", 0..=MOST))),
    }
    let (vertices, queries) = sizes?;
    let vertex = number("a vertex", 0..=vertices - 1);
    let mut sets = UnionFind::new(vertices);
    for _ in 0..queries {
        input! { from &mut *input, query: with all((number("a query type", 0..=1u8), vertex, vertex)) }
        match query? {
            (0, u, v) => _ = sets.union(u, v),
            (_, u, v) => writeln!(output, "{}", u8::from(sets.same(u, v))),
        }
    }
    input.expect_end()
}
