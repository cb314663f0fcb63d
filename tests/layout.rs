//! `bin/`, the manifest and `testdata/` stay in step, and every stored case passes.

mod common;

use common::{answer, cases, root, solutions, stems_in, Case};
use std::fs;

#[test]
fn every_solution_has_a_manifest_entry_and_test_data() {
    let manifest = fs::read_to_string(root().join("Cargo.toml")).unwrap();
    let names = stems_in(&root().join("bin"));
    assert_eq!(manifest.matches("[[bin]]").count(), names.len());
    for name in &names {
        let entry = format!("[[bin]]\nname = \"{name}\"\npath = \"bin/{name}.rs\"");
        assert!(manifest.contains(&entry), "Cargo.toml lacks {name}");
        assert!(root()
            .join("testdata")
            .join(name)
            .join("problem.toml")
            .is_file());
    }
    assert_eq!(stems_in(&root().join("testdata")), names);
}

#[test]
fn every_stored_case_passes_byte_for_byte() {
    for solution in solutions() {
        for Case {
            name,
            input,
            expected,
        } in cases(&solution)
        {
            assert_eq!(answer(&solution, input), expected, "{solution}/{name}");
        }
    }
}

#[test]
fn the_union_find_file_compiles_on_its_own() {
    let compiled = std::process::Command::new("rustc")
        .args([
            "--edition=2021",
            "--crate-type=lib",
            "--emit=metadata",
            "-Funsafe-code",
        ])
        .args(["--out-dir", env!("CARGO_TARGET_TMPDIR")])
        .arg(root().join("src/union_find.rs"))
        .status();
    assert!(compiled.unwrap().success());
}
