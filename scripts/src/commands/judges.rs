//! `judge judges`

use super::Status;
use crate::config;
use crate::judges::{Judge, Judges, Language, Protocol};
use crate::report::{note, show};
use anyhow::Result;

const LINE_WIDTH: usize = 100;

pub fn run() -> Result<Status> {
    let judges = Judges::load()?;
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
        .chain(judges.all().iter().map(row))
        .collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0) + 2;
    for row in &rows {
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("{cell:0$}", width(column)));
        show(cells.collect::<String>().trim_end());
    }
    for judge in judges.all().iter().filter(|it| !it.provides.is_empty()) {
        show_crates(judge);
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
        match judge.provides.len() {
            0 => "-".into(),
            1 => "1 crate".into(),
            count => format!("{count} crates"),
        },
    ]
}

/// The crates in columns, and then their features.
fn show_crates(judge: &Judge) {
    show(format!("\n{} provides:", judge.name));
    let crates = judge.provides.iter();
    let cells: Vec<_> = crates
        .map(|(name, version)| format!("{name} {version}"))
        .collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0) + 2;
    for line in cells.chunks((LINE_WIDTH / width).max(1)) {
        let line: String = line.iter().map(|cell| format!("{cell:width$}")).collect();
        show(format!("  {}", line.trim_end()));
    }
    let names = judge.provides.keys();
    let enriched: Vec<_> = names
        .filter(|name| !judge.extra_features(name).is_empty())
        .collect();
    if !enriched.is_empty() {
        show("  with these features beyond their defaults:");
    }
    for name in enriched {
        show(format!(
            "    {name}: {}",
            judge.extra_features(name).join(", ")
        ));
    }
}
