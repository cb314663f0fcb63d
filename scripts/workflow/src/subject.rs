//! A program under test, and where its problem's files are.

use cargo_metadata::Package;
use ojkit_base::Program;
use ojkit_project::Binary;
use std::path::PathBuf;
use std::sync::Arc;

pub enum Subject {
    Command(Program),
    Binary(Box<Binary>),
}

/// What may be run, with its usual folder of cases.
pub struct Candidate {
    /// With its package, if it has a namesake.
    pub name: String,
    pub subject: Subject,
    pub testdata: PathBuf,
    /// The package that the cases belong to, if that is known.
    pub home: Option<Arc<Package>>,
}

impl Candidate {
    pub fn of(binary: &Binary) -> Self {
        Self {
            name: binary.name().into(),
            testdata: binary.testdata(),
            home: Some(binary.package.clone()),
            subject: Subject::Binary(binary.clone().into()),
        }
    }

    pub fn binary(&self) -> Option<&Binary> {
        match &self.subject {
            Subject::Binary(binary) => Some(binary),
            Subject::Command(_) => None,
        }
    }
}
