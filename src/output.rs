//! One buffer for `Output` and `println!`.

mod decimal;

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{marker::PhantomData, process, sync::Mutex};

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Otherwise the program may wait for input in a way that flushes nothing.
static RUN_IS_READING: AtomicBool = AtomicBool::new(false);

/// Buffered stdout. If that is closed, the program ends quietly.
pub struct Output(PhantomData<*const ()>);

/// It stays on its thread, which must flush at exit.
pub const OUTPUT: Output = Output(PhantomData);

impl Output {
    /// Prints one value on a line.
    #[inline]
    pub fn line(&mut self, value: impl Display) {
        put(value, "\n");
    }

    /// Prints the items on a line, with blanks between.
    pub fn join(&mut self, items: impl IntoIterator<Item = impl Display>) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                append(|text| text.push(b' '));
            }
            put(item, "");
        }
        append(|text| text.push(b'\n'));
    }

    /// Prints bytes in any encoding on a line.
    pub fn line_bytes(&mut self, bytes: &[u8]) {
        append(|text| text.extend(bytes.iter().chain(b"\n")));
    }

    /// Sends what is buffered now.
    pub fn flush(&mut self) {
        flush();
    }

    /// For `write!` and `writeln!`.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        let _ = fmt::write(self, text);
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        append(|text| text.extend_from_slice(part.as_bytes()));
        Ok(())
    }
}

#[inline]
fn put(value: impl Display, end: &str) {
    let integer = decimal::integer_in(&value);
    if integer.is_none() {
        write!({ OUTPUT }, "{value}");
    }
    append(|text| {
        if let Some(integer) = integer {
            decimal::push(text, integer);
        }
        text.extend_from_slice(end.as_bytes());
    });
}

/// The lock is brief, as formatting a value may read or print.
#[inline]
fn append(write: impl FnOnce(&mut Vec<u8>)) {
    let text = &mut *PENDING.lock().unwrap();
    write(text);
    if text.len() >= 1 << 16 {
        send(text);
    }
}

pub fn flush() {
    send(&mut PENDING.lock().unwrap());
}

fn send(text: &mut Vec<u8>) {
    let mut stdout = io::stdout();
    match stdout.write_all(text).and_then(|()| stdout.flush()) {
        Ok(()) => text.clear(),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        #[cfg(not(ONLINE_JUDGE))]
        Err(error) => {
            let _ = writeln!(io::stderr(), "cannot write the output: {error}");
            process::exit(1)
        }
        #[cfg(ONLINE_JUDGE)]
        Err(_) => process::exit(1),
    }
}

/// It does not wait for the lock, as `send` itself may be what ends the program.
extern "system" fn send_rest(_: usize) {
    if let Ok(mut text) = PENDING.try_lock() {
        send(&mut text);
    }
}

#[cfg(windows)]
extern "system" {
    fn FlsAlloc(at_end: extern "system" fn(usize)) -> u32;
    fn FlsSetValue(slot: u32, value: usize) -> i32;
}

/// `process::exit` drops the locals of the thread that calls it. On Windows that is sure only of
/// the system's own, the fiber locals.
pub fn flush_at_exit() {
    struct Guard;
    impl Drop for Guard {
        fn drop(&mut self) {
            send_rest(0);
        }
    }
    thread_local!(static GUARD: Guard = {
        #[cfg(windows)]
        // SAFETY: they only store a function and a number.
        unsafe { FlsSetValue(FlsAlloc(send_rest), 1) };
        Guard
    });
    let _ = GUARD.try_with(|_| ());
}

/// Flushes, and tells whether `println!` may leave that to the next read.
pub fn flush_and_defer(is_reading: bool) {
    flush();
    RUN_IS_READING.store(is_reading, Ordering::Relaxed);
}

/// What `print!` calls.
pub fn print(text: fmt::Arguments) {
    if RUN_IS_READING.load(Ordering::Relaxed) {
        flush_at_exit();
        // As one piece, which no other thread can cut in two.
        let mut whole = String::with_capacity(64);
        let _ = fmt::write(&mut whole, text);
        return append(|text| text.extend_from_slice(whole.as_bytes()));
    }
    if !PENDING.lock().unwrap().is_empty() {
        flush();
    }
    std::print!("{text}");
}

/// Like std's, through [`Output`](crate::solution::Output)'s buffer.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {
        $crate::solution::__print(::std::format_args!($($text)*))
    };
}

/// Like std's, through [`Output`](crate::solution::Output)'s buffer.
#[macro_export]
macro_rules! println {
    () => {
        $crate::print!("\n")
    };
    ($($text:tt)*) => {
        $crate::print!("{}\n", ::std::format_args!($($text)*))
    };
}
