//! The tool's boundaries that the compiler does not keep.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;
use walkdir::WalkDir;

const TOOL: &str = env!("CARGO_MANIFEST_DIR");

fn crates() -> Vec<PathBuf> {
    let folders = WalkDir::new(TOOL).max_depth(1).into_iter();
    let folders = folders.map(|entry| entry.unwrap().into_path());
    folders
        .filter(|it| it.join("Cargo.toml").exists())
        .collect()
}

/// Without the unit tests, which may use anything.
fn sources(krate: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(krate.join("src")).into_iter();
    entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| {
            path.extension().is_some_and(|extension| extension == "rs")
                && !path.ends_with("tests.rs")
                && !path.ends_with("fixture.rs")
        })
}

fn tokens_of(file: &Path) -> TokenStream {
    fs::read_to_string(file).unwrap().parse().unwrap()
}

/// The tokens that stand `distance` places after the name, at any depth.
fn after(name: &str, distance: usize, tokens: TokenStream) -> Vec<TokenTree> {
    let (tokens, mut found) = (Vec::from_iter(tokens), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => found.extend(after(name, distance, group.stream())),
            TokenTree::Ident(it) if it == name => found.extend(tokens.get(at + distance).cloned()),
            _ => {}
        }
    }
    found
}

/// The names that follow `crate::`, or stand in its braces.
fn imports(file: &Path) -> impl Iterator<Item = String> + use<> {
    let heads = after("crate", 3, tokens_of(file)).into_iter();
    heads.flat_map(|head| match head {
        TokenTree::Group(list) => list.stream().into_iter().map(|it| it.to_string()).collect(),
        name => vec![name.to_string()],
    })
}

#[test]
fn no_imports_go_in_a_circle() {
    assert!(crates().len() > 1);
    for krate in crates() {
        let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
        for file in sources(&krate) {
            let top = file.strip_prefix(krate.join("src")).unwrap().iter().next();
            let module = top.unwrap().to_string_lossy().replace(".rs", "");
            let others = imports(&file).filter(|name| *name != module);
            uses.entry(module.clone()).or_default().extend(others);
        }
        while let Some(lowest) = uses
            .iter()
            .find(|(_, used)| !used.iter().any(|name| uses.contains_key(name)))
            .map(|(module, _)| module.clone())
        {
            uses.remove(&lowest);
        }
        assert!(uses.is_empty(), "{}: {uses:#?}", krate.display());
    }
}

#[test]
fn the_bundler_prints_nothing() {
    for file in sources(&Path::new(TOOL).join("bundler")) {
        for name in ["terminal", "print", "println", "eprint", "eprintln"] {
            let uses = after(name, 1, tokens_of(&file));
            assert!(uses.is_empty(), "{name} in {}", file.display());
        }
    }
}

/// Its package would not build.
#[test]
fn no_crate_includes_a_file_from_outside() {
    for krate in crates() {
        for file in sources(&krate) {
            for arguments in after("include_str", 2, tokens_of(&file)) {
                let name = arguments.to_string().replace(['(', '"', ')'], "");
                let included = file.with_file_name(name).canonicalize().unwrap();
                let own = krate.join("src").canonicalize().unwrap();
                assert!(included.starts_with(own), "{}", included.display());
            }
        }
    }
}

#[test]
fn a_new_package_has_the_librarys_dependencies() {
    let read = |path| fs::read_to_string(Path::new(TOOL).join(path)).unwrap();
    let library: DocumentMut = read("../Cargo.toml").parse().unwrap();
    let dependencies = library["dependencies"].as_table().unwrap().iter();
    for (name, version) in dependencies.filter(|(_, it)| it.get("optional").is_none()) {
        for template in [
            "project/src/templates/library.toml.txt",
            "project/src/templates/package.toml.txt",
        ] {
            let line = format!("{name} ={version}");
            assert!(read(template).contains(&line), "{template}: {line}");
        }
    }
}
