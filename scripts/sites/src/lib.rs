//! Talks to judges and to the browser. It must not know cargo, or run a solution.

pub mod companion;
mod credentials;
pub mod download;
pub mod submit;
mod web;
