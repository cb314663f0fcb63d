//! For judges with a CAPTCHA or a bot check: gets everything ready, and lets the person submit.

use anyhow::Result;
use ojkit_base::terminal::stdout_line;
use ojkit_base::{desktop, files, printable};
use ojkit_problems::{Judge, Language, Problem};
use std::path::Path;

/// Saves the file at `stem`, with its language's extension.
pub fn hand_off(judge: &Judge, problem: &Problem, source: &str, stem: &Path) -> Result<()> {
    let file = &stem.with_extension(match judge.language {
        Language::Rust => "rs",
        Language::C => "cpp",
    });
    file.parent().map(std::fs::create_dir_all).transpose()?;
    files::replace(file, source.as_bytes())?;
    let copied = if desktop::copy(source) {
        ", and copied to the clipboard"
    } else {
        ""
    };
    stdout_line(format!("saved as {}{copied}", file.display()));
    match page(judge, problem) {
        Some(page) if desktop::open(&page) => {
            stdout_line(format!("opened {}", printable(page.as_bytes())))
        }
        Some(page) => stdout_line(format!("submit it at {}", printable(page.as_bytes()))),
        None => stdout_line(
            "submit it on the judge's site; with `url` in problem.toml, its page would open",
        ),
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
