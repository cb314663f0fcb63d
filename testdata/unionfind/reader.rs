read!(input, n: usize in 1..=200_000, q: usize in 1..=200_000);
for _ in 0..q {
    read!(input, kind: u8 in 0..=1, u: usize in 0..n, v: usize in 0..n);
}
