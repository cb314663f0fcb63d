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
        let links = &mut self.parent_or_size[..];
        loop {
            let parent = links[element];
            if parent < 0 {
                return element;
            }
            let grandparent = links[parent as usize];
            if grandparent < 0 {
                return parent as usize;
            }
            links[element] = grandparent;
            element = grandparent as usize;
        }
    }

    /// Merges the sets of `a` and `b`, and says whether they were apart. Amortised O(α(n)).
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn union(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        if a == b {
            return false;
        }
        let links = &mut self.parent_or_size[..];
        let (large, small) = if links[a] <= links[b] { (a, b) } else { (b, a) };
        links[large] += links[small];
        links[small] = large as i32;
        self.set_count -= 1;
        true
    }

    /// Whether `a` and `b` are in one set. Amortised O(α(n)).
    ///
    /// # Panics
    /// If `a` or `b` is out of range.
    #[inline]
    #[track_caller]
    pub fn same(&mut self, a: usize, b: usize) -> bool {
        self.find(a) == self.find(b)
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
