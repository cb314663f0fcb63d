//! Runs the solutions as a judge would.

// Each test file uses its own part.
#![allow(dead_code)]

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub status: Option<i32>,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn solutions() -> Vec<String> {
    stems_in(&root().join("bin"))
}

pub fn stems_in(folder: &Path) -> Vec<String> {
    let stem = |path: PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let entries = folder.read_dir().unwrap();
    let mut stems: Vec<_> = entries.map(|entry| stem(entry.unwrap().path())).collect();
    stems.sort();
    stems.dedup();
    stems
}

pub fn command(solution: &str) -> Command {
    let file = format!("{solution}{}", std::env::consts::EXE_SUFFIX);
    let mut command =
        Command::new(Path::new(env!("CARGO_BIN_EXE_hex_winner")).with_file_name(file));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn feed(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A solution that rejects its input stops reading it.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        status: output.status.code(),
    }
}

pub fn run(solution: &str, input: impl AsRef<[u8]>) -> Run {
    feed(&mut command(solution), input.as_ref())
}

/// What the solution prints for input that it must accept.
#[track_caller]
pub fn answer(solution: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(solution, input);
    assert_eq!(
        (run.status, run.stderr.as_str()),
        (Some(0), ""),
        "{solution}"
    );
    run.stdout
}

pub struct Case {
    pub name: String,
    pub input: String,
    pub expected: String,
}

/// All that `testdata/` has for a solution, samples first. Having none is a failure.
pub fn cases(solution: &str) -> Vec<Case> {
    let folder = root().join("testdata").join(solution);
    let case = |name: String| {
        let read =
            |extension| std::fs::read_to_string(folder.join(format!("{name}.{extension}"))).ok();
        let (input, expected) = (read("in"), read("out").or_else(|| read("ans")));
        assert_eq!(
            input.is_some(),
            expected.is_some(),
            "{solution}/{name} is half a case"
        );
        Some(Case {
            name,
            input: input?,
            expected: expected?,
        })
    };
    let mut cases: Vec<_> = stems_in(&folder).into_iter().filter_map(case).collect();
    assert!(!cases.is_empty(), "{solution} has no case in testdata/");
    cases.sort_by_key(|case| !case.name.starts_with("sample"));
    cases
}

pub fn sample(solution: &str) -> Case {
    cases(solution).remove(0)
}

/// A plain graph search: which of `0..len` can be reached from `starts`.
pub fn reachable(
    len: usize,
    starts: impl IntoIterator<Item = usize>,
    neighbors: impl Fn(usize) -> Vec<usize>,
) -> Vec<bool> {
    let mut seen = vec![false; len];
    let mut stack: Vec<usize> = starts.into_iter().collect();
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            stack.extend(neighbors(node));
        }
    }
    seen
}

/// The other ends of the edges at `node`.
pub fn adjacent(edges: &[(usize, usize)], node: usize) -> Vec<usize> {
    let both_ways = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    both_ways
        .filter_map(|(from, to)| (from == node).then_some(to))
        .collect()
}

/// Hands out a few bytes at a time.
pub struct Trickle<'a>(pub &'a [u8], pub fastrand::Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.u8(..8) == 0 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let most = 1 << self.1.u8(..8);
        self.0.read(&mut buffer[..self.1.usize(1..=most)])
    }
}

/// The message that `read!` gives for this text.
#[macro_export]
macro_rules! refusal {
    ($text:expr, $($variables:tt)*) => {{
        #[allow(unused_variables)]
        fn read(input: &mut Input) -> Result<()> {
            read!(input, $($variables)*);
            Ok(())
        }
        let text: &[u8] = $text.as_ref();
        read(&mut Input::new(text)).unwrap_err().to_string()
    }};
}
