//! Lifts a reader out of a solution: its reads, the loops and branches around them, and the statements
//! that those depend on. It goes by names alone, so the result has to be held against the samples.
//! It must not know files, cargo or the terminal.

mod changes;
mod code;
mod forks;
mod outline;
mod program;
mod reads;
mod slice;
mod step;
#[cfg(test)]
mod tests;

pub use forks::{Lifted, Samples};
pub use step::Line;

use anyhow::{Context, Result, anyhow, ensure};
use forks::{Attempt, Flipped};
use program::Program;

/// The reader's statements. The error says what stands in the way.
pub fn lift(source: &str, samples: Samples) -> Result<Lifted> {
    let file = syn::parse_file(source)
        .map_err(|error| anyhow!("line {}: {error}", error.span().start().line))?;
    let program = Program::of(&file);
    let main = program.functions.get("main").context("it has no `main`")?;
    let attempt = |flipped: &Flipped| {
        let outline = outline::of(&program, main, flipped)?;
        let steps = slice::needed(&outline.steps, &mut Default::default())?;
        ensure!(
            !steps.is_empty(),
            "its `main` comes to no `input!` or `read!`"
        );
        let mut lines = Vec::new();
        step::print(&steps, 0, &mut lines);
        Ok(Attempt {
            lines: [program.items_for(&lines), lines].concat(),
            forks: outline.forks,
        })
    };
    forks::decide(attempt, samples)
}
