read!(input, cases: usize in 1..=100);
for _ in 0..cases {
    read!(input, size: usize in 1..=100, rows: [Bytes(size, "RB.rb"); size]);
}
