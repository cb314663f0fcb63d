//! Disjoint sets. This file needs only `std`: pasted anywhere, it compiles.
//!
//! In the costs below, α is the inverse Ackermann function, at most 4 for any real `n`.

/// Disjoint sets over `0..len`, with union by size and path halving, at 4 bytes an element.
///
/// ```
/// let mut sets = ojkit::union_find::UnionFind::new(3);
/// assert!(sets.union(0, 2));
/// assert_eq!(sets.groups(), [vec![0, 2], vec![1]]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct UnionFind {
    /// An element's parent, or for a root its set's size, negated.
    parent_or_size: Vec<i32>,
    set_count: usize,
}

/// The roots of two sets that have become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Merged {
    /// The root of the new set.
    pub root: usize,
    /// The other one, which is a root no more.
    pub absorbed: usize,
}

/// Parents and sizes share an `i32`, which bounds the number of elements.
#[inline]
#[track_caller]
fn check_len(len: usize) {
    assert!(len <= i32::MAX as usize, "too many elements");
}

impl UnionFind {
    /// Makes `len` sets of one element each. O(n).
    ///
    /// # Panics
    /// If `len` exceeds `i32::MAX`.
    #[track_caller]
    pub fn new(len: usize) -> Self {
        let mut sets = Self::default();
        sets.reset(len);
        sets
    }

    /// Starts over with `len` sets of one element each, keeping the allocation. O(`len`).
    ///
    /// # Panics
    /// If `len` exceeds `i32::MAX`.
    #[inline]
    #[track_caller]
    pub fn reset(&mut self, len: usize) {
        check_len(len);
        self.parent_or_size.clear();
        self.parent_or_size.resize(len, -1);
        self.set_count = len;
    }

    /// Adds an element in a set of its own, and returns it. Amortised O(1).
    ///
    /// # Panics
    /// If there are `i32::MAX` elements already.
    #[inline]
    #[track_caller]
    pub fn push(&mut self) -> usize {
        let element = self.len();
        check_len(element + 1);
        self.parent_or_size.push(-1);
        self.set_count += 1;
        element
    }

    /// The number of elements. O(1); never panics.
    #[inline]
    pub fn len(&self) -> usize {
        self.parent_or_size.len()
    }

    /// Whether there are no elements. O(1); never panics.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.parent_or_size.is_empty()
    }

    /// The number of sets. O(1); never panics.
    #[inline]
    pub fn set_count(&self) -> usize {
        self.set_count
    }

    /// The element that stands for `element`'s set until its next merge. Amortised O(α(n)).
    ///
    /// # Panics
    /// If `element` is out of range.
    #[inline]
    #[track_caller]
    pub fn find(&mut self, mut element: usize) -> usize {
        loop {
            let parent = self.parent_or_self(element);
            let grandparent = self.parent_or_size[parent];
            if grandparent < 0 {
                return parent;
            }
            self.parent_or_size[element] = grandparent;
            element = grandparent as usize;
        }
    }

    /// Whether an element is a root is a coin toss to the branch predictor, so this has no branch.
    #[inline]
    #[track_caller]
    fn parent_or_self(&self, element: usize) -> usize {
        let entry = self.parent_or_size[element];
        let ones_if_root = entry >> 31;
        (entry ^ ((entry ^ element as i32) & ones_if_root)) as u32 as usize
    }

    /// Merges the sets of `a` and `b`, and says whether they were apart. Amortised O(α(n)).
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline(always)]
    #[track_caller]
    pub fn union(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        // Both entries are always written. With no branch, and no address that depends on the
        // sizes, the processor can start on the next union at once.
        let links = &mut self.parent_or_size[..];
        let (of_a, of_b, apart) = (links[a], links[b], a != b);
        let total = if apart { of_a + of_b } else { of_a };
        (links[b], links[a]) = if of_a <= of_b {
            (a as i32, total)
        } else {
            (total, b as i32)
        };
        self.set_count -= usize::from(apart);
        apart
    }

    /// Like `union`, but tells which root survived, for data that is kept per set. `None` if they
    /// were one set already. Amortised O(α(n)).
    ///
    /// ```
    /// # use ojkit::union_find::{Merged, UnionFind};
    /// let (mut sets, mut sums) = (UnionFind::new(3), [5, 6, 7]);
    /// if let Some(Merged { root, absorbed }) = sets.merge(0, 2) {
    ///     sums[root] += sums[absorbed];
    /// }
    /// assert_eq!(sums[sets.find(2)], 12);
    /// ```
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn merge(&mut self, a: usize, b: usize) -> Option<Merged> {
        let (a, b) = (self.find(a), self.find(b));
        self.set_count -= usize::from(a != b);
        (a != b).then(|| link_by_size(&mut self.parent_or_size, a, b))
    }

    /// Whether `a` and `b` are in one set. Amortised O(α(n)).
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn same(&mut self, a: usize, b: usize) -> bool {
        // In a large set, most elements hang directly under the root.
        self.parent_or_self(a) == self.parent_or_self(b) || self.find(a) == self.find(b)
    }

    /// The number of elements in `element`'s set. Amortised O(α(n)).
    ///
    /// # Panics
    /// If `element` is out of range.
    #[inline]
    #[track_caller]
    pub fn size(&mut self, element: usize) -> usize {
        let root = self.find(element);
        self.parent_or_size[root].unsigned_abs() as usize
    }

    /// All sets, each ascending, in order of their smallest elements. O(n α(n)); never panics.
    pub fn groups(&mut self) -> Vec<Vec<usize>> {
        let mut groups = Vec::with_capacity(self.set_count);
        let mut group_of_root = vec![None; self.len()];
        for element in 0..self.len() {
            let root = self.find(element);
            let group = *group_of_root[root].get_or_insert_with(|| {
                groups.push(Vec::with_capacity(self.size(root)));
                groups.len() - 1
            });
            groups[group].push(element);
        }
        groups
    }
}

