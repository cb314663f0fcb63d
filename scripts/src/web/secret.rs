//! Passwords and tokens, which no message may show.

use serde::Deserialize;
use std::sync::{Mutex, PoisonError};

/// Every secret that has been read, so that no message can show one.
static KNOWN: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// It has neither `Debug` nor `Display`.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Secret(String);

impl From<String> for Secret {
    fn from(text: String) -> Self {
        let encoded = form_urlencoded::byte_serialize(text.as_bytes()).collect();
        KNOWN
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend([text.clone(), encoded]);
        Self(text)
    }
}

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

pub fn redact(message: &str) -> String {
    let known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known
        .iter()
        .filter(|secret| !secret.is_empty())
        .fold(message.into(), |message, secret| {
            message.replace(secret, "[hidden]")
        })
}
