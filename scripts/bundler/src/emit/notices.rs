//! The licence notices of inlined crates.

use crate::graph::Crate;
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

/// A licence whose text may be given by its address. It would take 10 KB or more of a judge's limit.
struct Linked {
    id: &'static str,
    /// How its text starts.
    heading: &'static str,
    address: &'static str,
}

#[rustfmt::skip]
const LINKED: &[Linked] = &[
    Linked { id: "Apache-2.0", heading: "Apache License", address: "https://www.apache.org/licenses/LICENSE-2.0" },
    Linked { id: "MPL-2.0", heading: "Mozilla Public License", address: "https://mozilla.org/MPL/2.0/" },
];

/// With `prefers_links`, a crate that offers a choice is taken under the licence with a link.
pub fn notices(crates: &[&Crate], prefers_links: bool) -> String {
    let mut lines = vec!["Inlined below, with unused code removed:".to_owned()];
    let (mut uses_mit, mut terms) = (false, Vec::<Terms>::new());
    for krate in crates {
        let package = &krate.package;
        let licence = krate.licence();
        let choices: Vec<_> = licence
            .split(" OR ")
            .flat_map(|part| part.split('/'))
            .map(str::trim)
            .collect();
        let title = format!("{} {} ({licence})", package.name, package.version);
        let linked = LINKED.iter().find(|linked| {
            choices
                .iter()
                .any(|choice| choice.trim_end_matches('+') == linked.id)
        });
        if krate.is_entropy_source() {
            lines.push(
                "getrandom: a stand-in that takes its entropy from std. Not for cryptography."
                    .into(),
            );
        } else if choices.iter().any(|choice| NEED_NO_NOTICE.contains(choice)) {
            lines.push(title);
        } else {
            lines.push(format!("{title}: {}", copyright(package)));
            let is_mit = choices.contains(&"MIT") && !(prefers_links && linked.is_some());
            uses_mit |= is_mit;
            let texts = match linked {
                _ if is_mit => Vec::new(),
                Some(linked) => [
                    vec![linked.address.into()],
                    files_named(package, &["NOTICE"]),
                ]
                .concat(),
                None => licence_texts(package)
                    .iter()
                    .map(|text| shortened(text))
                    .collect(),
            };
            for text in texts {
                let users = vec![package.name.as_str()];
                match terms
                    .iter_mut()
                    .find(|known| known.text.split_whitespace().eq(text.split_whitespace()))
                {
                    Some(known) => known.users.extend(users),
                    None => terms.push(Terms { users, text }),
                }
            }
        }
    }
    lines.extend(
        terms
            .iter()
            .map(|terms| format!("For {}:\n{}", terms.users.join(", "), terms.text)),
    );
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

/// A licence's text, and the crates under it.
struct Terms<'a> {
    users: Vec<&'a str>,
    text: String,
}

fn is_copyright(line: &str) -> bool {
    line.trim().starts_with("Copyright ")
}

/// The copyright lines of the licence files, or else the manifest's authors.
fn copyright(package: &Package) -> String {
    let texts = licence_texts(package);
    let lines = texts
        .iter()
        .filter(|text| address_of(text).is_none())
        .flat_map(|text| text.lines())
        .map(str::trim);
    let mut lines: Vec<_> = lines.filter(|line| is_copyright(line)).collect();
    lines.dedup();
    match (&lines[..], &package.authors[..]) {
        ([], []) => format!("Copyright the {} authors", package.name),
        ([], authors) => format!("Copyright {}", authors.join(", ")),
        (lines, _) => lines.join("; "),
    }
}

fn licence_texts(package: &Package) -> Vec<String> {
    files_named(package, &["LICEN", "COPYING", "NOTICE"])
}

fn files_named(package: &Package, starts: &[&str]) -> Vec<String> {
    let entries = package.manifest_path.with_file_name("").read_dir_utf8();
    let mut entries: Vec<_> = entries.into_iter().flatten().flatten().collect();
    entries.sort_by_key(|entry| entry.file_name().to_owned());
    let is_named = |name: &str| starts.iter().any(|it| name.to_uppercase().starts_with(it));
    entries.retain(|entry| is_named(entry.file_name()));
    entries
        .iter()
        .flat_map(|entry| std::fs::read_to_string(entry.path()))
        .collect()
}

fn address_of(text: &str) -> Option<&'static str> {
    let linked = LINKED
        .iter()
        .find(|linked| text.trim_start().starts_with(linked.heading));
    linked.map(|linked| linked.address)
}

/// Without the copyright lines, which stand with the crate's name.
fn shortened(text: &str) -> String {
    let rest = text
        .split_inclusive('\n')
        .filter(|line| !is_copyright(line));
    address_of(text).map_or_else(|| rest.collect(), String::from)
}