/// Disjoint sets whose unions can be undone. Paths are never shortened, so a search is O(log n).
///
/// ```
/// let mut sets = ojkit::union_find::RollbackUnionFind::new(2);
/// let before = sets.snapshot();
/// sets.union(0, 1);
/// sets.rollback(before);
/// assert!(!sets.same(0, 1));
/// ```
#[derive(Clone, Debug, Default)]
pub struct RollbackUnionFind {
    parent_or_size: Vec<i32>,
    history: Vec<Undo>,
    merges_ever: u64,
}

#[derive(Clone, Copy, Debug)]
struct Undo {
    /// The root that got a parent, and its entry before that.
    child: u32,
    entry: i32,
    /// Tells this merge from any that was undone at the same place in the history.
    serial: u64,
}

/// A state of a [`RollbackUnionFind`], to which it can return once.
#[derive(Debug)]
#[must_use = "a snapshot does nothing until it is rolled back to"]
pub struct Snapshot {
    merges: usize,
    last_serial: Option<u64>,
}

impl RollbackUnionFind {
    /// Makes `len` sets of one element each. O(n).
    ///
    /// # Panics
    /// If `len` exceeds `i32::MAX`.
    #[track_caller]
    pub fn new(len: usize) -> Self {
        check_len(len);
        Self {
            parent_or_size: vec![-1; len],
            ..Self::default()
        }
    }

    /// The number of elements. O(1); never panics.
    pub fn len(&self) -> usize {
        self.parent_or_size.len()
    }

    /// Whether there are no elements. O(1); never panics.
    pub fn is_empty(&self) -> bool {
        self.parent_or_size.is_empty()
    }

    /// The number of sets. O(1); never panics.
    pub fn set_count(&self) -> usize {
        self.len() - self.history.len()
    }

