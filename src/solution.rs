//! The frame around a solution: its input and output, and the report of bad input.

mod decimal;
mod output;

pub use output::Output;

use crate::input::{Input, Result};
use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::process::ExitCode;

/// Runs `solve` on stdin and stdout.
///
/// On bad input the answers so far are printed, then one line on stderr, and the status is 2.
/// Output is flushed before each wait for input, so interactive problems need no flush.
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    let pending = RefCell::new(Vec::new());
    let mut input = Input::from_fn(|buffer| {
        output::send(&mut pending.borrow_mut());
        io::stdin().read(buffer)
    });
    let result = solve(&mut input, &mut Output { pending: &pending });
    match result.and_then(|()| input.check_readable()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&format!("{}\n", input.locate(error)));
            ExitCode::from(2)
        }
    }
}

/// Unlike `eprint!`, does not panic if stderr is closed.
fn complain(line: &str) {
    let _ = io::stderr().write_all(line.as_bytes());
}
