//! Runs programs in turn, and compares their CPU time and peak memory.

use std::collections::hash_map::DefaultHasher;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::hash::Hasher;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?} failed");
}

#[derive(Clone)]
pub struct Side {
    pub name: String,
    words: Vec<OsString>,
    input: Option<PathBuf>,
    folder: Option<PathBuf>,
    /// A source that is changed before each run.
    edited: Option<PathBuf>,
    status: i32,
}

#[derive(Clone, Copy)]
pub struct Sample {
    /// In seconds, as is `wall`.
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
    output: u64,
}

impl Side {
    pub fn new(name: &str, program: impl AsRef<OsStr>) -> Self {
        Self {
            name: name.into(),
            words: vec![program.as_ref().into()],
            input: None,
            folder: None,
            edited: None,
            status: 0,
        }
    }

    pub fn args<T: AsRef<OsStr>>(mut self, words: impl IntoIterator<Item = T>) -> Self {
        self.words
            .extend(words.into_iter().map(|word| word.as_ref().into()));
        self
    }

    pub fn called(self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    pub fn reading(self, input: &Path) -> Self {
        Self {
            input: Some(input.into()),
            ..self
        }
    }

    pub fn within(self, folder: &Path) -> Self {
        Self {
            folder: Some(folder.into()),
            ..self
        }
    }

    pub fn after_editing(self, source: &Path) -> Self {
        Self {
            edited: Some(source.into()),
            ..self
        }
    }

    pub fn exiting_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    fn run(&self) -> Sample {
        if let Some(source) = &self.edited {
            std::fs::write(
                source,
                std::fs::read_to_string(source).unwrap() + "// edited\n",
            )
            .unwrap();
        }
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .current_dir(self.folder.as_deref().unwrap_or(Path::new(".")));
        command.stdin(
            self.input
                .as_ref()
                .map_or(Stdio::null(), |path| File::open(path).unwrap().into()),
        );
        command
            .stdout(File::create(scratch("stdout")).unwrap())
            .stderr(File::create(scratch("stderr")).unwrap());
        let started = Instant::now();
        let Ended {
            status,
            cpu,
            megabytes,
        } = run_to_end(&mut command);
        let wall = started.elapsed().as_secs_f64();
        assert_eq!(
            status,
            Some(self.status),
            "{command:?}: {}",
            std::fs::read_to_string(scratch("stderr")).unwrap()
        );
        let mut hasher = DefaultHasher::new();
        BufReader::new(File::open(scratch("stdout")).unwrap())
            .bytes()
            .for_each(|byte| hasher.write_u8(byte.unwrap()));
        Sample {
            cpu,
            wall,
            megabytes,
            output: hasher.finish(),
        }
    }
}

struct Ended {
    status: Option<i32>,
    cpu: f64,
    megabytes: f64,
}

#[cfg(target_os = "linux")]
fn run_to_end(command: &mut Command) -> Ended {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    // SAFETY: the closure does nothing. Having one makes std use a real fork, without which
    // the child's peak memory would start at ours.
    unsafe { command.pre_exec(|| Ok(())) };
    let pid = command.spawn().map(|child| child.id()).unwrap();
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and `wait4` only writes to it and to `status`.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(pid as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Ended {
        status: std::process::ExitStatus::from_raw(status).code(),
        cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        megabytes: usage.ru_maxrss as f64 / 1024.0,
    }
}

#[cfg(not(target_os = "linux"))]
fn run_to_end(_: &mut Command) -> Ended {
    panic!("the benchmark needs Linux")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// The sides do the same work, and must print the same.
    SameOutput,
    Cpu,
    Wall,
}

/// Runs the sides alternately, and prints each one's medians and its time over the first one's.
pub fn compare(title: &str, rounds: usize, basis: Basis, sides: &[Side]) {
    let rounds: Vec<Vec<Sample>> = (0..rounds)
        .map(|_| sides.iter().map(Side::run).collect())
        .collect();
    let median = |value: &dyn Fn(&[Sample]) -> f64| {
        let mut values: Vec<_> = rounds.iter().map(|round| value(round)).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    let time = |sample: Sample| {
        if basis == Basis::Wall {
            sample.wall
        } else {
            sample.cpu
        }
    };
    println!(
        "\n{title} ({} time)",
        if basis == Basis::Wall { "wall" } else { "CPU" }
    );
    for (index, side) in sides.iter().enumerate() {
        let agrees = rounds
            .iter()
            .all(|round| round[index].output == rounds[0][0].output);
        assert!(
            agrees || basis != Basis::SameOutput,
            "{} prints something else",
            side.name
        );
        println!(
            "  {:<36} {:>9.1} ms {:>7.1} MB {:>7.2}x",
            side.name,
            median(&|round| time(round[index])) * 1000.0,
            median(&|round| round[index].megabytes),
            median(&|round| time(round[index]) / time(round[0])),
        );
    }
}
