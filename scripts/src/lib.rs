//! `judge`: tests, bundles and submits solutions for online judges. This is no API: use the binary.
#![doc(hidden)]

mod bundle;
mod c_form;
mod cli;
mod commands;
mod completion;
mod config;
mod desktop;
mod download;
mod files;
mod import;
mod interrupt;
mod judge_file;
mod judges;
mod project;
mod report;
mod run;
mod scratch;
mod setup;
mod submit;
mod watch;
mod web;

pub use import::package::Library;

use clap::Parser;
use std::process::ExitCode;

pub fn main(library: &Library) -> ExitCode {
    completion::answer_a_shell();
    let command = cli::Cli::parse().command;
    let result = interrupt::handle().and_then(|()| commands::run(command, library));
    scratch::remove_all();
    match result {
        Ok(commands::Status::Passed) => ExitCode::SUCCESS,
        Ok(commands::Status::Failed) => ExitCode::from(1),
        Err(error) => {
            report::error(&error);
            ExitCode::from(if error.is::<report::Refusal>() { 1 } else { 2 })
        }
    }
}
