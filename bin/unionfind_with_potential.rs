//! Library Checker, Unionfind with Potential.

use ojkit::prelude::*;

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
    run(|input, output| {
        read!(input, vertices in 1..=MOST, queries in 0..=MOST);
        let mut values = PotentialUnionFind::new(vertices);
        for _ in 0..queries {
            read!(input, kind in 0..=1u8, u in 0..vertices, v in 0..vertices);
            if kind == 0 {
                read!(input, difference in 0..MODULUS);
                output.line(u8::from(values.union(u, v, Residue(difference)).is_ok()));
            } else {
                output.line(
                    values
                        .difference(u, v)
                        .map_or(-1, |Residue(x)| i64::from(x)),
                );
            }
        }
        input.expect_end()
    })
}
