//! Lists the library's files, which `judge init` copies and readers are built against. They come from the
//! `ojkit` package, wherever cargo has put it, so that this one builds outside the repository too.

use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(ojkit::FOLDER);
    let mut paths = vec![root.join("docs/library.md")];
    for entry in walkdir::WalkDir::new(root.join("src")).sort_by_file_name() {
        paths.push(entry?.into_path());
    }
    let mut sources = String::new();
    for file in paths
        .iter()
        .filter(|path| path.extension().is_some_and(|it| it == "rs" || it == "md"))
    {
        let path = file.strip_prefix(root)?;
        sources += &format!("LibraryFile {{ path: {path:?}, text: include_str!({file:?}) }},");
    }
    let template = root.join("template.rs");
    let library =
        format!("Library {{ sources: &[{sources}], template: include_str!({template:?}) }}");
    std::fs::write(
        PathBuf::from(std::env::var("OUT_DIR")?).join("library.rs"),
        library,
    )?;
    println!("cargo::rerun-if-changed={}", root.join("src").display());
    Ok(())
}
