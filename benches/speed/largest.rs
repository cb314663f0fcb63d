//! `judge test --largest` on a round's everyday inputs. Each solution only reads.

use crate::measure::{compare, succeed, Basis, Side};
use crate::tool::{judge_as_from_a_shell, package_of};
use std::process::{Command, Stdio};

struct Problem {
    name: &'static str,
    reads: &'static str,
}

const BY_FORMS: [Problem; 6] = [
    Problem {
        name: "maze",
        reads: r#"read!(input, h: usize in 1..=1000, w: usize in 1..=1000, g: Once("SG", [Bytes(w, ".#"); h]));"#,
    },
    Problem {
        name: "weighted_graph",
        reads: "read!(input, n: usize in 2..=2e5, m: usize in n - 1..=2e5, a: [i64 in 0..=1e9; n]);
            read!(input, edges: Graph1(n, m, Connected, Ordered; i64 in 0..=1e9));",
    },
    Problem {
        name: "weighted_tree",
        reads: "read!(input, n: usize in 2..=2e5, edges: Tree1(n; i64 in 1..=1e9));",
    },
    Problem {
        name: "tall_grid",
        reads: r#"read!(input, h: usize in 1..=2e5, w: usize in 1..=2e5);
            require!(input, h * w <= 200_000);
            read!(input, g: [Bytes(w, ".#"); h]);"#,
    },
    Problem {
        name: "many_grids",
        reads: "for _ in 0..read!(input => usize in 1..=1e4) {
                read!(input, n: usize in 1..=1000, m: usize in 1..=1000);
                require!(input, Summed(n * m) <= 1e6);
                read!(input, a: [[i32 in 0..=1000; m]; n]);
            }",
    },
    Problem {
        name: "queue",
        reads: "let mut held = 0usize;
            for _ in 0..read!(input => usize in 1..=3e5) {
                match read!(input => u8 in 1..=3) {
                    1 => { read!(input, x: i64 in 1..=1e9); held += 1 }
                    2 => { require!(input, held > 0); held -= 1 }
                    _ => { read!(input, k: Usize1 in 1..=held); }
                }
            }",
    },
];

const BY_CONDITIONS: [Problem; 3] = [
    Problem {
        name: "counted_maze",
        reads: r#"read!(input, h: usize in 1..=1000, w: usize in 1..=1000, g: [Bytes(w, ".#SG"); h]);
            let count = |c| g.iter().flatten().filter(|&&it| it == c).count();
            require!(input, count(b'S') == 1 && count(b'G') == 1);"#,
    },
    Problem {
        name: "united_graph",
        reads: "read!(input, n: usize in 2..=2e5, m: usize in n - 1..=2e5, a: [i64 in 0..=1e9; n]);
            read!(input, edges: [(Usize1 in 1..=n, Usize1 in 1..=n, i64 in 0..=1e9); m]);
            let mut sets = UnionFind::new(n);
            edges.iter().for_each(|it| _ = sets.union(it.0, it.1));
            require!(input, sets.set_count() == 1 && edges.iter().all(|it| it.0 < it.1));",
    },
    Problem {
        name: "united_tree",
        reads: "read!(input, n: usize in 2..=2e5);
            let mut sets = UnionFind::new(n);
            for _ in 1..n {
                read!(input, u: Usize1 in 1..=n, v: Usize1 in 1..=n, w: i64 in 1..=1e9);
                require!(input, sets.union(u, v));
            }",
    },
];

pub fn all() {
    let judge = judge_as_from_a_shell();
    let package = package_of(&judge, 2);
    for Problem { name, reads } in BY_FORMS.iter().chain(&BY_CONDITIONS) {
        let mut new = Command::new(&judge);
        succeed((new.args(["new", name]).current_dir(&package)).stdout(Stdio::null()));
        let source = format!(
            "#![allow(unused)]\nuse ojkit::prelude::*;\nfn main() -> ExitCode {{ run(|input, _| {{ {reads}\nOk(()) }}) }}"
        );
        std::fs::write(package.join(format!("bin/{name}.rs")), source).unwrap();
    }
    let run = |words: String| (Side::new(&words, &judge).args(words.split(' '))).within(&package);
    let largest = |name| run(format!("test {name} --largest"));
    let sides = (["example"].into_iter().chain(BY_FORMS.map(|it| it.name))).map(largest);
    compare("the largest inputs", 5, Basis::Wall, &Vec::from_iter(sides));
    let sides = BY_CONDITIONS.map(|it| largest(it.name).exiting_with(1));
    compare("until a condition is given up", 3, Basis::Wall, &sides);
    let sides = ["example", "maze"].map(|name| run(format!("stress {name}")));
    compare("a hunt of 1,000 runs", 3, Basis::Wall, &sides);
}
