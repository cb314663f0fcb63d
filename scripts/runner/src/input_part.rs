//! Finds the lines of an input that a solution has read for its first wrong line of output.

use crate::quote;
use crate::verdict::Outcome;
use anyhow::Result;
use ojkit_base::process::{self, Limits};
use ojkit_base::{Program, files};
use std::fs::File;
use std::path::Path;

/// On request, the library prints this for each line that it takes.
const MARK: u8 = 0;

/// `None` if the solution does not tell, or has read everything by then.
pub fn quoted(
    solution: &Program,
    input: &Path,
    wrong: &Outcome,
    limits: Limits,
) -> Result<Option<String>> {
    let Some(wrong_line) = wrong.ruling.wrong_line else {
        return Ok(None);
    };
    let mut marking = solution.clone();
    marking
        .environment
        .insert("OJKIT_MARK_READS".into(), "1".into());
    let marked = process::run(&marking, File::open(input)?.into(), limits.for_helpers())?.stdout;
    if !marked
        .iter()
        .filter(|&&byte| byte != MARK)
        .eq(&wrong.stdout)
    {
        return Ok(None);
    }
    // Several lines of output may answer one part.
    let (mut start, mut end) = (0, 0);
    for line in marked.split(|&byte| byte == b'\n').take(wrong_line) {
        let read = line.iter().filter(|&&byte| byte == MARK).count();
        if read > 0 {
            (start, end) = (end, end + read);
        }
    }
    let text = files::read(input)?;
    let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let end = end.min(lines.len());
    let is_all = start == 0 && end >= text.trim_ascii_end().split(|&byte| byte == b'\n').count();
    let part = lines
        .get(start..end)
        .filter(|part| !part.is_empty() && !is_all);
    let title = match end.saturating_sub(start) {
        1 => format!("line {end} of the input, read for that line"),
        _ => format!(
            "lines {} to {end} of the input, read for that line",
            start + 1
        ),
    };
    Ok(part.map(|part| quote::start(&title, &part.concat())))
}
