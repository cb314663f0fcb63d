//! Compiles a C form as UVa would, so that it can be run on the cases.

use anyhow::{Context, Result};
use ojkit_base::Failure;
use ojkit_base::config::is_set;
use ojkit_base::platform::run_tool;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Dialect {
    /// The environment variable that can name another compiler.
    variable: &'static str,
    compiler: &'static str,
    extension: &'static str,
    standard: &'static str,
}

const DIALECTS: [Dialect; 2] = [
    Dialect {
        variable: "CC",
        compiler: "gcc",
        extension: "c",
        standard: "-ansi",
    },
    Dialect {
        variable: "CXX",
        compiler: "g++",
        extension: "cpp",
        standard: "-std=c++11",
    },
];

/// Why this machine cannot run a C form, if it cannot.
pub fn obstacle() -> Option<String> {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return Some("it runs only on x86-64 Linux".into());
    }
    // A compiler that the user has named, and that is missing, is an error instead.
    let is_missing = |dialect: &&Dialect| {
        !is_set(dialect.variable)
            && run_tool(Command::new(dialect.compiler).arg("--version")).is_err()
    };
    DIALECTS
        .iter()
        .find(is_missing)
        .map(|dialect| format!("there is no {}", dialect.compiler))
}

/// Compiles the file as ANSI C and as C++11 with UVa's flags, and returns both programs.
pub fn compile(source: &str, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let compile_as = |dialect: &Dialect| {
        let (file, executable) = (
            folder.join("main").with_extension(dialect.extension),
            folder.join(dialect.extension),
        );
        std::fs::write(&file, source)?;
        let own = std::env::var(dialect.variable)
            .ok()
            .and_then(|command| shlex::split(&command))
            .filter(|words| !words.is_empty());
        let words = own.unwrap_or_else(|| vec![dialect.compiler.into()]);
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .args(["-O2", "-pipe", dialect.standard, "-DONLINE_JUDGE"])
            .arg(file);
        // UVa also passes -lcrypt, which the loader does not use and many machines lack.
        let output = run_tool(command.args(["-lm", "-o"]).arg(&executable));
        let output =
            output.with_context(|| format!("cannot run {}, which checks the C form", words[0]))?;
        if !output.status.success() {
            return Err(Failure::Refused(format!(
                "{} rejects the C form:\n{}",
                words[0],
                String::from_utf8_lossy(&output.stderr)
            )));
        }
        Ok(executable)
    };
    DIALECTS.iter().map(compile_as).collect()
}
