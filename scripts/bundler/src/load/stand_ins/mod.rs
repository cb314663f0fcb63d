//! Short files of our own, in place of those that keep `rand` out of a bundle.

use crate::graph::{Crate, Role};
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
pub fn unset_for(krate: &Crate) -> &'static [&'static str] {
    match krate.package.name.as_str() {
        _ if krate.role != Role::ThirdParty => &[],
        // On Unix it reseeds after a `fork`, and needs libc for nothing else.
        "rand" => &["unix"],
        // On AArch64 it asks libc what the processor can do. Otherwise it answers "nothing special".
        "cpufeatures" => &[r#"target_os="linux""#, r#"target_vendor="apple""#],
        _ => &[],
    }
}
