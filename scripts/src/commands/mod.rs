//! One file for each command: a thin layer over the folders that do the work.

mod add;
mod bundle;
mod download;
mod init;
mod judges;
mod listen;
mod new;
mod run;
mod stress;
mod submit;
mod test;

use crate::cli::Command;
use crate::import::package::Library;
use anyhow::Result;

#[derive(PartialEq)]
pub enum Status {
    Passed,
    Failed,
}

pub fn run(command: Command, library: &Library) -> Result<Status> {
    match command {
        Command::Test(arguments) => test::run(&arguments),
        Command::Init(arguments) => init::run(&arguments, library),
        Command::Run(arguments) => run::run(&arguments),
        Command::Add(arguments) => add::run(&arguments),
        Command::Bundle(arguments) => bundle::run(&arguments),
        Command::Stress(arguments) => stress::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Download(arguments) => download::run(&arguments),
        Command::Listen(arguments) => listen::run(&arguments),
        Command::Submit(arguments) => submit::run(&arguments),
        Command::Judges => judges::run(),
        Command::Completions { shell } => {
            crate::report::print(&crate::completion::script(shell)?)?;
            Ok(Status::Passed)
        }
    }
}
