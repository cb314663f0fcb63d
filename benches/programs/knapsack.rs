//! The 0/1 knapsack: a count and a capacity, then each item's weight and value.

use proconio::input;

fn main() {
    input! { count: usize, capacity: usize, items: [(usize, i32); count] }
    let (mut best, mut next) = (vec![0; capacity + 1], vec![0; capacity + 1]);
    for (weight, value) in items {
        next[..weight].copy_from_slice(&best[..weight]);
        for ((new, without), rest) in next[weight..].iter_mut().zip(&best[weight..]).zip(&best) {
            *new = (rest + value).max(*without);
        }
        std::mem::swap(&mut best, &mut next);
    }
    println!("{}", best[capacity]);
}
