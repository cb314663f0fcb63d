//! A problem as it comes from a judge or from the browser.

use crate::problem::{Compare, Problem};
use ojkit_statement::{Description, Statement};

#[derive(PartialEq)]
pub struct Sample {
    pub input: Vec<u8>,
    pub output: Option<Vec<u8>>,
}

impl Sample {
    pub fn new(input: impl Into<Vec<u8>>, output: impl Into<Vec<u8>>) -> Self {
        Self {
            input: input.into(),
            output: Some(output.into()),
        }
    }
}

pub struct Incoming {
    pub problem: Problem,
    pub samples: Vec<Sample>,
    statement: Option<Statement>,
}

impl Incoming {
    pub fn new(mut problem: Problem, samples: Vec<Sample>) -> Self {
        let outputs = Vec::from_iter(samples.iter().filter_map(|it| it.output.as_deref()));
        if mixes_yes_and_no(&outputs.join(&b'\n')) {
            problem.compare = Some(Compare::IgnoreCase);
        }
        Self {
            problem,
            samples,
            statement: None,
        }
    }

    /// The statement also tells how answers are compared, unless an interactor decides.
    pub fn with_statement(mut self, statement: Statement) -> Self {
        if self.problem.interactive.is_none() {
            let answers = statement.answers();
            self.problem.float = answers.tolerance;
            self.problem.compare = answers
                .is_any_case
                .then_some(Compare::IgnoreCase)
                .or(self.problem.compare);
            self.problem.many_answers = answers.are_many.then_some(true);
            self.statement = Some(statement);
        }
        self
    }

    /// What the statement says of an input that has the shape of its samples, and of these too.
    pub fn description(&self, stored: &[&str]) -> Option<Description> {
        let own = Vec::from_iter(
            self.samples
                .iter()
                .map(|it| String::from_utf8_lossy(&it.input)),
        );
        let all = Vec::from_iter(own.iter().map(|it| &**it).chain(stored.iter().copied()));
        Some(self.statement.as_ref()?.input(&all))
    }
}

pub fn is_yes_or_no(token: &[u8]) -> bool {
    token.eq_ignore_ascii_case(b"yes") || token.eq_ignore_ascii_case(b"no")
}

/// A judge whose own answers have the lines `YES` and `no` takes any letter case.
pub fn mixes_yes_and_no(text: &[u8]) -> bool {
    let words = text
        .split(|it| *it == b'\n')
        .map(<[u8]>::trim_ascii)
        .filter(|it| is_yes_or_no(it));
    let mut styles =
        words.map(|it| [it[0], it[1], it[it.len() - 1]].map(|it| it.is_ascii_uppercase()));
    styles
        .next()
        .is_some_and(|first| styles.any(|it| it != first))
}
