//! `judge judges`

use ojkit_base::terminal::{note, stdout_line};
use ojkit_base::{Failure, config};
use ojkit_problems::{Judge, Judges, Language, Protocol};

const LINE_WIDTH: usize = 100;

pub fn run() -> Result<(), Failure> {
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
        stdout_line(cells.collect::<String>().trim_end());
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
    Ok(())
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
    stdout_line(format!("\n{} provides:", judge.name));
    let crates = judge.provides.iter();
    let cells: Vec<_> = crates
        .map(|(name, version)| format!("{name} {version}"))
        .collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0) + 2;
    for line in cells.chunks((LINE_WIDTH / width).max(1)) {
        let line: String = line.iter().map(|cell| format!("{cell:width$}")).collect();
        stdout_line(format!("  {}", line.trim_end()));
    }
    let mut enriched = judge.features.clone();
    enriched.retain(|name, features| judge.provides.contains_key(name) && !features.is_empty());
    if !enriched.is_empty() {
        stdout_line("  with these features beyond their defaults:");
    }
    for (name, features) in enriched {
        stdout_line(format!("    {name}: {}", features.join(", ")));
    }
}
