//! Buffered stdout.

use super::{complain, decimal};
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::process;

/// Buffered stdout. There is no error to handle: if stdout is closed, the program ends quietly.
///
/// **Call [`flush`](Self::flush) before `println!` or `process::exit`**, or what is buffered comes
/// late or never. To stop early, `return Ok(())`.
pub struct Output<'a> {
    pub(super) pending: &'a RefCell<Vec<u8>>,
}

impl Output<'_> {
    /// Prints one value on a line.
    #[inline]
    pub fn line(&mut self, value: impl Display) {
        self.value(value);
        self.text("\n");
    }

    /// Prints the items on a line, with blanks between.
    pub fn join(&mut self, items: impl IntoIterator<Item = impl Display>) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(" ");
            }
            self.value(item);
        }
        self.text("\n");
    }

    /// Sends what is buffered now.
    pub fn flush(&mut self) {
        send(&mut self.pending.borrow_mut());
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        // `write_str` cannot fail.
        let _ = fmt::write(self, text);
    }

    #[inline]
    fn value(&mut self, value: impl Display) {
        match decimal::integer_in(&value) {
            Some(integer) => self.append(|pending| decimal::push(pending, integer)),
            None => write!(self, "{value}"),
        }
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.append(|pending| pending.extend(text.as_bytes()));
    }

    /// Holds the buffer only briefly, as a lazy value may read input, which flushes it.
    #[inline]
    fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let pending = &mut *self.pending.borrow_mut();
        write(pending);
        if pending.len() >= 1 << 16 {
            send(pending);
        }
    }
}

impl fmt::Write for Output<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

pub(super) fn send(pending: &mut Vec<u8>) {
    let mut stdout = io::stdout();
    match stdout.write_all(pending).and_then(|()| stdout.flush()) {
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