    /// The element that stands for `element`'s set. O(log n).
    ///
    /// # Panics
    /// If `element` is out of range.
    #[inline]
    #[track_caller]
    pub fn find(&self, mut element: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.parent_or_size[element]) {
            element = parent;
        }
        element
    }

    /// Merges the sets of `a` and `b`, and says whether they were apart. O(log n).
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn union(&mut self, a: usize, b: usize) -> bool {
        self.merge(a, b).is_some()
    }

    /// Like `union`, but tells which root survived. `None` if they were one set already. O(log n).
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn merge(&mut self, a: usize, b: usize) -> Option<Merged> {
        let (a, b) = (self.find(a), self.find(b));
        if a == b {
            return None;
        }
        let entry = self.parent_or_size[a].max(self.parent_or_size[b]);
        let merged = link_by_size(&mut self.parent_or_size, a, b);
        self.merges_ever += 1;
        self.history.push(Undo {
            child: merged.absorbed as u32,
            entry,
            serial: self.merges_ever,
        });
        Some(merged)
    }

    /// Whether `a` and `b` are in one set. O(log n).
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn same(&self, a: usize, b: usize) -> bool {
        self.find(a) == self.find(b)
    }

    /// The number of elements in `element`'s set. O(log n).
    ///
    /// # Panics
    /// If `element` is out of range.
    #[track_caller]
    pub fn size(&self, element: usize) -> usize {
        self.parent_or_size[self.find(element)].unsigned_abs() as usize
    }

    /// Marks the present state. O(1); never panics. Dropping the mark keeps the unions since.
    #[inline]
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            merges: self.history.len(),
            last_serial: self.history.last().map(|merge| merge.serial),
        }
    }

    /// Undoes every union since `snapshot`, which must be of this structure. O(1) for each.
    ///
    /// # Panics
    /// If an earlier rollback has undone a union that came before `snapshot`.
    #[inline]
    #[track_caller]
    pub fn rollback(&mut self, snapshot: Snapshot) {
        let kept = self.history.get(..snapshot.merges);
        let is_intact =
            kept.is_some_and(|kept| kept.last().map(|merge| merge.serial) == snapshot.last_serial);
        assert!(is_intact, "the snapshot's state has been rolled back");
        for Undo { child, entry, .. } in self.history.drain(snapshot.merges..).rev() {
            let root = std::mem::replace(&mut self.parent_or_size[child as usize], entry);
            self.parent_or_size[root as usize] -= entry;
        }
    }
}

/// The values of a [`PotentialUnionFind`]. `combine` must be associative; it need not commute.
///
/// The signed integers form one under wrapping addition, and `bool` under xor, which is parity.
pub trait Group: Clone + PartialEq {
    /// The value that `combine` ignores.
    fn identity() -> Self;
    /// `self · other`.
    fn combine(&self, other: &Self) -> Self;
    /// The value that combines with this one to the identity.
    fn inverse(&self) -> Self;
}

impl Group for bool {
    fn identity() -> Self {
        false
    }

    fn combine(&self, other: &Self) -> Self {
        self ^ other
    }

    fn inverse(&self) -> Self {
        *self
    }
}

macro_rules! additive_groups {
    ($($Integer:ty)*) => {$(
        impl Group for $Integer {
            fn identity() -> Self {
                0
            }

            fn combine(&self, other: &Self) -> Self {
                self.wrapping_add(*other)
            }

            fn inverse(&self) -> Self {
                self.wrapping_neg()
            }
        }
    )*};
}

additive_groups!(i8 i16 i32 i64 i128 isize);

/// A claim that does not fit those that a [`PotentialUnionFind`] has kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction<G> {
    /// The difference that the earlier claims imply.
    pub known: G,
}

/// Disjoint sets whose elements have unknown values, of which only differences are known.
///
/// ```
/// let mut heights = ojkit::union_find::PotentialUnionFind::<i64>::new(3);
/// assert_eq!(heights.union(1, 0, 5), Ok(true)); // 1 stands 5 above 0
/// assert_eq!(heights.union(2, 1, 2), Ok(true));
/// assert_eq!(heights.difference(2, 0), Some(7));
/// assert!(heights.union(0, 2, 7).is_err());
/// ```
#[derive(Clone, Debug)]
pub struct PotentialUnionFind<G> {
    parent_or_size: Vec<i32>,
    /// value(element) = value(parent) · offset. A root's is the identity.
    offsets: Vec<G>,
    set_count: usize,
}

