//! `judge judges`

use super::Status;
use crate::config;
use crate::judges::{Judge, Judges, Language, Protocol};
use crate::report::{note, show};
use anyhow::Result;

pub fn run() -> Result<Status> {
    let heading = [
        "JUDGE",
        "COMPILER",
        "EDITIONS",
        "SIZE LIMIT",
        "SUBMISSION",
        "PROVIDES",
    ]
    .map(String::from);
    let rows: Vec<_> = std::iter::once(heading)
        .chain(Judges::load()?.all().iter().map(row))
        .collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0) + 2;
    for row in &rows {
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("{cell:0$}", width(column)));
        show(cells.collect::<String>().trim_end());
    }
    if let Some(path) = config::path("config.toml") {
        note(format!(
            "override a judge, or add one, in {}",
            path.display()
        ));
    }
    Ok(Status::Passed)
}

fn row(judge: &Judge) -> [String; 6] {
    let list = |items: Vec<String>| {
        if items.is_empty() {
            "-".into()
        } else {
            items.join(", ")
        }
    };
    let (compiler, editions) = match judge.language {
        Language::C => ("C or C++ only".into(), Vec::new()),
        Language::Rust => (
            format!("rustc {}", judge.rustc.as_deref().unwrap_or("?")),
            judge.editions().to_vec(),
        ),
    };
    [
        judge.name.clone(),
        compiler,
        list(editions.iter().map(ToString::to_string).collect()),
        judge.limit().unwrap_or("unknown".into()),
        if judge.protocol == Protocol::ByHand {
            "by hand"
        } else {
            "automatic"
        }
        .into(),
        list(
            judge
                .provides
                .iter()
                .map(|(name, version)| format!("{name} {version}"))
                .collect(),
        ),
    ]
}
