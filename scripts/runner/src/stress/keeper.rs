//! Keeps the best failure of a hunt as a case.

use super::Finding;
use crate::cases::{Folder, adding};
use anyhow::Result;
use ojkit_base::{files, interrupt};
use std::path::{Path, PathBuf};

pub struct Keeper {
    folder: PathBuf,
    /// The input file that this hunt has made.
    own: Option<PathBuf>,
}

impl Keeper {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, own: None }
    }

    /// Saves the failure in place of the last one, unless the folder has it already.
    pub fn save(&mut self, failure: &Finding) -> Result<PathBuf> {
        let _whole = interrupt::hold_off();
        let holds = |path: &Path, content: &[u8]| {
            files::read_clean(path).is_ok_and(|stored| stored == content)
        };
        let twin = Folder::read(&self.folder)?.cases.into_iter().find(|case| {
            let has_answer = |answer: &Vec<u8>| {
                case.expected
                    .as_ref()
                    .is_some_and(|path| holds(path, answer))
            };
            holds(&case.input, &failure.input) && failure.answer.as_ref().is_none_or(has_answer)
        });
        if let Some(twin) = twin {
            if let Some(own) = self.own.take_if(|own| *own != twin.input) {
                if failure.answer.is_some() {
                    std::fs::remove_file(own.with_extension("out"))?;
                }
                std::fs::remove_file(own)?;
            }
            return Ok(twin.input);
        }
        let input = self
            .own
            .get_or_insert_with(|| adding::unused_input(&self.folder, "stress"));
        std::fs::create_dir_all(&self.folder)?;
        files::replace(input, &failure.input)?;
        if let Some(answer) = &failure.answer {
            files::replace(&input.with_extension("out"), answer)?;
        }
        Ok(input.clone())
    }
}
