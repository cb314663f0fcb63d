//! Looks for the cause of a failure, by running its case again with Rust's checks on.

use crate::cases::Case;
use crate::quote;
use crate::rules::Rules;
use anyhow::Result;
use ojkit_base::{Program, indented, shown};
use std::path::{Path, PathBuf};

/// The checks and the backtrace take time.
pub const SLOWDOWN: u32 = 3;

pub struct CheckedBuild {
    pub program: Program,
    pub source: PathBuf,
}

impl CheckedBuild {
    /// The message and the place of its panic as indented lines, unless `known_stderr` has both already.
    pub fn explain(
        &self,
        rules: &Rules,
        case: &Case,
        known_stderr: &[u8],
    ) -> Result<Option<String>> {
        let panic = self.panic_on(rules, case, known_stderr)?;
        Ok(panic.map(|lines| indented(&lines).split_off(1)))
    }

    pub(crate) fn panic_on(
        &self,
        rules: &Rules,
        case: &Case,
        known_stderr: &[u8],
    ) -> Result<Option<String>> {
        let (mut checked, mut rules, source) = (self.program.clone(), rules.clone(), &self.source);
        checked
            .environment
            .insert("RUST_BACKTRACE".into(), "1".into());
        rules.limits.time *= SLOWDOWN;
        let outcome = Rules {
            finds_input_part: false,
            ..rules
        }
        .judge(&checked, case)?;
        if outcome.ruling.verdict.is_clean() {
            return Ok(None);
        }
        let stderr = String::from_utf8_lossy(&outcome.stderr);
        let panic = stderr
            .split_once(" panicked at ")
            .and_then(|(_, rest)| rest.split_once(":\n"));
        let Some((origin, rest)) = panic else {
            return Ok(None);
        };
        let (message, backtrace) = rest.split_once("\nstack backtrace:").unwrap_or((rest, ""));
        // An overflow in `sum` begins in std, so look for the solution's frame that led there.
        let frames = backtrace
            .lines()
            .filter_map(|line| line.trim().strip_prefix("at "));
        let own_line = std::iter::once(origin)
            .chain(frames)
            .find_map(|place| line_in(source, place));
        let is_whole = own_line.is_none() || line_in(source, origin).is_some();
        if is_whole
            && String::from_utf8_lossy(known_stderr)
                .contains(&format!("panicked at {origin}:\n{message}"))
        {
            return Ok(None);
        }
        let text = std::fs::read_to_string(source).unwrap_or_default();
        let place = match own_line {
            Some(number) => {
                let code = text.lines().nth(number - 1).unwrap_or_default().trim();
                quote::start(&format!("at {}:{number}", shown(source)), code.as_bytes())
            }
            None => format!("\nat {origin}"),
        };
        let title = "with overflow checks and debug assertions, it panics";
        let lines = quote::start(title, message.as_bytes()) + &place;
        Ok(Some(lines.trim_start().into()))
    }
}

/// The line of `FILE:LINE:COLUMN`, if that is in `source`.
fn line_in(source: &Path, place: &str) -> Option<usize> {
    let (file, line) = place.rsplit_once(':')?.0.rsplit_once(':')?;
    let line = line.parse().ok().filter(|&line| line > 0)?;
    source
        .ends_with(Path::new(file).strip_prefix(".").unwrap_or(Path::new(file)))
        .then_some(line)
}
