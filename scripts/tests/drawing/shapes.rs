//! What the largest inputs hold, and when they do not count.

use crate::common::{Run, share_of};
use crate::{logged, numbers, reader_alone};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

const LARGEST: &str = "test --command 'sh log.sh' --cases p --largest";

/// With each input's lines, by its shape.
fn largest(reader: &str, sample: &str) -> (Run, BTreeMap<String, Vec<String>>) {
    let sandbox = reader_alone(reader, sample);
    let run = sandbox.judge(LARGEST);
    let lines = run
        .stdout
        .lines()
        .filter(|it| !it.ends_with("cannot be drawn"));
    let names = lines.filter_map(|line| line.split_once("/largest-")?.1.split(' ').next());
    let inputs = logged(&sandbox)
        .into_iter()
        .map(|it| it.lines().map(String::from).collect());
    let by_shape = names.map(String::from).zip(inputs).collect();
    (run, by_shape)
}

fn passing(reader: &str, sample: &str) -> BTreeMap<String, Vec<String>> {
    let (run, inputs) = largest(reader, sample);
    run.exits(0).never_says("UNCHECKED");
    inputs
}

/// The most steps that it takes from the first vertex to any.
fn depth(vertices: usize, edges: &[Vec<i64>]) -> usize {
    let mut around = vec![Vec::new(); vertices + 1];
    for edge in edges {
        around[edge[0] as usize].push(edge[1] as usize);
        around[edge[1] as usize].push(edge[0] as usize);
    }
    let (mut steps, mut queue) = (BTreeMap::from([(1, 0)]), VecDeque::from([1]));
    while let Some(u) = queue.pop_front() {
        for &v in &around[u] {
            if !steps.contains_key(&v) {
                steps.insert(v, steps[&u] + 1);
                queue.push_back(v);
            }
        }
    }
    steps.into_values().max().unwrap()
}

#[test]
fn a_bounded_product_is_tall_wide_and_square() {
    for tie in share_of(
        2,
        [
            "w: usize in 1..=2e4); require!(input, h * w <= 20_000",
            "w: usize in 1..=20_000 / h",
        ],
    ) {
        let reader = format!(
            "read!(input, h: usize in 1..=2e4, {tie}); read!(input, g: [Bytes(w, \".#\"); h]);"
        );
        let inputs = passing(&reader, "2 3\n..#\n#..\n");
        let firsts = ["random", "most-h-random", "most-w-random"].map(|it| &inputs[it][0]);
        assert_eq!(firsts, ["141 141", "20000 1", "1 20000"], "{tie}");
    }
}

#[test]
fn a_sum_over_the_cases_is_spent_on_one_and_on_the_most() {
    let grid = "read!(input, n: usize in 1..=100, m: usize in 1..=100)";
    let cells = "read!(input, a: [[u8 in 0..=9; m]; n])";
    let cases = [
        (format!("{grid}; total += n * m; require!(input, total <= 10_000); {cells}"), "10 10"),
        (format!("{grid}; require!(input, Summed(n * m) <= 1e4); {cells}"), "10 10"),
        ("read!(input, n: Summed(1..=1e4), a: [u8 in 0..=9; n])".into(), "100"),
        ("read!(input, s: Bytes(Summed(1..=1e4), \"a\"))".into(), &*"a".repeat(100)),
        ("read!(input, s: Bytes(1..=1e4, \"a\")); total += s.len(); require!(input, total <= 10_000)".into(), &*"a".repeat(100)),
    ]
    .map(|(case, start)| (case, start.to_owned()));
    for (case, start) in share_of(3, cases) {
        let reader = format!(
            "read!(input, t: usize in 1..=100); let mut total = 0; for _ in 0..t {{ {case}; }}"
        );
        let inputs = passing(&reader, "");
        assert_eq!(inputs["most-cases-random"][0], "100", "{case}");
        assert!(inputs["most-cases-random"][1].starts_with(&start), "{case}");
        assert_eq!(inputs["random"][0], "1", "{case}");
        assert!(inputs["random"].concat().len() >= 10_000, "{case}");
    }
}

#[test]
fn a_number_that_only_bounds_a_size_or_is_summed_is_a_size() {
    let reader = "read!(input, t: usize in 1..=100);
        for _ in 0..t { read!(input, n: usize in 1..=50); require!(input, Summed(n * n) <= 2500); }";
    let inputs = passing(reader, "1\n1\n");
    assert_eq!(inputs["random"], ["1", "50"]);
    assert_eq!(inputs["most-cases-random"][..2], ["100", "5"]);
    let reader =
        "read!(input, n: usize in 1..=1e9, m: usize in 1..=n.min(99), a: [u8 in 1..=9; m]);";
    let inputs = passing(reader, "1 1\n1\n");
    assert!(inputs.values().all(|it| it[0] == "1000000000 99"));
}

