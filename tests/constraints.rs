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
