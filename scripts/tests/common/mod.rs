//! Scratch packages, and the `judge` binary run in them.

// Each test file uses its own part.
#![allow(dead_code)]

pub mod listener;
pub mod stand_in;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// As `-O` acts, without the time that it takes.
const QUICKLY: &str = "-Cdebug-assertions=off -Cstrip=debuginfo";

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self {
            status: output.status.code(),
            stdout,
            stderr,
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.all());
        self
    }

    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        assert!(
            self.all().contains(phrase),
            "no {phrase:?} in:\n{}",
            self.all()
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, phrase: &str) -> Self {
        assert!(
            !self.all().contains(phrase),
            "{phrase:?} in:\n{}",
            self.all()
        );
        self
    }

    /// The objects of `--json`.
    pub fn records(&self) -> Vec<serde_json::Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn all(&self) -> String {
        format!("{}\n{}", self.stdout, self.stderr)
    }
}

/// A temporary folder to work in, with a home folder of its own beside it.
pub struct Sandbox {
    folder: TempDir,
    shares_builds: bool,
}

impl Sandbox {
    /// Makes the files in `listing`, each of which starts with a line `//- PATH`.
    pub fn new(listing: &str) -> Self {
        let sandbox = Self {
            folder: TempDir::with_prefix("with space ").unwrap(),
            shares_builds: false,
        };
        fs::create_dir(sandbox.path("")).unwrap();
        #[cfg(unix)]
        sandbox.share_the_cache_of_readers();
        for file in listing.split("//- ").skip(1) {
            let (name, content) = file.split_once('\n').unwrap();
            sandbox.write(name, content.trim_end_matches(' '));
        }
        sandbox
    }

    /// Its library takes seconds to build.
    #[cfg(unix)]
    fn share_the_cache_of_readers(&self) {
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("readers");
        let cache = self.folder.path().join("home/.cache/ojkit");
        for folder in [&shared, &cache] {
            fs::create_dir_all(folder).unwrap();
        }
        std::os::unix::fs::symlink(shared, cache.join("readers")).unwrap();
    }

    /// A package called `app`, with a library if `listing` has `src/lib.rs`.
    pub fn package(edition: &str, listing: &str) -> Self {
        let sandbox = Self::new(listing);
        sandbox.write("Cargo.toml", manifest("app", edition, ""));
        sandbox
    }

