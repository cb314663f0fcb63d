//! The length of the shortest tree that spans some points of the plane.

use ojkit::union_find::UnionFind;
use proconio::input;

fn main() {
    input! { count: usize, points: [(f64, f64); count] }
    let mut edges = Vec::new();
    for (a, (ax, ay)) in points.iter().enumerate() {
        for (b, (bx, by)) in points[..a].iter().enumerate() {
            edges.push((((ax - bx).powi(2) + (ay - by).powi(2)).sqrt(), a, b));
        }
    }
    edges.sort_by(|x, y| x.0.partial_cmp(&y.0).unwrap());
    let mut sets = UnionFind::new(count);
    let tree = edges.into_iter().filter(|&(_, a, b)| sets.union(a, b));
    println!("{:.2}", tree.map(|(length, ..)| length).sum::<f64>());
}
