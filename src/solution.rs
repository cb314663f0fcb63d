//! The frame around a solution.

#[doc(hidden)]
pub use crate::output::print as __print;
pub use crate::output::Output;

use crate::input::{Input, Result};
use crate::output::{flush_and_defer, flush_at_exit, OUTPUT};
use std::io::{self, Read};
use std::process::ExitCode;

/// Output is flushed before each wait, for interactive problems.
struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        flush_and_defer(true);
        io::stdin().read(buffer)
    }
}

/// Runs `solve` on stdin and stdout.
///
/// On bad input the answers so far are printed, then one line on stderr, and the status is 2.
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    flush_at_exit();
    let mut input = Input::new(Stdin);
    let result = solve(&mut input, &mut { OUTPUT });
    flush_and_defer(false);
    #[cfg(not(FOR_A_JUDGE))]
    let result = result
        .and_then(|()| input.check_readable())
        .map_err(|error| input.report(error));
    ExitCode::from(if result.is_ok() { 0 } else { 2 })
}