#[test]
fn words_match_up_to_the_last_letter() {
    let reader = r#"read!(input, s: Bytes(1..=5, "a-z"), t: Bytes(3, "a-z"));"#;
    assert_eq!(passing(reader, "x\nxyz\n")["aab"], ["aaaaa", "aab"]);
}

#[test]
fn each_kind_of_query_comes_after_a_filling_by_each_other() {
    let in_a_loop = "for _ in 0..q { read!(input, t: u8 in 1..=3); if t > 1 { read!(input, x: u8 in 4..=9); } }";
    let by_word =
        r#"for _ in 0..q { read!(input, op: String in ["add", "cut", "ask"], x: u8 in 1..=9); }"#;
    let in_an_array = "read!(input, all: [(char in 'A'..='C', u8 in 1..=9); q]);";
    for (queries, kinds) in share_of(
        2,
        [
            (in_a_loop, ["1", "2", "3"]),
            (by_word, ["add", "cut", "ask"]),
            (in_an_array, ["A", "B", "C"]),
        ],
    ) {
        let inputs = passing(
            &format!("read!(input, q: usize in 1..=1000); {queries}"),
            "",
        );
        for (first, second) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let lines = &inputs[&format!("kind-{}-then-{}", first + 1, second + 1)];
            let words = lines.iter().skip(1).flat_map(|line| line.split(' ').next());
            let drawn = Vec::from_iter(words.filter(|it| kinds.contains(it)));
            assert_eq!(
                (drawn[0], drawn[499]),
                (kinds[first], kinds[first]),
                "{queries}"
            );
            assert_eq!(drawn[drawn.len() - 1], kinds[second], "{queries}");
        }
    }
}

#[test]
fn an_impossible_query_gives_way_to_another_kind() {
    let reader = "read!(input, q: usize in 1..=5000); let mut held = 0usize;
        for _ in 0..q {
            read!(input, t: u8 in 1..=3);
            if t == 2 { held += 1 }
            if t == 1 { require!(input, held > 0); held -= 1 }
            if t == 3 { read!(input, k: usize in 1..=held); }
        }";
    let inputs = passing(reader, "3\n2\n3 1\n1\n");
    assert!(inputs.len() >= 12 && inputs.values().all(|it| it.len() == 5001));
    let pops = |shape: &str| inputs[shape].iter().filter(|it| *it == "1").count();
    assert_eq!(pops("kind-2-then-1"), 2500);
    assert!(pops("widest-kind-1") > 1000 && pops("random") > 500);
}

#[test]
fn graphs_are_paths_stars_grids_and_dense() {
    let reader = "read!(input, n: usize in 2..=5000, m: usize in n - 1..=5000);
        read!(input, e: Graph1(n, m, Connected, Ordered; i64 in 0..=1e9));";
    let inputs = passing(reader, "2 1\n1 2 5\n");
    let graph = |shape: &str| {
        let lines = Vec::from_iter(inputs[shape].iter().map(|it| numbers(it)));
        (
            lines[0][0],
            lines[0][1],
            depth(lines[0][0] as usize, &lines[1..]),
        )
    };
    assert_eq!(graph("highest"), (5000, 5000, 4998));
    assert_eq!(graph("lowest"), (5000, 5000, 1));
    assert_eq!(graph("dense-random"), (102, 5000, 2));
    assert!(matches!(graph("grid"), (2501, 5000, 10..=100)));
    assert!(
        inputs["highest"][1..]
            .iter()
            .all(|it| it.ends_with(" 1000000000"))
    );
}

#[test]
fn a_graph_that_may_fall_apart_does() {
    let reader = "read!(input, n: usize in 1..=500, m: usize in 0..=500, e: Graph1(n, m));";
    assert_eq!(passing(reader, "1 0\n")["fewest-edges-random"], ["500 0"]);
}

#[test]
fn a_maze_is_open_and_a_winding_corridor() {
    let reader = r#"read!(input, h: usize in 1..=5, w: usize in 1..=4, g: Once("SG", [Bytes(w, ".#"); h]));"#;
    let inputs = passing(reader, "1 2\nSG\n");
    assert_eq!(
        inputs["winding"][1..],
        ["S...", "###.", "....", ".###", "...G"]
    );
    assert!(
        inputs
            .values()
            .any(|it| it[1..].concat() == format!("S{}G", ".".repeat(18)))
    );
}

