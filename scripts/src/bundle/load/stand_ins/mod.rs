//! Short files of our own, in place of those that keep `rand` out of a bundle.

use super::graph::{Crate, Role};
use std::path::Path;

/// What to read instead of this file of a crate.
pub fn for_file(krate: &Crate, file: &Path) -> Option<&'static str> {
    let version = &krate.package.version;
    // Its SIMD code, and the crates behind that, would take 200 KB to give the same numbers.
    let is_chacha_core = krate.role == Role::ThirdParty
        && krate.package.name == "rand_chacha"
        && matches!((version.major, version.minor), (0, 2 | 3 | 9))
        && file.ends_with("guts.rs");
    if krate.is_entropy_source() {
        Some(include_str!("entropy.rs.txt"))
    } else {
        is_chacha_core.then_some(include_str!("chacha.rs.txt"))
    }
}

/// The cfgs that a crate is better without.
pub fn unset_for(krate: &Crate) -> Vec<String> {
    // On Unix, rand reseeds after a `fork`, and needs libc for nothing else.
    let is_rand = krate.role == Role::ThirdParty && krate.package.name == "rand";
    Vec::from_iter(is_rand.then(|| "unix".into()))
}
