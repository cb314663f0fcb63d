//! Small inputs from the forms that build their values, held against checks of our own.

use crate::common::Sandbox;
use crate::{logged, numbers, reader_alone};
use std::collections::BTreeSet;

fn hunt(sandbox: &Sandbox, runs: usize) -> Vec<String> {
    let hunt = format!("stress app --brute 'sh log.sh' --cases p --runs {runs}");
    sandbox.judge(&hunt).exits(0);
    logged(sandbox)
}

#[test]
fn a_graph_has_any_properties_together() {
    let reader = "use ojkit::input::Property::*;
        read!(input, has: [u8 in 0..=1; 6], n: usize in 1..=6, m: usize in 0..=12);
        let all = izip!([Connected, Directed, Acyclic, Ordered, Multi, Loops], has);
        let properties = all.filter(|it| it.1 == 1).map(|it| it.0).collect_vec();
        ojkit::input::forms::graph_with(input.__reading(), \"e\", n, m, 0, &properties, |_, u, v| Ok((u, v)))?;";
    let mut tried = BTreeSet::new();
    for input in hunt(&reader_alone(reader, ""), 400) {
        let all = numbers(&input.replace('\n', " "));
        let [connected, directed, acyclic, ordered, multi, loops] =
            [0, 1, 2, 3, 4, 5].map(|it| all[it] == 1);
        let edges = Vec::from_iter(
            all[8..]
                .chunks(2)
                .map(|it| (it[0] as usize, it[1] as usize)),
        );
        let (n, mut leads) = (all[6] as usize, [[false; 6]; 6]);
        for &(u, v) in &edges {
            assert!((u != v || loops) && (u <= v || !ordered), "{input}");
            assert!(
                !std::mem::replace(&mut leads[u][v], true) || multi,
                "{input}"
            );
            leads[v][u] |= !directed;
        }
        for (via, u, v) in (0..216).map(|it| (it / 36, it / 6 % 6, it % 6)) {
            leads[u][v] |= leads[u][via] && leads[via][v];
        }
        let parts = (0..n).filter(|&v| (0..v).all(|u| !leads[u][v])).count();
        let has_cycle = if directed {
            (0..n).any(|v| leads[v][v])
        } else {
            edges.len() + parts > n
        };
        assert!(
            edges.len() as i64 == all[7] && !(acyclic && has_cycle),
            "{input}"
        );
        assert!(!connected || (1..n).all(|v| leads[0][v]), "{input}");
        tried.extend((edges.len() > 1).then(|| all[..6].to_vec()));
    }
    assert!(tried.len() > 40, "{}", tried.len());
}

#[test]
fn mazes_words_and_reals_are_varied() {
    let reader = r#"read!(input, h: usize in 1..=1000, w: usize in 1..=1000, g: Once("SG", [Bytes(w, ".#"); h]));
        read!(input, op: String in ["insert", "erase", "find"], p: f64 in 0..=1, q: f64 in 1e-9..=1e-4);"#;
    let inputs = hunt(&reader_alone(reader, "1 2\nSG\nfind 1 1e-6\n"), 150);
    let (mut roomy, mut words) = (0, BTreeSet::new());
    for input in &inputs {
        assert_eq!(
            ["S", "G"].map(|it| input.matches(it).count()),
            [1, 1],
            "{input}"
        );
        roomy += usize::from(
            numbers(input.lines().next().unwrap())
                .iter()
                .all(|&it| it >= 3),
        );
        words.extend(input.lines().last().unwrap().split(' '));
    }
    assert!(roomy >= inputs.len() / 3, "{roomy}");
    for word in [
        "insert",
        "erase",
        "find",
        "0.00",
        "1.00",
        "0.000000001",
        "0.000100000",
    ] {
        assert!(words.contains(word), "{word}");
    }
    assert!(
        words
            .iter()
            .filter(|it| it.len() == 4 && it.starts_with("0."))
            .count()
            > 20
    );
}

#[test]
fn what_they_build_shrinks_to_what_is_valid() {
    let reader = r#"read!(input, n: usize in 2..=99, m: usize in n - 1..=99, e: Graph1(n, m, Connected, Ordered; u32 in 1..=1e9));
        read!(input, g: Once("SG", [Bytes(n, ".#"); n]), cells: Distinct((u8 in 1..=99, u8 in 1..=99); m));"#;
    let sandbox = reader_alone(reader, "2 1\n1 2 5\nS.\n.G\n3 4\n");
    sandbox.write(
        "small.sh",
        "read n m; [ $n -lt 3 ] || [ $m -lt 3 ] || echo large",
    );
    sandbox
        .judge("stress app --brute 'sh small.sh' --cases p")
        .exits(1);
    let input = sandbox.read("p/stress-1.in");
    assert!(input.starts_with("3 3\n") && input.len() == 46, "{input}");
}
