//! Keeps the best failure of a hunt as a case.

use super::trial::Input;
use crate::cases::{Case, Folder, adding};
use anyhow::Result;
use ojkit_base::{files, interrupt};
use ojkit_draw::UNCOUNTED;
use std::path::{Path, PathBuf};

/// The extension of a file beside an input that says it was drawn.
const MARK: &str = "drawn";
const MARK_TEXT: &str = "`judge` drew this case through a reader, and runs it only while the reader takes it.\nDelete this file if you know that the case is valid.\n";

/// Rather than published, typed, or made by the user's generator.
pub fn is_drawn(case: &Case) -> bool {
    case.input.with_extension(MARK).exists()
}

/// What was assumed in drawing it that a reader cannot tell from the input.
pub fn chosen_for(case: &Case) -> Vec<String> {
    let mark = std::fs::read_to_string(case.input.with_extension(MARK)).unwrap_or_default();
    let chosen = mark.lines().filter(|it| it.starts_with(UNCOUNTED));
    chosen.map(String::from).collect()
}

fn unmark(input: &Path) {
    // Most have no mark.
    let _ = std::fs::remove_file(input.with_extension(MARK));
}

pub struct Keeper {
    folder: PathBuf,
    /// The case is called so, with a number.
    stem: String,
    /// The input file that this hunt has made.
    own: Option<PathBuf>,
    has_answer: bool,
}

impl Keeper {
    pub fn new(folder: PathBuf, stem: &str) -> Self {
        Self {
            folder,
            stem: stem.into(),
            own: None,
            has_answer: false,
        }
    }

    /// Saves the case in place of the last one, unless the folder has it already.
    pub fn save(&mut self, input: &Input, answer: Option<&[u8]>) -> Result<PathBuf> {
        let (assumptions, input) = (input.assumptions.as_ref(), &input.text[..]);
        let _whole = interrupt::hold_off();
        let holds = |path: &Path, content: &[u8]| {
            files::read_clean(path).is_ok_and(|stored| stored == content)
        };
        let twin = Folder::read(&self.folder)?.cases.into_iter().find(|case| {
            let has_answer = |answer| case.expected().is_some_and(|path| holds(path, answer));
            Some(&*case.input) != self.own.as_deref()
                && holds(&case.input, input)
                && answer.is_none_or(has_answer)
        });
        if let Some(own) = self
            .own
            .as_ref()
            .filter(|_| std::mem::take(&mut self.has_answer))
        {
            std::fs::remove_file(own.with_extension("out"))?;
        }
        if let Some(twin) = twin {
            self.own
                .take()
                .inspect(|own| unmark(own))
                .map(std::fs::remove_file)
                .transpose()?;
            return Ok(twin.input.into());
        }
        let own = match self.own.clone() {
            Some(own) => files::replace(&own, input).map(|()| own)?,
            None => adding::add_numbered(&self.folder, &self.stem, input)?,
        };
        unmark(&own);
        if let Some(assumptions) = assumptions {
            let chosen = assumptions.iter().filter(|it| it.starts_with(UNCOUNTED));
            let mark = chosen.fold(MARK_TEXT.to_owned(), |mark, line| mark + line + "\n");
            files::create(&own.with_extension(MARK), mark.as_bytes())?;
        }
        if let Some(answer) = answer {
            self.has_answer = files::create(&own.with_extension("out"), answer)?;
        }
        Ok(self.own.insert(own).clone())
    }
}
