//! Passwords and tokens, which no message may show.

use ojkit_base::lock;
use serde::Deserialize;
use std::sync::Mutex;

/// Every secret that has been read, so that no message can show one.
static KNOWN: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// It has neither `Debug` nor `Display`.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Secret(String);

impl From<String> for Secret {
    fn from(text: String) -> Self {
        let encoded = form_urlencoded::byte_serialize(text.as_bytes()).collect();
        lock(&KNOWN).extend([text.clone(), encoded]);
        Self(text)
    }
}

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

pub fn redact(message: &str) -> String {
    lock(&KNOWN)
        .iter()
        .filter(|secret| !secret.is_empty())
        .fold(message.into(), |message, secret| {
            message.replace(secret, "[hidden]")
        })
}
