//! Talks to judges and to the browser. It must not know cargo, or run a solution.

mod companion;
mod credentials;
pub mod download;
pub mod listener;
pub mod pages;
pub mod submit;
mod web;
