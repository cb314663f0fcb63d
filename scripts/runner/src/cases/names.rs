//! How judges name the files of a case. Paths here are relative, with `/`, in any letter case.

/// The words for an input, each with the word that its answer most likely has instead.
const INPUT_WORDS: &[(&str, &str)] = &[
    ("in", "out"),
    ("inp", "out"),
    ("input", "output"),
    ("inputs", "outputs"),
    ("stdin", "stdout"),
];
const ANSWER_WORDS: &[&str] = &[
    "out", "ans", "output", "outputs", "answer", "answers", "expected", "stdout",
];
/// Kattis packages keep cases here that a solution is never given.
const NOT_FOR_SOLUTIONS: &[&str] = &[
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_outputs",
];
const PACKED: &[&str] = &["zip", "gz", "xz", "bz2", "zst", "7z", "tar"];
/// What follows a case's own extension in copies of it.
const SET_ASIDE: &[&str] = &["new", "bak", "old", "orig"];

pub struct Input {
    pub name: String,
    /// Where its answer may be, the likeliest place first.
    pub answers: Vec<String>,
}

struct Parts<'a> {
    folders: Vec<&'a str>,
    file: &'a str,
    stem: &'a str,
    /// In lower case, and empty if there is none.
    extension: String,
}

impl<'a> Parts<'a> {
    fn of(path: &'a str) -> Self {
        let mut folders: Vec<_> = path.split('/').collect();
        let file = folders.pop().unwrap_or_default();
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        Self {
            folders,
            file,
            stem,
            extension: extension.to_lowercase(),
        }
    }

    /// Whether it is data, unlike `input.rs`. COCI's names end in a number, as in `task.in.1a`.
    fn is_plain_data(&self) -> bool {
        let is_number =
            self.extension.starts_with(|c: char| c.is_ascii_digit()) && self.extension != "7z";
        is_number || ["", "txt", "dat"].contains(&self.extension.as_str())
    }

    /// The file's name in runs of letters and runs of all else.
    fn words(&self) -> Vec<&'a str> {
        let runs = self
            .file
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
        runs.flat_map(str::from_utf8).collect()
    }
}

/// The words that may stand in an answer's name for this word of an input's.
fn counterparts(word: &str) -> Option<impl Iterator<Item = &'static str> + use<>> {
    let &(_, likeliest) = INPUT_WORDS
        .iter()
        .find(|(input, _)| input.eq_ignore_ascii_case(word))?;
    Some(std::iter::once(likeliest).chain(ANSWER_WORDS.iter().copied()))
}

fn is_among(words: &[&str], word: &str) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The lists that `words` become if the last word for an input gives way to one for an answer.
fn as_answer<'a>(words: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut places = words.iter().enumerate().rev();
    let Some((place, others)) = places.find_map(|(place, word)| Some((place, counterparts(word)?)))
    else {
        return Vec::new();
    };
    others
        .map(|other| [&words[..place], &[other], &words[place + 1..]].concat())
        .collect()
}

/// What the file at `path` is called as a case, and where its answer may be, if it is an input.
pub fn as_input(path: &str, exists: impl Fn(&str) -> bool) -> Option<Input> {
    let parts = Parts::of(path);
    let Parts {
        folders,
        file,
        stem,
        extension,
    } = &parts;
    if folders
        .iter()
        .any(|folder| is_among(NOT_FOR_SOLUTIONS, folder))
    {
        return None;
    }
    let by_word = as_answer(&parts.words())
        .into_iter()
        .map(|words| words.concat());
    let mut answer_folders = as_answer(folders);
    let is_among_answers = folders.iter().any(|folder| is_among(ANSWER_WORDS, folder));
    let has_number_as_name = file.bytes().all(|byte| byte.is_ascii_digit());
    let answer_files: Vec<_> = if counterparts(extension).is_some() {
        // `1.in`, also in Library Checker's `in/`.
        by_word.collect()
    } else if !answer_folders.is_empty() && parts.is_plain_data() {
        // AtCoder's `in/1.txt`, and HackerRank's `input/input1.txt`.
        [file.to_string()].into_iter().chain(by_word).collect()
    } else if is_among_answers || !parts.is_plain_data() {
        return None;
    } else if has_number_as_name || exists(&format!("{path}.a")) {
        // Polygon's `01`.
        ["a", "out", "ans"]
            .map(|ending| format!("{file}.{ending}"))
            .into()
    } else {
        // `input1.txt`, and Code Jam's `ts1_input.txt`; but neither `ts1_in_output.txt` nor `notes_in_full.txt`.
        let words = parts.words();
        let last_marker = words
            .iter()
            .rfind(|word| counterparts(word).is_some() || is_among(ANSWER_WORDS, word))?;
        let answers: Vec<_> = by_word.collect();
        let is_paired = || {
            answers
                .iter()
                .any(|answer| exists(&[&folders[..], &[answer]].concat().join("/")))
        };
        let is_numbered = file.contains(|c: char| c.is_ascii_digit());
        if counterparts(last_marker).is_none() || !(is_numbered || is_paired()) {
            return None;
        }
        answers
    };
    answer_folders.push(folders.clone());
    let answers = answer_folders.iter().flat_map(|folders| {
        answer_files
            .iter()
            .map(|file| [&folders[..], &[file]].concat().join("/"))
    });
    let is_numbered_last = extension.starts_with(|c: char| c.is_ascii_digit());
    let name = folders
        .iter()
        .filter(|folder| counterparts(folder).is_none());
    let name = name.chain([if is_numbered_last { file } else { stem }]);
    Some(Input {
        name: name.copied().collect::<Vec<_>>().join("/"),
        answers: answers.filter(|answer| answer != path).collect(),
    })
}

/// As an input of a scored problem, if it is a text file with a number in its name.
pub fn as_seed(path: &str) -> Option<Input> {
    let parts = Parts::of(path);
    let is_answer = |word: &&str| is_among(ANSWER_WORDS, word) || *word == "err";
    let is_seed = parts.extension == "txt"
        && parts.stem.contains(|c: char| c.is_ascii_digit())
        && !parts.words().iter().chain(&parts.folders).any(is_answer);
    let name = path.rsplit_once('.').filter(|_| is_seed)?.0;
    Some(Input {
        name: name.into(),
        answers: vec![format!("{name}.out")],
    })
}

/// Whether somebody could expect this file to be used.
pub fn looks_like_a_case(path: &str) -> bool {
    let parts = Parts::of(path);
    let is_marker = |word: &&str| counterparts(word).is_some() || is_among(ANSWER_WORDS, word);
    let extension = parts.extension.as_str();
    if is_among(SET_ASIDE, extension) {
        return looks_like_a_case(parts.stem);
    }
    let is_marked = parts.words().iter().chain(&parts.folders).any(is_marker);
    let stem = parts.stem.to_lowercase();
    let is_named_like_one =
        ["i", "o"].contains(&stem.as_str()) || stem.contains("input") || stem.contains("output");
    let is_numbered = parts.file.contains(|c: char| c.is_ascii_digit());
    is_marker(&extension)
        || is_among(PACKED, extension)
        || (parts.is_plain_data() && (is_marked || is_named_like_one))
        || (is_numbered && ["txt", "dat", "a", "i", "ok", "sol"].contains(&extension))
}
