//! Finds the cases in a folder, and below it.

pub mod adding;
mod names;

use anyhow::{Error, Result, anyhow, bail, ensure};
use names::Input;
use ojkit_base::terminal::warn;
use ojkit_base::{alternatives, shown};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MOST_NAMED: usize = 10;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    /// Where the answer would go, if there is none.
    pub place_for_answer: PathBuf,
}

pub struct Folder {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Files that look like a part of a case, but belong to none.
    left_over: Vec<PathBuf>,
}

/// The cases in `folder`, with a warning of any file that is left out. A missing folder has none.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    let Folder { cases, left_over } = Folder::read(folder)?;
    for path in left_over.iter().take(MOST_NAMED) {
        warn(format!(
            "{} looks like a part of a case, but is not run",
            shown(path)
        ));
    }
    if left_over.len() > MOST_NAMED {
        warn(format!("so do {} more files", left_over.len() - MOST_NAMED));
    }
    Ok(cases)
}

/// The cases called `name`; or else those with that name in a subfolder, or with that input file.
pub fn named<'a>(cases: &'a [Case], name: &str) -> Vec<&'a Case> {
    let exact: Vec<_> = cases.iter().filter(|case| case.name == name).collect();
    if !exact.is_empty() {
        return exact;
    }
    let fits = |case: &&Case| Path::new(&case.name).ends_with(name) || case.input.ends_with(name);
    cases
        .iter()
        .filter(|case| !name.is_empty() && fits(case))
        .collect()
}

/// The one case in `folder` that `name` stands for.
pub fn one(folder: &Path, name: &str) -> Result<Case> {
    let all = find(folder)?;
    match named(&all, name)[..] {
        [case] => Ok(case.clone()),
        [] => Err(unknown(name, &all)),
        ref several => {
            let names: Vec<_> = several.iter().map(|case| case.name.as_str()).collect();
            bail!("`{name}` could be any of the cases {}", names.join(", "))
        }
    }
}

/// The error for a name that fits none of these cases.
pub fn unknown<'a>(name: &str, cases: impl IntoIterator<Item = &'a Case>) -> Error {
    let names = cases.into_iter().map(|case| case.name.as_str());
    anyhow!("there is no case `{name}`; {}", alternatives(name, names))
}

/// Every file in `folder` and below, but for hidden ones and cargo's output. What cannot be read
/// is listed like a file, so that it fails when it is needed.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    // Hidden are an editor's lock file, and the `._name` that macOS leaves in archives.
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_build_output =
            entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0
            || !(entry.file_name().as_encoded_bytes().starts_with(b".") || is_build_output)
    };
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    entries
        .filter_entry(is_wanted)
        .filter_map(|entry| match entry {
            Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() || error.depth() == 0 => None,
            Err(error) => error.path().map(PathBuf::from),
        })
}

impl Folder {
    pub fn read(folder: &Path) -> Result<Self> {
        ensure!(
            !folder.is_file(),
            "{} is a file, not a folder of cases",
            shown(folder)
        );
        let root = std::path::absolute(folder)?;
        let paths: Vec<_> = files_in(&root).collect();
        let relative = |path: &PathBuf| {
            let parts = path.strip_prefix(&root).unwrap_or(path).iter();
            parts
                .map(|part| part.to_string_lossy())
                .collect::<Vec<_>>()
                .join("/")
        };
        let names: Vec<_> = paths.iter().map(relative).collect();
        let mut by_lower_case = HashMap::<_, Vec<_>>::new();
        for (file, name) in names.iter().enumerate() {
            by_lower_case
                .entry(name.to_lowercase())
                .or_default()
                .push(file);
        }
        let files_called = |name: &str| {
            by_lower_case
                .get(&name.to_lowercase())
                .into_iter()
                .flatten()
        };
        let inputs: Vec<(usize, Input)> = (0..names.len())
            .filter_map(|file| {
                let input =
                    names::as_input(&names[file], |name| files_called(name).next().is_some());
                Some((file, input?))
            })
            .collect();

        // Where `a.in` and `A.in` both exist, each must get the answer that is spelt like it.
        let mut offers = Vec::new();
        for (input, Input { answers, .. }) in &inputs {
            for (rank, wanted) in answers.iter().enumerate() {
                offers.extend(files_called(wanted).map(|&answer| {
                    let unlike = wanted
                        .bytes()
                        .zip(names[answer].bytes())
                        .filter(|(a, b)| a != b);
                    (rank, unlike.count(), *input, answer)
                }));
            }
        }
        offers.sort();
        let (mut answer_of, mut taken) = (HashMap::new(), BTreeSet::new());
        for &(_, _, input, answer) in &offers {
            if !answer_of.contains_key(&input) && taken.insert(answer) {
                answer_of.insert(input, answer);
            }
        }

        let mut uses_of_name = HashMap::<_, usize>::new();
        for (_, input) in &inputs {
            *uses_of_name.entry(&input.name).or_default() += 1;
        }
        let case = |(file, input): &(usize, Input)| Case {
            name: match uses_of_name[&input.name] {
                1 => input.name.clone(),
                _ => names[*file].clone(),
            },
            input: paths[*file].clone(),
            expected: answer_of.get(file).map(|&answer| paths[answer].clone()),
            place_for_answer: root.join(&input.answers[0]),
        };
        let mut cases: Vec<_> = inputs.iter().map(case).collect();
        cases.sort_by_cached_key(|case| (natural_key(&case.name), case.name.clone()));

        taken.extend(offers.iter().map(|&(.., answer)| answer));
        taken.extend(inputs.iter().map(|(file, _)| file));
        // A folder is listed only if it cannot be read.
        let is_left_over = |file: &usize| {
            !taken.contains(file)
                && (names::looks_like_a_case(&names[*file]) || paths[*file].is_dir())
        };
        let left_over = (0..paths.len()).filter(is_left_over);
        let mut left_over: Vec<_> = left_over.map(|file| paths[file].clone()).collect();
        left_over.sort();
        Ok(Self { cases, left_over })
    }
}

/// Pads each run of digits, so that `case2` sorts before `case10`.
fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 255usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run.to_ascii_lowercase());
    }
    key
}
