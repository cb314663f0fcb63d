//! The licence notices of inlined crates.

use cargo_metadata::Package;

/// What the MIT licence asks every copy to carry. One copy serves all crates under it.
const MIT_PERMISSION: &str = "\
Permission is hereby granted, free of charge, to any person obtaining a copy of this software and \
associated documentation files (the \"Software\"), to deal in the Software without restriction, \
including without limitation the rights to use, copy, modify, merge, publish, distribute, \
sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is \
furnished to do so, subject to the following conditions:
The above copyright notice and this permission notice shall be included in all copies or \
substantial portions of the Software.
THE SOFTWARE IS PROVIDED \"AS IS\", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING \
BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND \
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, \
DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, \
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.";

const NEED_NO_NOTICE: &[&str] = &["MIT-0", "CC0-1.0", "Unlicense", "0BSD"];

pub fn notices(packages: &[&Package]) -> String {
    let mut lines = vec!["Inlined below, with unused code removed:".to_owned()];
    let mut uses_mit = false;
    for package in packages {
        let licence = package.license.as_deref().unwrap_or("no licence stated");
        let choices: Vec<_> = licence
            .split(" OR ")
            .flat_map(|part| part.split('/'))
            .map(str::trim)
            .collect();
        let title = format!("{} {} ({licence})", package.name, package.version);
        if choices.iter().any(|choice| NEED_NO_NOTICE.contains(choice)) {
            lines.push(title);
        } else if choices.contains(&"MIT") {
            uses_mit = true;
            lines.push(format!("{title}: {}", copyright(package)));
        } else {
            lines.push(title);
            lines.extend(licence_texts(package).iter().map(|text| shortened(text)));
        }
    }
    if uses_mit {
        lines.push(format!("MIT licence: {MIT_PERMISSION}"));
    }
    // A line comment cannot be closed by anything in the text.
    let text = lines.join("\n").replace('\r', "");
    let comments = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| format!("// {}\n", line.trim()));
    format!("\n{}", comments.collect::<String>())
}

/// The copyright lines of the licence files, or else the manifest's authors.
fn copyright(package: &Package) -> String {
    let texts = licence_texts(package);
    let lines = texts
        .iter()
        .filter(|text| !is_apache(text))
        .flat_map(|text| text.lines())
        .map(str::trim);
    let mut lines: Vec<_> = lines
        .filter(|line| line.starts_with("Copyright "))
        .collect();
    lines.dedup();
    match (&lines[..], &package.authors[..]) {
        ([], []) => format!("Copyright the {} authors", package.name),
        ([], authors) => format!("Copyright {}", authors.join(", ")),
        (lines, _) => lines.join("; "),
    }
}

fn licence_texts(package: &Package) -> Vec<String> {
    let entries = package
        .manifest_path
        .parent()
        .and_then(|folder| folder.read_dir().ok())
        .into_iter()
        .flatten()
        .flatten();
    let is_licence = |name: String| {
        ["LICEN", "COPYING", "NOTICE"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let mut paths: Vec<_> = entries
        .filter(|entry| is_licence(entry.file_name().to_string_lossy().to_uppercase()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
        .iter()
        .filter_map(|path| std::fs::read_to_string(path).ok())
        .collect()
}

fn is_apache(text: &str) -> bool {
    text.trim_start().starts_with("Apache License")
}

/// The Apache licence would take 10 KB of a judge's limit, so it is given by its address.
fn shortened(text: &str) -> String {
    if is_apache(text) {
        "https://www.apache.org/licenses/LICENSE-2.0"
    } else {
        text
    }
    .into()
}
