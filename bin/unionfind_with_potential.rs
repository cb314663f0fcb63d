//! Library Checker, Unionfind with Potential.

use ojkit::input::{all, number, Input, Result};
use ojkit::solution::{self, Output};
use ojkit::union_find::{Group, PotentialUnionFind};
use proconio::input;
use std::process::ExitCode;

const MOST: usize = 10_000_000;
const MODULUS: u32 = 998_244_353;

#[derive(Clone, PartialEq)]
struct Residue(u32);

impl Group for Residue {
    fn identity() -> Self {
        Self(0)
    }

    fn combine(&self, other: &Self) -> Self {
        Self((self.0 + other.0) % MODULUS)
    }

    fn inverse(&self) -> Self {
        Self((MODULUS - self.0) % MODULUS)
    }
}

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
    let mut values = PotentialUnionFind::new(vertices);
    for _ in 0..queries {
        input! { from &mut *input, query: with all((number("a query type", 0..=1u8), vertex, vertex)) }
        let answer = match query? {
            (0, u, v) => {
                input! { from &mut *input, x: with number("a difference", 0..=MODULUS - 1) }
                i64::from(values.union(u, v, Residue(x?)).is_ok())
            }
            (_, u, v) => values.difference(u, v).map_or(-1, |Residue(x)| x.into()),
        };
        writeln!(output, "{answer}");
    }
    input.expect_end()
}
