//! HTTP, as a client and on loopback, whatever the judge.

pub mod http;
pub mod loopback;
mod proxy;
pub mod secret;
pub mod transfer;
pub mod url;

use ojkit_base::printable;

pub const USER_AGENT: &str = concat!("ojkit/", env!("CARGO_PKG_VERSION"));

/// A server's words may hold control characters, or echo a password.
pub fn for_display(message: &str) -> String {
    printable(secret::redact(message).as_bytes())
}
