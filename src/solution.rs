//! The frame around a solution: buffered output, and the report of bad input.

use crate::input::{Input, Result};
use std::cell::RefCell;
use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{self, ExitCode};

/// Runs `solve` on stdin and stdout.
///
/// On bad input the answers so far are printed, then one line on stderr, and the status is 2.
/// Output is flushed before each wait for input, so interactive problems need no flush.
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    let pending = RefCell::new(String::new());
    let mut input = Input::from_fn(|buffer| {
        send(&mut pending.borrow_mut());
        io::stdin().read(buffer)
    });
    let result = solve(&mut input, &mut Output { pending: &pending });
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&format!("{}\n", input.locate(error)));
            ExitCode::from(2)
        }
    }
}

/// Buffered stdout for `write!` and `writeln!`. If stdout is closed, the program ends quietly.
pub struct Output<'a> {
    pending: &'a RefCell<String>,
}

impl Output<'_> {
    /// What `write!` and `writeln!` call. There is no error to handle.
    #[inline]
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        let pending = &mut *self.pending.borrow_mut();
        // Writing to a `String` cannot fail.
        let _ = fmt::Write::write_fmt(pending, text);
        if pending.len() >= 1 << 16 {
            send(pending);
        }
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        send(&mut self.pending.borrow_mut());
    }
}

fn send(pending: &mut String) {
    let mut stdout = io::stdout();
    match stdout
        .write_all(pending.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Ok(()) => pending.clear(),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        // Describing the error takes much code, and on a judge nobody would read it.
        Err(_) if cfg!(ONLINE_JUDGE) => process::exit(1),
        Err(error) => {
            complain(&format!("cannot write the output: {error}\n"));
            process::exit(1)
        }
    }
}

/// Unlike `eprint!`, does not panic if stderr is closed.
fn complain(line: &str) {
    let _ = io::stderr().write_all(line.as_bytes());
}