    /// A package with crates from the registry, whose builds all tests share. Its name, and
    /// those of its binaries, must be unique among the tests.
    pub fn with_crates(name: &str, edition: &str, dependencies: &str, listing: &str) -> Self {
        let sandbox = Self {
            shares_builds: true,
            ..Self::new(listing)
        };
        sandbox.write("Cargo.toml", manifest(name, edition, dependencies));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn configure(&self, name: &str, content: &str) -> &Self {
        self.write(&format!("../home/.config/ojkit/{name}"), content)
    }

    /// A command that can reach neither the real user's settings, nor their desktop, nor a judge.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        for (variable, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            command.env(
                variable,
                std::env::var_os(variable)
                    .unwrap_or_else(|| std::env::home_dir().unwrap().join(usual).into()),
            );
        }
        let home = self.folder.path().join("home");
        command
            .envs(["HOME", "USERPROFILE"].map(|name| (name, &home)))
            .envs(["XDG_CONFIG_HOME", "APPDATA"].map(|name| (name, home.join(".config"))))
            .envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, home.join(".cache"))));
        let own = std::env::vars_os()
            .map(|(name, _)| name)
            .filter(|name| name.to_string_lossy().starts_with("OJKIT_"));
        for variable in own.chain(
            [
                "DISPLAY",
                "WAYLAND_DISPLAY",
                "WSL_DISTRO_NAME",
                "BROWSER",
                "YUKICODER_TOKEN",
                "CLICOLOR_FORCE",
                "NO_COLOR",
            ]
            .map(Into::into),
        ) {
            command.env_remove(variable);
        }
        command
            .env("OJKIT_LOOPBACK_ONLY", "1")
            .env("OJKIT_NO_DESKTOP", "1")
            .env("PATH", path_without_rustup())
            // Optimising would take most of the tests' time.
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
            .env("CARGO_TARGET_DIR", self.target())
            .current_dir(self.path(""))
            .stdin(Stdio::null());
        command
    }

    fn target(&self) -> PathBuf {
        if self.shares_builds {
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("shared")
        } else {
            self.path("target")
        }
    }

    /// `judge` with these arguments, split as a shell would.
    pub fn judge_command(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_judge"));
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn judge(&self, arguments: &str) -> Run {
        self.judge_command(arguments).output().unwrap().into()
    }

    pub fn judge_on(&self, arguments: &str, input: &str) -> Run {
        self.write("../stdin", input);
        let input = fs::File::open(self.path("../stdin")).unwrap();
        self.judge_command(arguments)
            .stdin(input)
            .output()
            .unwrap()
            .into()
    }

    /// `judge` in a process group of its own, with all that it prints going to `../log`.
    #[cfg(unix)]
    pub fn judge_in_background(&self, arguments: &str) -> Background {
        use std::os::unix::process::CommandExt;
        let log = fs::File::create(self.path("../log")).unwrap();
        let mut command = self.judge_command(arguments);
        command
            .process_group(0)
            .stdout(log.try_clone().unwrap())
            .stderr(log);
        Background(command.spawn().unwrap())
    }

    /// Signals the whole group, as a terminal does, or else the process alone. Returns its status.
    pub fn signal(&self, judge: &mut Background, signal: &str) -> Option<i32> {
        let group = if signal == "INT" { "-" } else { "" };
        self.run(&format!("sh -c 'kill -{signal} {group}{}'", judge.0.id()))
            .exits(0);
        judge.0.wait().unwrap().code()
    }

    /// Gives a command a display whose clipboard and browser are the files `clipboard` and `opened`.
    /// Elsewhere than on Linux, the real ones cannot be hidden.
    #[cfg(target_os = "linux")]
    pub fn with_desktop(&self, mut command: Command) -> Command {
        self.write("desktop/xclip", "#!/bin/sh\ncat > clipboard\n");
        // The second comes first under WSL.
        for opener in ["xdg-open", "powershell.exe"] {
            self.write(
                &format!("desktop/{opener}"),
                "#!/bin/sh\nprintf %s \"$1\" > opened\n",
            );
        }
        self.run("chmod -R +x desktop").exits(0);
        let path = format!(
            "{}:{}",
            self.path("desktop").display(),
            std::env::var("PATH").unwrap()
        );
        command
            .env("DISPLAY", "stand-in")
            .env("PATH", path)
            .env_remove("OJKIT_NO_DESKTOP");
        command
    }

    /// Runs any command line.
    pub fn run(&self, line: &str) -> Run {
        let words = shlex::split(line).unwrap();
        self.command(&words[0])
            .args(&words[1..])
            .output()
            .unwrap()
            .into()
    }

    /// Makes a git repository of the folder.
    pub fn commit(&self, folder: &str) {
        for step in [
            "init",
            "add .",
            "-c user.name=a -c user.email=a@example.com commit --message all",
        ] {
            self.run(&format!("git -C {folder} {step}")).exits(0);
        }
    }

    pub fn run_on(&self, program: &Path, input: &str) -> Run {
        self.write("input.txt", input);
        self.command(program)
            .stdin(fs::File::open(self.path("input.txt")).unwrap())
            .output()
            .unwrap()
            .into()
    }

    pub fn cargo_build(&self, binary: &str) -> PathBuf {
        self.run(&format!("cargo build --release --bin {binary}"))
            .exits(0);
        self.target().join("release").join(binary)
    }

    pub fn run_cargo_build(&self, binary: &str, input: &str) -> Run {
        self.run_on(&self.cargo_build(binary), input)
    }

    /// Compiles a bundle with bare rustc, and runs it.
    pub fn run_bundle(&self, source: &str, edition: &str, input: &str) -> Run {
        self.write("bundled.rs", source);
        self.run(&format!("rustc {QUICKLY} --edition {edition} bundled.rs"))
            .exits(0);
        self.run_on(&self.path("bundled"), input)
    }

    /// Checks that the fully pruned bundle prints what the cargo build prints, and returns it.
    #[track_caller]
    pub fn bundles_faithfully(
        &self,
        binary: &str,
        flags: &str,
        edition: &str,
        input: &str,
    ) -> String {
        let expected = self.run_cargo_build(binary, input).exits(0).stdout;
        assert!(!expected.is_empty());
        // Without the check there is no second attempt to hide a pruning mistake.
        let source = self
            .judge(&format!("bundle {binary} --no-check {flags}"))
            .exits(0)
            .stdout;
        assert_eq!(
            self.run_bundle(&source, edition, input).exits(0).stdout,
            expected,
            "{source}"
        );
        source
    }
}

/// rustup's stand-ins for cargo and rustc would add to each of some thousand calls.
fn path_without_rustup() -> std::ffi::OsString {
    let (toolchain, rest) = (
        Path::new(env!("CARGO")).parent(),
        std::env::var_os("PATH").unwrap_or_default(),
    );
    let folders = toolchain
        .filter(|it| it.is_dir())
        .map(PathBuf::from)
        .into_iter();
    std::env::join_paths(folders.chain(std::env::split_paths(&rest))).unwrap()
}

pub fn manifest(name: &str, edition: &str, dependencies: &str) -> String {
    format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n\n[dependencies]\n{dependencies}\n"
    )
}

/// One of `parts` shares of a wide matrix. `MATRIX` is the number of the share, or `all`.
pub fn share_of<T>(parts: usize, matrix: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let share = match std::env::var("MATRIX").as_deref().unwrap_or("0") {
        "all" => None,
        number => Some(
            number
                .parse::<usize>()
                .expect("MATRIX is a number, or `all`")
                % parts,
        ),
    };
    let numbered = matrix.into_iter().enumerate();
    numbered.filter_map(move |(at, it)| share.is_none_or(|share| at % parts == share).then_some(it))
}

/// Waits for something that another process is about to do.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !has_happened() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A child that is killed when the test ends, however it ends.
pub struct Background(pub std::process::Child);

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
