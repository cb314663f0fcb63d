//! For problems with named files: C's `freopen`. Call these first in `main`.

use std::fs::File;
use std::io;

/// From now on, stdin is this file.
///
/// # Panics
/// If it cannot be opened.
pub fn stdin_from(name: &str) {
    replace(0, name, || File::open(name));
}

/// From now on, stdout is this file, which is made anew.
///
/// # Panics
/// If it cannot be made.
pub fn stdout_to(name: &str) {
    replace(1, name, || File::create(name));
}

/// A drawing run makes its input up, and nobody reads its output.
#[cfg(feature = "draw")]
fn replace(_: i32, _: &str, _: impl FnOnce() -> io::Result<File>) {}

#[cfg(all(unix, not(feature = "draw")))]
fn replace(stream: i32, name: &str, open: impl FnOnce() -> io::Result<File>) {
    use std::os::unix::io::{FromRawFd, IntoRawFd};
    // SAFETY: this is `close`. std keeps the stream open, and no `File` owns it.
    drop(unsafe { File::from_raw_fd(stream) });
    // A new file gets the lowest free number.
    let file = open().unwrap_or_else(|error| panic!("cannot open {}: {}", name, error));
    assert!(file.into_raw_fd() == stream, "another thread opened a file");
}

#[cfg(all(windows, not(feature = "draw")))]
fn replace(stream: i32, name: &str, open: impl FnOnce() -> io::Result<File>) {
    use std::os::windows::io::{IntoRawHandle, RawHandle};
    extern "system" {
        fn SetStdHandle(which: i32, handle: RawHandle) -> i32;
    }
    let file = open().unwrap_or_else(|error| panic!("cannot open {}: {}", name, error));
    // SAFETY: it only stores the handle, which is never closed. -10 is stdin, and -11 stdout.
    unsafe { SetStdHandle(-10 - stream, file.into_raw_handle()) };
}
