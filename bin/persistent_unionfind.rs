//! Library Checker, Persistent Unionfind: walks the tree of versions, undoing on the way back.

use ojkit::prelude::*;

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
    run(|input, output| {
        read!(input, vertices in 1..=MOST, queries in 0..=MOST);
        let mut tree = vec![Node::default()];
        // The queries before a bad one are still answered.
        let read = (0..queries).try_for_each(|_| read_query(input, vertices, &mut tree));
        for connected in answers(vertices, &mut tree).into_iter().flatten() {
            output.line(u8::from(connected));
        }
        read.and_then(|()| input.expect_end())
    })
}

fn read_query(input: &mut Input, vertices: usize, tree: &mut Vec<Node>) -> Result<()> {
    let node = tree.len() as u32;
    read!(input, kind in 0..=1u8, version in -1..=i64::from(node) - 2);
    let parent = &mut tree[(version + 1) as usize];
    if parent.is_question {
        let expected = "a version made by a query of type 0";
        return Err(Error::unexpected(expected, &version.to_string()));
    }
    read!(input, edge: (usize in 0..vertices, usize in 0..vertices));
    let next_sibling = parent.first_child.replace(node);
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
