//! Tells a broken checker script from one that rejects an output. Python and shells end a broken
//! script with status 1 or 2, which testlib's convention takes for a wrong answer.

use super::process::{Finished, Program};
use anyhow::Result;
use std::path::Path;
use std::{env, fs};

/// Python imports `sitecustomize` at its start. This one gives an uncaught exception testlib's
/// status for a failure, and then makes way for the system's own.
const PYTHON_HOOK: &str = "\
import os, sys

def fail(*exception):
    sys.__excepthook__(*exception)
    sys.stderr.flush()
    os._exit(3)

sys.path.remove(os.path.dirname(__file__))
ours = sys.modules.pop('sitecustomize')
try:
    import sitecustomize
except ImportError:
    sys.modules['sitecustomize'] = ours
sys.excepthook = fail
";

pub fn install_python_hook(folder: &Path) -> Result<()> {
    fs::create_dir(folder)?;
    Ok(fs::write(folder.join("sitecustomize.py"), PYTHON_HOOK)?)
}

pub fn with_python_hook(mut program: Program, folder: &Path) -> Program {
    let usual = env::var_os("PYTHONPATH");
    let folders = std::iter::once(folder.into()).chain(usual.iter().flat_map(env::split_paths));
    if let Ok(path) = env::join_paths(folders) {
        program.environment.insert("PYTHONPATH", path);
    }
    program
}

/// Whether status 2 comes from the interpreter: the script is missing, or the shell's last words
/// are its own, as in `check.sh: 3: Syntax error` or `check.sh: line 3: syntax error`.
pub fn interpreter_gave_up(program: &Program, run: &Finished) -> bool {
    if run.code() != Some(2) {
        return false;
    }
    let folder = program.folder.as_deref().unwrap_or(Path::new("."));
    let mut words = program
        .arguments
        .iter()
        .map(Path::new)
        .chain([program.path.as_path()]);
    let said = String::from_utf8_lossy(&run.stderr);
    let last_line = said.lines().last().unwrap_or_default();
    words.any(|word| {
        let place = last_line.strip_prefix(&format!("{}: ", word.display()));
        let number = place.and_then(|rest| rest.trim_start_matches("line ").split_once(": "));
        let is_missing =
            word.extension().is_some_and(|it| it == "py") && !folder.join(word).exists();
        is_missing || number.is_some_and(|(number, _)| number.parse::<u32>().is_ok())
    })
}
