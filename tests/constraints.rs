//! The forms of `read!` that state a problem's constraints.

mod common;

use ojkit::prelude::*;

#[test]
fn input_that_meets_them_is_read() -> Result<()> {
    let text = b"3  -1 0 1  2 1 0.5  1 3  1 2 3 2  0 1 0 2  3 1 2  1 0 2  .# #.  a-Z \xe9t\xe9 xy";
    let mut input = Input::new(&text[..]);
    read!(
        input,
        n: Summed(1..=3),
        a: [i64 in -1..=1; n],
        edges: [(Usize1 in 1..=n, proconio::marker::Usize1, f64 in 0.0..1.0); 1],
        counted: [u8 in 3..=3],
        (one, zero): (Tree1(n), Tree(n)),
        mut orders: (Permutation1(n), Permutation(3u8)),
        grid: [Bytes(2, ".#"); 2],
        word: Chars(1..=n, "a-zA-Z-"),
        latin: Bytes(3),
        mut last: Chars(..)
    );
    orders.0.reverse();
    last.pop();
    assert_eq!(
        (a, edges, counted),
        (vec![-1, 0, 1], vec![(1, 0, 0.5)], vec![3])
    );
    assert_eq!((one, zero), (vec![(0, 1), (2, 1)], vec![(0, 1), (0, 2)]));
    assert_eq!(orders, (vec![1, 0, 2], vec![1, 0, 2]));
    assert_eq!(grid, [b".#", b"#."]);
    assert_eq!(
        (word, latin, last),
        (vec!['a', '-', 'Z'], b"\xe9t\xe9".into(), vec!['x'])
    );
    input.expect_end()
}

#[test]
fn graphs_and_distinct_values_are_read() -> Result<()> {
    let mut input = Input::new("3 1 2 3  0 2  4 -4  1 3".as_bytes());
    read!(input, one: Graph1(3, 2u8), zero: Graph(3, 1));
    read!(input, any: Distinct(i64 in -4..=4; 2), rising: Increasing(Usize1 in 1..=3; 2));
    assert_eq!((one, zero), (vec![(2, 0), (1, 2)], vec![(0, 2)]));
    assert_eq!((any, rising), (vec![4, -4], vec![0, 2]));
    input.expect_end()
}

#[test]
fn forms_combine() -> Result<()> {
    let text = "2 1 -5 x  0 1 1 0 1 1  1 1 2  .S G.  erase -1  2 3 2 2  4 4  ab c";
    let mut input = Input::new(text.as_bytes());
    read!(input, tree: Tree1(2; i64 in -9..=9, char), graph: Graph(2, 3, Directed, Connected, Loops));
    assert_eq!(
        (tree, graph),
        (vec![(1, 0, -5, 'x')], vec![(0, 1), (1, 0), (1, 1)])
    );
    read!(input, up: Parents1(4), maze: Once("SG", [Bytes(2, ".#"); 2]));
    assert_eq!((up, maze.concat()), (vec![0, 0, 1], b".SG.".into()));
    read!(input, op: String in ["insert", "erase"], sign: i8 in [-1, 1]);
    assert_eq!((&*op, sign), ("erase", -1));
    read!(input, pairs: Distinct((l: u8 in 1..=3, u8 in l..=3); 2), flat: Sorted(u8 in 1..=9; 2));
    assert_eq!((pairs, flat), (vec![(2, 3), (2, 2)], vec![4, 4]));
    read!(input, words: [Bytes(Summed(1..=3), "a-z"); 2]);
    assert_eq!(words.concat(), b"abc");
    input.expect_end()
}

#[test]
fn an_exponent_is_an_exact_bound_and_other_ends_keep_their_type() -> Result<()> {
    let text = "200000 -1000000000000000000 1152921504606846976 -3 1 7";
    let (mut input, (three, mask)) = (Input::new(text.as_bytes()), (3, 6));
    read!(input, n: usize in three as usize - 1..=2e5, a: [i64 in -1e18..1e18; 1], b: u64 in ..=1 << 60);
    read!(input, c: (i64 in -three..=three, f64 in 0..=1), d: u8 in 0..=mask ^ 1);
    assert_eq!(
        (n, a[0], b, c, d),
        (200_000, -10i64.pow(18), 1 << 60, (-3, 1.0), 7)
    );
    let message = refusal!("1000000000000000001", a: u64 in 1..=1e18);
    assert!(message.contains("from 1 to 1000000000000000000)"));
    Ok(())
}

