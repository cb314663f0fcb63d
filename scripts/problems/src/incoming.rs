//! A problem as it comes from a judge or from the browser.

use crate::problem::Problem;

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
}
