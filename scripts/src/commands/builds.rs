//! What `judge test` runs for one subject, by its flags.

use crate::cli;
use ojkit_base::{Failure, Program};
use ojkit_problems::Judge;
use ojkit_project::Profile;
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::judge_file::{self, JudgeFile, Options};
use ojkit_workflow::subject::Subject;

pub enum Builds {
    Program(Program),
    /// It owns the files of its programs.
    Bundle(Box<JudgeFile>),
}

impl Builds {
    pub fn programs(&self) -> &[Program] {
        match self {
            Self::Program(program) => std::slice::from_ref(program),
            Self::Bundle(file) => &file.programs,
        }
    }
}

pub fn build(
    subject: &Subject,
    arguments: &cli::Test,
    judge: &Judge,
    builder: &ProgramBuilder,
) -> Result<Builds, Failure> {
    let program = match subject {
        Subject::Command(program) => program.clone(),
        Subject::Binary(binary) if arguments.bundle || arguments.judge.is_some() => {
            let judge_file = judge_file::make(builder.project()?, binary, judge, Options::CHECKED)?;
            builder.inputs.add(judge_file.bundle.files.iter().cloned());
            judge_file.check_size(judge)?;
            return Ok(Builds::Bundle(judge_file.into()));
        }
        Subject::Binary(binary) if arguments.debug => {
            builder.build_solution(binary, Profile::Checked)?
        }
        Subject::Binary(binary) => builder.build_solution(binary, Profile::Release)?,
    };
    Ok(Builds::Program(program))
}
