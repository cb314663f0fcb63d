//! The promises that this repository's own bundles make.

mod common;

use common::{Run, Sandbox};
use std::path::Path;

fn judge(arguments: &str) -> Run {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let output = Sandbox::with_crates("none", "2021", "", "")
        .judge_command(arguments)
        .current_dir(checkout)
        .output();
    Run::from(output.unwrap()).exits(0)
}

fn bundle(arguments: &str) -> String {
    judge(&format!("bundle {arguments}")).stdout
}

#[test]
fn every_solution_passes_as_edition_2018() {
    judge("bundle unionfind --judge aoj").says("compiles as edition 2018");
    judge("test --bundle --judge aoj");
}

#[test]
fn the_solution_comes_first_and_compiles_as_2021_and_2024() {
    let source = bundle("hex_winner --no-check");
    let order = ["fn main", "pub struct UnionFind", "pub struct Input"]
        .map(|part| source.find(part).unwrap());
    assert!(order.is_sorted() && !source.contains("--show") && !source.contains("fn draw"));
    for edition in ["2021", "2024"] {
        assert_eq!(
            Sandbox::new("")
                .run_bundle(&source, edition, "1 1 a1")
                .stdout,
            "Black wins at move 1\n"
        );
    }
}

#[test]
fn a_bundle_carries_only_the_structure_it_uses() {
    let structures = [
        "struct UnionFind",
        "struct PotentialUnionFind",
        "struct RollbackUnionFind",
    ];
    for (own, solution) in structures.iter().zip([
        "unionfind",
        "unionfind_with_potential",
        "persistent_unionfind",
    ]) {
        let source = bundle(&format!("{solution} --no-check"));
        assert!(
            structures
                .iter()
                .all(|structure| source.contains(structure) == (structure == own)),
            "{solution}"
        );
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[ignore = "slow; CI runs it"]
fn the_c_forms_fit_in_24000_bytes_and_in_20000_with_minify() {
    for solution in ["count_the_faces", "hex_full_board"] {
        for (flags, limit) in [("", 24_000), ("--minify", 20_000)] {
            let size = bundle(&format!("{solution} --judge uva {flags}")).len();
            assert!(size <= limit, "{solution} {flags} has {size} bytes");
        }
    }
}
