//! `judge`: flags, commands, and what is printed. It must not know how a build, a bundle, a verdict
//! or a submission is made.

mod cli;
mod commands;
mod scoreboard;
mod standings;

use clap::Parser;
use ojkit_base::{Failure, interrupt, scratch};
use std::process::ExitCode;

fn main() -> ExitCode {
    cli::completion::answer_a_shell();
    let command = cli::Cli::parse().command;
    let result = interrupt::handle()
        .map_err(Failure::Setup)
        .and_then(|()| commands::run(command));
    scratch::remove_all();
    ExitCode::from(
        result
            .inspect_err(Failure::report)
            .map_or_else(|it| it.exit_status(), |()| 0),
    )
}