impl<G: Group> Default for PotentialUnionFind<G> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<G: Group> PotentialUnionFind<G> {
    /// Makes `len` sets of one element each. O(n).
    ///
    /// # Panics
    /// If `len` exceeds `i32::MAX`.
    #[track_caller]
    pub fn new(len: usize) -> Self {
        check_len(len);
        Self {
            parent_or_size: vec![-1; len],
            offsets: vec![G::identity(); len],
            set_count: len,
        }
    }

    /// The number of elements. O(1); never panics.
    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    /// Whether there are no elements. O(1); never panics.
    pub fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }

    /// The number of sets. O(1); never panics.
    pub fn set_count(&self) -> usize {
        self.set_count
    }

    /// The root of `element`'s set, and the `x` with value(element) = value(root) · `x`.
    /// Amortised O(α(n)) group operations.
    ///
    /// # Panics
    /// If `element` is out of range.
    #[inline]
    #[track_caller]
    pub fn find(&mut self, mut element: usize) -> (usize, G) {
        let mut potential = G::identity();
        while let Ok(parent) = usize::try_from(self.parent_or_size[element]) {
            if self.parent_or_size[parent] >= 0 {
                self.parent_or_size[element] = self.parent_or_size[parent];
                self.offsets[element] = self.offsets[parent].combine(&self.offsets[element]);
            }
            potential = self.offsets[element].combine(&potential);
            element = self.parent_or_size[element] as usize;
        }
        (element, potential)
    }

    /// Claims that value(`a`) = value(`b`) · `difference`, and says whether that merged two sets.
    /// Amortised O(α(n)) group operations.
    ///
    /// # Errors
    /// If the claim contradicts the earlier ones. It is then not kept.
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn union(&mut self, a: usize, b: usize, difference: G) -> Result<bool, Contradiction<G>> {
        Ok(self.merge(a, b, difference)?.is_some())
    }

    /// Like `union`, with its cost, errors and panics, but tells which root survived.
    #[inline]
    #[track_caller]
    pub fn merge(
        &mut self,
        a: usize,
        b: usize,
        difference: G,
    ) -> Result<Option<Merged>, Contradiction<G>> {
        let ((root_a, of_a), (root_b, of_b)) = (self.find(a), self.find(b));
        if root_a == root_b {
            let known = of_b.inverse().combine(&of_a);
            return if known == difference {
                Ok(None)
            } else {
                Err(Contradiction { known })
            };
        }
        // value(root_a) = value(root_b) · between
        let between = of_b.combine(&difference).combine(&of_a.inverse());
        let merged = link_by_size(&mut self.parent_or_size, root_a, root_b);
        self.offsets[merged.absorbed] = if merged.absorbed == root_a {
            between
        } else {
            between.inverse()
        };
        self.set_count -= 1;
        Ok(Some(merged))
    }

    /// The `x` with value(`a`) = value(`b`) · `x`, if the claims so far determine it.
    /// Amortised O(α(n)) group operations.
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn difference(&mut self, a: usize, b: usize) -> Option<G> {
        let ((root_a, of_a), (root_b, of_b)) = (self.find(a), self.find(b));
        (root_a == root_b).then(|| of_b.inverse().combine(&of_a))
    }

    /// Whether `a` and `b` are in one set. Amortised O(α(n)) group operations.
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[track_caller]
    pub fn same(&mut self, a: usize, b: usize) -> bool {
        self.find(a).0 == self.find(b).0
    }

    /// The number of elements in `element`'s set. Amortised O(α(n)) group operations.
    ///
    /// # Panics
    /// If `element` is out of range.
    #[track_caller]
    pub fn size(&mut self, element: usize) -> usize {
        let (root, _) = self.find(element);
        self.parent_or_size[root].unsigned_abs() as usize
    }
}

/// Puts the root of the smaller set under that of the larger.
#[inline]
fn link_by_size(parent_or_size: &mut [i32], a: usize, b: usize) -> Merged {
    let (root, absorbed) = if parent_or_size[a] <= parent_or_size[b] {
        (a, b)
    } else {
        (b, a)
    };
    parent_or_size[root] += parent_or_size[absorbed];
    parent_or_size[absorbed] = root as i32;
    Merged { root, absorbed }
}
