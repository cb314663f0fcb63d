//! The union-find structures against naive labellings.

use ojkit::union_find::{
    Contradiction, Group, Merged, PotentialUnionFind, RollbackUnionFind, UnionFind,
};

/// Labels each element with the smallest element of its set.
#[derive(Clone)]
struct Labels(Vec<usize>);

impl Labels {
    fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    fn union(&mut self, a: usize, b: usize) -> bool {
        let (low, high) = (self.0[a].min(self.0[b]), self.0[a].max(self.0[b]));
        self.0
            .iter_mut()
            .filter(|label| **label == high)
            .for_each(|label| *label = low);
        low != high
    }

    fn group(&self, label: usize) -> Vec<usize> {
        (0..self.0.len())
            .filter(|&element| self.0[element] == label)
            .collect()
    }

    fn groups(&self) -> Vec<Vec<usize>> {
        (0..self.0.len())
            .map(|label| self.group(label))
            .filter(|group| !group.is_empty())
            .collect()
    }

    fn size(&self, element: usize) -> usize {
        self.group(self.0[element]).len()
    }
}

#[test]
fn union_find_agrees_with_labels() {
    let mut sets = UnionFind::default();
    assert!(sets.is_empty() && sets.groups().is_empty());
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut labels = Labels::new(random.usize(1..60));
        sets.reset(labels.0.len());
        for _ in 0..120 {
            let (a, b) = (random.usize(..sets.len()), random.usize(..sets.len()));
            match random.u8(..8) {
                0 => labels.0.push(sets.push()),
                1 => assert_eq!(sets.same(a, b), labels.0[a] == labels.0[b]),
                2 => assert_eq!(labels.0[sets.find(a)], labels.0[a]),
                3 => assert_eq!(sets.size(a), labels.size(a)),
                _ => assert_eq!(sets.union(a, b), labels.union(a, b)),
            }
            assert_eq!(sets.len(), labels.0.len());
        }
        assert_eq!(sets.set_count(), labels.groups().len());
        assert_eq!(sets.clone().groups(), labels.groups());
    }
}

#[test]
fn the_deepest_tree_is_searched_to_its_root() {
    let len = 1 << 12;
    let mut sets = UnionFind::new(len);
    for level in 0..12 {
        for first in (0..len).step_by(2 << level) {
            assert!(sets.union(first, first + (1 << level)));
        }
    }
    assert!((0..len).rev().all(|element| sets.size(element) == len));
}

#[test]
fn the_larger_set_keeps_its_root() {
    let mut sets = UnionFind::new(4);
    sets.union(1, 2);
    let root = sets.find(1);
    sets.union(0, 1);
    sets.union(1, 3);
    assert_eq!(sets.find(0), root);
}

#[test]
#[should_panic(expected = "out of bounds")]
fn an_element_out_of_range_panics() {
    UnionFind::new(3).union(0, 3);
}

#[test]
#[should_panic(expected = "too many elements")]
fn too_many_elements_panic_before_allocating() {
    UnionFind::new(1 << 31);
}

#[test]
fn rollback_agrees_with_saved_labels() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let len = random.usize(1..30);
        let (mut sets, mut labels, mut saved) =
            (RollbackUnionFind::new(len), Labels::new(len), vec![]);
        for _ in 0..150 {
            let (a, b) = (random.usize(..len), random.usize(..len));
            match random.u8(..8) {
                0 | 1 => saved.push((sets.snapshot(), labels.clone())),
                2 if !saved.is_empty() => {
                    let (snapshot, earlier) =
                        saved.drain(random.usize(..saved.len())..).next().unwrap();
                    sets.rollback(snapshot);
                    labels = earlier;
                }
                _ => assert_eq!(sets.union(b, a), labels.union(a, b)),
            }
            assert!((0..len).all(|other| sets.same(a, other) == (labels.0[a] == labels.0[other])));
            assert_eq!(
                (sets.size(b), sets.set_count()),
                (labels.size(b), labels.groups().len())
            );
        }
    }
}

#[test]
#[should_panic(expected = "has been rolled back")]
fn a_snapshot_of_an_undone_state_is_refused() {
    let mut sets = RollbackUnionFind::new(3);
    let start = sets.snapshot();
    sets.union(0, 1);
    let undone = sets.snapshot();
    sets.rollback(start);
    sets.union(1, 2);
    sets.rollback(undone);
}

/// Permutations of four things, which do not commute.
#[derive(Clone, Debug, PartialEq)]
struct Permutation([usize; 4]);

impl Group for Permutation {
    fn identity() -> Self {
        Self([0, 1, 2, 3])
    }

    fn combine(&self, other: &Self) -> Self {
        Self(other.0.map(|place| self.0[place]))
    }

    fn inverse(&self) -> Self {
        Self([0, 1, 2, 3].map(|value| self.0.iter().position(|&own| own == value).unwrap()))
    }
}

/// Hides a value at each element, and makes true claims and false ones about them.
fn potentials_agree_with_hidden_values<G: Group + std::fmt::Debug>(
    any: impl Fn(&mut fastrand::Rng) -> G,
) {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let len = random.usize(1..40);
        let values: Vec<G> = (0..len).map(|_| any(&mut random)).collect();
        let (mut sets, mut labels) = (PotentialUnionFind::new(len), Labels::new(len));
        for _ in 0..100 {
            let (a, b) = (random.usize(..len), random.usize(..len));
            let (truth, guess) = (values[b].inverse().combine(&values[a]), any(&mut random));
            let joined = labels.0[a] == labels.0[b];
            assert_eq!(
                (sets.same(a, b), sets.difference(a, b)),
                (joined, joined.then(|| truth.clone()))
            );
            if joined && guess != truth {
                assert_eq!(sets.union(a, b, guess), Err(Contradiction { known: truth }));
            } else {
                assert_eq!(sets.union(a, b, truth), Ok(labels.union(a, b)));
            }
            assert_eq!(
                (sets.size(a), sets.set_count()),
                (labels.size(a), labels.groups().len())
            );
        }
    }
}

#[test]
fn potentials_over_parity_integers_and_permutations() {
    potentials_agree_with_hidden_values(|random| random.bool());
    potentials_agree_with_hidden_values(|random| random.i64(..));
    potentials_agree_with_hidden_values(|random| {
        let mut permutation = Permutation::identity();
        random.shuffle(&mut permutation.0);
        permutation
    });
}

#[test]
fn merge_keeps_data_per_set_in_every_structure() {
    macro_rules! check {
        ($sets:ident = $new:expr, |$a:ident, $b:ident| $merge:expr, $root:expr) => {
            let mut random = fastrand::Rng::with_seed(1);
            let (mut $sets, mut labels) = ($new, Labels::new(80));
            let mut sums: Vec<usize> = (0..80).collect();
            for _ in 0..200 {
                let ($a, $b) = (random.usize(..80), random.usize(..80));
                let merged = $merge;
                assert_eq!(merged.is_some(), labels.union($a, $b));
                if let Some(Merged { root, absorbed }) = merged {
                    sums[root] += sums[absorbed];
                }
                assert_eq!(sums[$root], labels.group(labels.0[$a]).iter().sum());
                assert_eq!($sets.set_count(), labels.groups().len());
            }
        };
    }
    check!(
        sets = UnionFind::new(80),
        |a, b| sets.merge(a, b),
        sets.find(a)
    );
    check!(
        sets = RollbackUnionFind::new(80),
        |a, b| sets.merge(a, b),
        sets.find(a)
    );
    check!(
        sets = PotentialUnionFind::new(80),
        |a, b| sets.merge(a, b, 0).unwrap(),
        sets.find(a).0
    );
}
