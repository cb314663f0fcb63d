// The judge's input always has the last 0. The solution does without it.
while !input.is_empty() {
    read!(input, size: usize in 0..=200);
    if size == 0 {
        break;
    }
    read!(input, rows: [Bytes(size, "bwBW"); size]);
}
