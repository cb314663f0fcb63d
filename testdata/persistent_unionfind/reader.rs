read!(input, n: usize in 1..=200_000, q: usize in 1..=200_000);
// The empty graph, and the queries of kind 0.
let mut versions = vec![-1];
for query in 0..q as i64 {
    read!(input, kind: u8 in 0..=1, k: Spelt(0..versions.len(), |at| versions[at].to_string()));
    require!(input, k.parse().is_ok_and(|k| versions.binary_search(&k).is_ok()));
    read!(input, u: usize in 0..n, v: usize in 0..n);
    if kind == 0 {
        versions.push(query);
    }
}
