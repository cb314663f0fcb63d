//! One file for each command: a thin layer over the crates that do the work.

mod add;
mod builds;
mod bundle;
mod check;
mod download;
mod generate;
mod init;
mod judges;
mod largest;
mod listen;
mod new;
mod reader;
mod run;
mod shrink;
mod stress;
mod submit;
mod test;

use crate::cli::{Command, completion};
use ojkit_base::Failure;
use ojkit_base::terminal::stdout_bytes;

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Test(arguments) => test::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Init(arguments) => init::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Add(arguments) => add::run(&arguments),
        Command::Bundle(arguments) => bundle::run(&arguments),
        Command::Stress(arguments) => stress::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Shrink(arguments) => shrink::run(&arguments),
        Command::Reader(arguments) => reader::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Download(arguments) => download::run(&arguments),
        Command::Listen(arguments) => listen::run(&arguments),
        Command::Submit(arguments) => submit::run(&arguments),
        Command::UnderTester { folder } => match ojkit_runner::tester::run_solution(&folder)? {
            true => Ok(()),
            false => Err(Failure::Shown),
        },
        Command::Judges => judges::run(),
        Command::Completions { shell } => Ok(stdout_bytes(&completion::script(shell)?)?),
    }
}