#[test]
fn each_names_the_line_and_the_fault() {
    #[rustfmt::skip]
    let refusals = [
        (refusal!("1\n0", a: [[u8 in 1..=9; 1]; 2]), "`a` (u8 from 1 to 9), found `0`"),
        (refusal!("3\n4", e: (Usize1 in 1..=3, Usize1 in 1..=3)), "`e` (Usize1 from 1 to 3), found `4`"),
        (refusal!("3\n3", n: [Summed(1..=5); 2]), "`n` (usize with a sum up to 5), found `3`, which makes the sum 6"),
        (refusal!("\n0", n: Summed(1..=5)), "`n` (usize from 1 to 5), found `0`"),
        (refusal!("1 2 2 3\n3 1", e: Tree1(4)), "`e` (a tree), found `3 1`, which closes a cycle"),
        (refusal!("\n0 0", e: Tree(2)), "`e` (a tree), found `0 0`, which closes a cycle"),
        (refusal!("\n0 1", e: Tree1(2)), "`e` (usize from 1 to 2), found `0`"),
        (refusal!("2 1\n2", p: Permutation1(3)), "`p` (a permutation), found `2`, which is repeated"),
        (refusal!("0\n2", p: Permutation(2)), "`p` (usize from 0 to 1), found `2`"),
        (refusal!("\n100000001", n: u64, p: Tree(n)), "a size of at most 100000000 for `p`, found `100000001`"),
        (refusal!("1 2\n2 1", e: Graph1(2, 2)), "`e` (a simple graph), found `2 1`, which is repeated"),
        (refusal!("0 1\n1 1", e: Graph(3, 2)), "`e` (a simple graph), found `1 1`, which is a loop"),
        (refusal!("5 1\n5", a: Distinct(u8 in 1..=9; 3)), "`a` (distinct values), found `5`, which is repeated"),
        (refusal!("1 5\n5", a: Increasing(u8 in 1..=9; 3)), "`a` (increasing values), found `5`, which is not above the one before"),
        (refusal!("1\n10", a: Increasing(u8 in 1..=9; 2)), "`a` (u8 from 1 to 9), found `10`"),
        (refusal!("1 2 5\n2 3 0", e: Tree1(3; u8 in 1..=9)), "`e` (u8 from 1 to 9), found `0`"),
        (refusal!("1 2\n3 2", e: Tree1(3, Ordered)), "`e` (a tree), found `3 2`, which starts with its larger end"),
        (refusal!("1 2\n3 4", e: Graph1(4, 2, Connected)), "`e` (a graph), found no way from 1 to 3"),
        (refusal!("\n2 1", e: Graph1(2, 1, Connected, Directed)), "`e` (a graph), found no way from 1 to 2"),
        (refusal!("0 1 1 2\n2 0", e: Graph(3, 3, Directed, Acyclic)), "`e` (a graph), found a cycle"),
        (refusal!("0 1 1 2\n0 2", e: Graph(3, 3, Acyclic)), "`e` (a graph), found `0 2`, which closes a cycle"),
        (refusal!("0 1 0 1\n1 1", e: Graph(2, 3, Multi)), "`e` (a graph), found `1 1`, which is a loop"),
        (refusal!("1\n3", p: Parents1(3)), "`p` (usize from 1 to 2), found `3`"),
        (refusal!("S.\n.S", g: Once("SG", [Bytes(2, "."); 2])), "`g` (Bytes of length 2 over `.`), found `.S`, which has a second `S`"),
        (refusal!("\nS.", g: Once("SG", Chars(2, "."))), "one `G` in `g`, found none"),
        (refusal!("\npeek", op: String in ["push", "pop"]), "`op` (one of push, pop), found `peek`"),
        (refusal!("2 2\n2 1", q: [(l: u8 in 1..=2, u8 in l..=2); 2]), "`q` (u8 from 2 to 2), found `1`"),
        (refusal!("1 2\n1 2", q: Distinct((u8, u8); 2)), "`q` (distinct elements), found one that is repeated"),
        (refusal!("5 5\n4", a: Sorted(u8 in 1..=9; 3)), "`a` (sorted values), found `4`, which is below the one before"),
        (refusal!("ab\ncd", s: [Bytes(Summed(1..=3)); 2]), "`s` (a word, with a sum of lengths up to 3), found `cd`, which makes the sum 4"),
        (refusal!("..\n.x", g: [Bytes(2, ".#"); 2]), "`g` (Bytes of length 2 over `.#`), found `.x`, which has `x`"),
        (refusal!("\nabc", s: Chars(1..=2, "a-z")), "`s` (Chars of length 1..=2 over `a-z`), found `abc`, of length 3"),
        (refusal!("\n-", s: Chars(1, "a-z")), "`s` (Chars of length 1 over `a-z`), found `-`, which has `-`"),
        (refusal!("\na\x01b", s: Bytes), "`s` (Bytes), found a control character"),
    ];
    for (message, expected) in refusals {
        assert_eq!(message, format!("line 2: expected {expected}"));
    }
}

#[test]
fn each_place_has_its_own_sum() {
    let mut input = Input::new("2 1 5  3 4 0  1".as_bytes());
    let mut case = || {
        read!(input, _: (Summed(0..=5), Summed(0..=5)), _: Summed(0..=5));
        Ok::<(), Error>(())
    };
    assert!(case().is_ok() && case().is_ok());
    assert!(case().unwrap_err().to_string().ends_with("the sum 6"));
}

#[test]
fn an_expression_needs_no_result_around_it() {
    let mut input = Input::new("2 7 8 x 1".as_bytes());
    let mut ask = || read!(input => usize in 0..=9);
    assert_eq!([ask(), ask(), ask()], [2, 7, 8]);
    assert_eq!(read!(input => (char, [Usize1; 1])), ('x', vec![0]));
    require!(input, input.is_empty());
}
