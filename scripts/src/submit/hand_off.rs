//! For judges with a CAPTCHA or a bot check: gets everything ready, and lets the person submit.

use crate::desktop;
use crate::files;
use crate::judges::Judge;
use crate::project::problem::Problem;
use crate::report::{printable, show};
use anyhow::Result;
use std::path::Path;

pub fn hand_off(judge: &Judge, problem: &Problem, source: &str, file: &Path) -> Result<()> {
    file.parent().map(std::fs::create_dir_all).transpose()?;
    files::replace(file, source.as_bytes())?;
    let copied = if desktop::copy(source) {
        ", and copied to the clipboard"
    } else {
        ""
    };
    show(format!("saved as {}{copied}", file.display()));
    match page(judge, problem) {
        Some(page) if desktop::open(&page) => {
            show(format!("opened {}", printable(page.as_bytes())))
        }
        Some(page) => show(format!("submit it at {}", printable(page.as_bytes()))),
        None => {
            show("submit it on the judge's site; with `url` in problem.toml, its page would open")
        }
    }
    Ok(())
}

/// The submit page if all its parts are known, else the problem's page.
fn page(judge: &Judge, problem: &Problem) -> Option<String> {
    // Anything else, handed to the desktop, could be a local file or a flag.
    let is_web = |page: &String| page.starts_with("https://") || page.starts_with("http://");
    judge
        .submit_page(problem)
        .or(problem.url.clone())
        .filter(is_web)
        .or_else(|| judge.front_page())
}
