//! `UnionFind` against other crates. Each side runs as a process of its own: this
//! program again, as a worker.

use crate::integers;
use crate::measure::{compare, Basis, Side};
use ena::unify::{InPlaceUnificationTable, UnifyKey};
use ojkit::union_find::UnionFind;

pub const WORKER: &str = "--worker";

pub fn worker(name: &str, arguments: &[&str]) -> Side {
    Side::new(name, std::env::current_exe().unwrap())
        .args([WORKER, name])
        .args(arguments)
}

pub fn work(arguments: &[String]) {
    let checksum = match arguments[0].as_str() {
        "UnionFind" => exercise::<UnionFind>(arguments),
        "ac-library-rs" => exercise::<ac_library::Dsu>(arguments),
        "petgraph" => exercise::<petgraph::unionfind::UnionFind<u32>>(arguments),
        "ena" => exercise::<InPlaceUnificationTable<Key>>(arguments),
        name => return integers::work(name),
    };
    println!("{checksum}");
}

pub fn union_find() {
    for shape in ["random", "path"] {
        for (len, repeats) in [("10000", "1000"), ("10000000", "1")] {
            let sides = ["UnionFind", "ac-library-rs", "petgraph", "ena"]
                .map(|name| worker(name, &[shape, len, repeats]));
            compare(
                &format!("{shape} unions and finds, {len} elements, {repeats} times"),
                7,
                Basis::SameOutput,
                &sides,
            );
        }
    }
}

pub fn union_find_growth() {
    for shape in ["random", "path"] {
        for (lens, repeats) in [
            (["10000", "100000"], "200"),
            (["10000000", "100000000"], "1"),
        ] {
            let sides = lens.map(|len| {
                worker("UnionFind", &[shape, len, repeats]).called(&format!("{len} elements"))
            });
            compare(&format!("UnionFind, {shape}"), 3, Basis::Cpu, &sides);
        }
    }
}

/// Random: n unions of random pairs, each followed by a question about another pair.
/// Path: the unions (0, 1), (1, 2), ..., then n questions about random pairs.
#[inline(never)]
fn exercise<S: Sets>(arguments: &[String]) -> usize {
    let [len, repeats] = [2, 3].map(|index| arguments[index].parse::<u32>().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut pair = || {
        let bits = random.u64(..);
        [bits >> 32, bits & 0xffff_ffff].map(|half| ((half * u64::from(len)) >> 32) as u32)
    };
    let (is_path, mut connected) = (arguments[1] == "path", 0);
    for _ in 0..repeats {
        let mut sets = S::with(len);
        if is_path {
            (1..len).for_each(|next| sets.join([next - 1, next]));
        }
        for _ in 0..len {
            if !is_path {
                sets.join(pair());
            }
            connected += usize::from(sets.connected(pair()));
        }
    }
    connected
}

trait Sets {
    fn with(len: u32) -> Self;
    fn join(&mut self, pair: [u32; 2]);
    fn connected(&mut self, pair: [u32; 2]) -> bool;
}

impl Sets for UnionFind {
    fn with(len: u32) -> Self {
        Self::new(len as usize)
    }

    #[inline(always)]
    fn join(&mut self, [a, b]: [u32; 2]) {
        self.union(a as usize, b as usize);
    }

    #[inline(always)]
    fn connected(&mut self, [a, b]: [u32; 2]) -> bool {
        self.same(a as usize, b as usize)
    }
}

impl Sets for ac_library::Dsu {
    fn with(len: u32) -> Self {
        Self::new(len as usize)
    }

    #[inline(always)]
    fn join(&mut self, [a, b]: [u32; 2]) {
        self.merge(a as usize, b as usize);
    }

    #[inline(always)]
    fn connected(&mut self, [a, b]: [u32; 2]) -> bool {
        self.same(a as usize, b as usize)
    }
}

impl Sets for petgraph::unionfind::UnionFind<u32> {
    fn with(len: u32) -> Self {
        Self::new(len as usize)
    }

    #[inline(always)]
    fn join(&mut self, [a, b]: [u32; 2]) {
        self.union(a, b);
    }

    #[inline(always)]
    fn connected(&mut self, [a, b]: [u32; 2]) -> bool {
        self.find_mut(a) == self.find_mut(b)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Key(u32);

impl UnifyKey for Key {
    type Value = ();

    fn index(&self) -> u32 {
        self.0
    }

    fn from_index(index: u32) -> Self {
        Self(index)
    }

    fn tag() -> &'static str {
        "Key"
    }
}

impl Sets for InPlaceUnificationTable<Key> {
    fn with(len: u32) -> Self {
        let mut table = Self::new();
        table.reserve(len as usize);
        (0..len).for_each(|_| _ = table.new_key(()));
        table
    }

    #[inline(always)]
    fn join(&mut self, [a, b]: [u32; 2]) {
        self.union(Key(a), Key(b));
    }

    #[inline(always)]
    fn connected(&mut self, [a, b]: [u32; 2]) -> bool {
        self.unioned(Key(a), Key(b))
    }
}
