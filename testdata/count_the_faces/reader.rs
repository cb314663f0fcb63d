// The judge states no limits. Its names are letters, so at most 52 nodes have edges.
let name = |node: usize| char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"[node]).to_string();
while !input.is_empty() {
    read!(input, nodes: usize in 0..=1_000_000, edges: usize in 0..=if nodes == 0 { 0 } else { 100_000 });
    for _ in 0..edges {
        // Real data also has other names, and edges such as `AB`.
        read!(input, from: Spelt(0..nodes.min(52), name));
        require!(input, from.len() == 1 || from.len() == 2 && from.bytes().all(|it| it.is_ascii_alphabetic()));
        if from.len() == 1 {
            read!(input, to: Spelt(0..nodes.min(52), name));
            require!(input, to.len() == 1);
        }
    }
}
