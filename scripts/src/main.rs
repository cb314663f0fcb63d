//! `judge`: tests, bundles and submits solutions for online judges.

mod bundle;
mod c_form;
mod cli;
mod commands;
mod config;
mod desktop;
mod files;
mod import;
mod judges;
mod product;
mod project;
mod report;
mod run;
mod scratch;
mod submit;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    let command = cli::Cli::parse().command;
    // Programs run in process groups of their own, which the terminal's Ctrl-C does not reach.
    let handler = ctrlc::set_handler(|| {
        run::platform::kill_everything();
        scratch::remove_all();
        std::process::exit(130);
    });
    let result = handler
        .map_err(Into::into)
        .and_then(|()| commands::run(command));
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
