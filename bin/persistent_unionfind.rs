//! Library Checker, Persistent Unionfind: walks the tree of versions, undoing on the way back.

use ojkit::input::{all, number, Error, Input, Result};
use ojkit::solution::{self, Output};
use ojkit::union_find::RollbackUnionFind;
use proconio::input;
use std::process::ExitCode;

const MOST: usize = 10_000_000;

/// A node of the tree. Node 0 is the empty graph, and node i + 1 is query i.
#[derive(Default)]
struct Node {
    is_question: bool,
    edge: (usize, usize),
    first_child: Option<u32>,
    next_sibling: Option<u32>,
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
    let mut tree = vec![Node::default()];
    // The queries before a bad one are still answered.
    let read = (0..queries).try_for_each(|_| read_query(input, vertices, &mut tree));
    for connected in answers(vertices, &mut tree).into_iter().flatten() {
        writeln!(output, "{}", u8::from(connected));
    }
    read.and_then(|()| input.expect_end())
}

fn read_query(input: &mut Input, vertices: usize, tree: &mut Vec<Node>) -> Result<()> {
    let (earlier, vertex) = (
        -1..=tree.len() as i64 - 2,
        number("a vertex", 0..=vertices - 1),
    );
    input! { from &mut *input, start: with all((number("a query type", 0..=1u8), number("a version", earlier))) }
    let (kind, version) = start?;
    let parent = (version + 1) as usize;
    if tree[parent].is_question {
        return Err(Error::unexpected(
            "a version made by a query of type 0",
            &version.to_string(),
        ));
    }
    input! { from &mut *input, edge: with all((vertex, vertex)) }
    let (edge, node) = (edge?, tree.len() as u32);
    let next_sibling = tree[parent].first_child.replace(node);
    tree.push(Node {
        is_question: kind == 1,
        edge,
        first_child: None,
        next_sibling,
    });
    Ok(())
}

/// The answer at each node that is a question. The tree is too deep for recursion.
fn answers(vertices: usize, tree: &mut [Node]) -> Vec<Option<bool>> {
    let mut sets = RollbackUnionFind::new(vertices);
    let mut answers = vec![None; tree.len()];
    let mut path = vec![(0, sets.snapshot())];
    while let Some((node, before)) = path.pop() {
        let Some(child) = tree[node].first_child.map(|child| child as usize) else {
            sets.rollback(before);
            continue;
        };
        tree[node].first_child = tree[child].next_sibling;
        path.extend([(node, before), (child, sets.snapshot())]);
        let (u, v) = tree[child].edge;
        if tree[child].is_question {
            answers[child] = Some(sets.same(u, v));
        } else {
            sets.union(u, v);
        }
    }
    answers
}
