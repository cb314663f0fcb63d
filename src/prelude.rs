//! All that a solution needs: `use ojkit::prelude::*;`.

pub use crate::input::{Error, Input, Result};
pub use crate::read;
pub use crate::solution::{run, Output};
pub use crate::union_find::{Group, Merged, PotentialUnionFind, RollbackUnionFind, UnionFind};
pub use itertools::{iproduct, izip, Itertools};
pub use proconio::marker::{Bytes, Chars, Isize1, Usize1};
pub use std::process::ExitCode;

// For implementing `Readable`.
pub use proconio::source::{Readable, RuntimeReadable, Source};
pub use std::io::BufRead;