#[test]
fn a_condition_that_keeps_the_limits_away_is_no_pass() {
    let edges = "read!(input, n: usize in 2..=3000); let mut uf = UnionFind::new(n);";
    let (in_a_loop, at_the_end) = (
        format!("{edges} for _ in 1..n {{ read!(input, u: Usize1 in 1..=n, v: Usize1 in 1..=n); require!(input, uf.union(u, v)); }}"),
        format!("{edges} read!(input, e: [(Usize1 in 1..=n, Usize1 in 1..=n); n - 1]);
            for &(u, v) in &e {{ uf.union(u, v); }} require!(input, uf.set_count() == 1 && e.iter().all(|e| e.0 + 1 != e.1 || n < 9));"),
    );
    let maze = r#"read!(input, h: usize in 1..=99, w: usize in 1..=99, g: [Bytes(w, ".#SG"); h]);
        require!(input, g.concat().iter().filter(|&&it| it == b'S').count() == 1);"#;
    let power = "read!(input, n: usize in 1..=2e5); require!(input, n < 9 || n == 99_999); read!(input, a: [u8 in 0..=1; n]);";
    let erasing = "read!(input, q: usize in 1..=3000); let mut set = std::collections::HashSet::new();
        for _ in 0..q { read!(input, t: u8 in 1..=2, x: u32 in 1..=1e9);
            let is_fine = if t == 1 { set.insert(x); true } else { set.remove(&x) }; require!(input, is_fine); }";
    for (reader, sample, cause, remedy) in share_of(
        2,
        [
            (
                &*in_a_loop,
                "2\n1 2\n",
                "`uf.union(u, v)` at p/reader.rs:1",
                "`Tree1(n; WEIGHT)`",
            ),
            (
                &*at_the_end,
                "3\n1 2\n2 3\n",
                "`uf.set_count() == 1 &&",
                "Connected",
            ),
            (
                maze,
                "1 2\nSG\n",
                "count() == 1` at p/reader.rs:2",
                "`Once(",
            ),
            (power, "1\n0\n", "`n` reaches only 8 of 200,000", "a range"),
            (erasing, "2\n1 5\n2 5\n", "can be kind 2", "a range"),
        ],
    ) {
        let run = largest(reader, sample)
            .0
            .exits(1)
            .says("UNCHECKED")
            .says("0 passed");
        let last = run.stderr.lines().last().unwrap();
        assert!(last.contains(cause) && last.contains(remedy), "{last}");
    }
}

#[test]
fn a_condition_that_few_values_break_costs_only_those() {
    let reader = "read!(input, n: usize in 1..=3000); require!(input, n % 2 == 1);
        read!(input, a: [u8 in 0..=1; n]); require!(input, a.contains(&1));";
    let ones = numbers(&passing(reader, "1\n1\n")["lowest"][1]);
    assert!(ones.len() == 2999 && (1..=8).contains(&ones.iter().sum::<i64>()));
}

#[test]
fn an_input_without_a_count_is_large_and_says_so() {
    for rounds in share_of(
        2,
        [
            "while !input.is_empty() { read!(input, a: u32 in 1..=1e9); }",
            "loop { read!(input, a: u32 in 0..=1e9); if a == 0 { break } }",
        ],
    ) {
        let sandbox = reader_alone(rounds, "");
        let run = sandbox
            .judge("test --command false --cases p --largest")
            .exits(1);
        run.says("does not state its size")
            .says("Chosen, as the input has no count: ");
        let input = sandbox.read("p/largest-1.in");
        assert!(input.len() > 500_000 && BTreeSet::from_iter(input.lines()).len() > 50_000);
        (sandbox.judge("test --command false --cases p").exits(1))
            .says("Chosen, as the input has no count: ");
    }
}

#[test]
fn a_second_solution_gives_the_answers_only_when_it_is_asked_to() {
    let sandbox = reader_alone(
        "read!(input, n: usize in 1..=999, a: [u8 in 1..=9; n]);",
        "1\n5\n",
    );
    sandbox.write("p/problem.toml", "brute = 'false'");
    let test = |flags: &str| {
        sandbox.judge(&format!(
            "test --command 'wc -w' --cases p --largest {flags}"
        ))
    };
    test("").exits(0);
    test("--brute 'echo 1000'").exits(0);
    test("--brute false")
        .exits(1)
        .says("UNCHECKED")
        .says("the brute force");
    test("--brute 'echo 7'")
        .exits(1)
        .says("expected `7`, found `1000`");
    assert_eq!(sandbox.read("p/largest-1.out"), "7\n");
}
