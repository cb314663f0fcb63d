//! Talking to judges and to browser extensions.

pub mod html;
pub mod http;
pub mod loopback;
mod proxy;
pub mod secret;
pub mod url;

use crate::report::printable;

pub const USER_AGENT: &str = concat!("ojkit/", env!("CARGO_PKG_VERSION"));

/// A server's words may hold control characters, or echo a password.
pub fn for_display(message: &str) -> String {
    printable(secret::redact(message).as_bytes())
}

/// Any text as one part of an address.
pub fn path_segment(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes())
        .collect::<String>()
        .replace('+', "%20")
}
