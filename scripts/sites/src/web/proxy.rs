//! The proxy that the environment asks for.

use anyhow::{Result, ensure};
use ureq::Proxy;

/// In the order in which ureq tries them.
#[rustfmt::skip]
const VARIABLES: [&str; 6] = [
    "ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy",
];

/// ureq passes over a value that it cannot read, and would connect without the proxy.
pub fn from_environment() -> Result<Option<Proxy>> {
    let mut settings = VARIABLES
        .iter()
        .filter_map(|name| Some((name, std::env::var_os(name)?)));
    if let Some((name, value)) = settings.find(|(_, value)| !value.is_empty()) {
        // The value is not shown, since it may hold a password.
        ensure!(
            value.to_str().is_some_and(|text| Proxy::new(text).is_ok()),
            "{name} names no usable proxy: expected http, https, socks4 or socks5, as in http://HOST:PORT"
        );
    }
    Ok(Proxy::try_from_env())
}
