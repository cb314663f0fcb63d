//! `judge stress`

use super::Status;
use super::setup::{self, Surroundings};
use crate::cli::{self, RuleFlags};
use crate::files::{self, shown};
use crate::report::{BAD, GOOD, Refusal, show};
use crate::run::cases;
use crate::run::display::indented;
use crate::run::process::Program;
use crate::run::stress::{Failure, Hunt};
use crate::run::verdict::quote;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub fn run(arguments: &cli::Stress) -> Result<Status> {
    let surroundings = Surroundings::new();
    let project = surroundings.project()?;
    let binary = project.binary(&arguments.name)?;
    let rules = surroundings.rules(&RuleFlags::default(), &binary.testdata())?;
    ensure!(
        rules.interactor.is_none(),
        "an interactive problem cannot be compared with a brute force"
    );
    let solution = setup::build(project, &binary)
        .map_err(|errors| Refusal(format!("{} does not compile:\n{errors}", binary.name())))?;
    let hunt = Hunt {
        solution: &Program::at(solution),
        generator: &surroundings.program(&arguments.generator, None)?,
        brute_force: &surroundings.program(&arguments.brute, None)?,
        rules: &rules,
        first_seed: arguments.seed,
    };
    let Some(first) = hunt.find(arguments.runs, arguments.size)? else {
        show(format!(
            "{GOOD}no difference{GOOD:#} in {} runs, with sizes up to {}",
            arguments.runs, arguments.size
        ));
        return Ok(Status::Passed);
    };
    show(format!("{}; looking for a smaller input", headline(&first)));
    let smallest = hunt.shrink(first);
    let details = smallest.ruling.explanation.clone() + &quote("input", &smallest.input);
    show(headline(&smallest) + &indented(&details));
    show(format!(
        "saved as {}",
        shown(&save(&smallest, &binary.testdata())?)
    ));
    Ok(Status::Failed)
}

fn headline(failure: &Failure) -> String {
    let Failure {
        seed,
        size,
        input,
        ruling,
        ..
    } = failure;
    format!(
        "{BAD}{}{BAD:#} at seed {seed}, size {size} ({} bytes)",
        ruling.verdict.code(),
        input.len()
    )
}

/// Saves the failure as a new case, unless the folder has it already.
fn save(failure: &Failure, folder: &Path) -> Result<PathBuf> {
    let holds =
        |path: &Path, content: &[u8]| files::read_clean(path).is_ok_and(|stored| stored == content);
    for case in cases::find(folder)? {
        if holds(&case.input, &failure.input)
            && case
                .expected
                .is_some_and(|path| holds(&path, &failure.answer))
        {
            return Ok(case.input);
        }
    }
    let mut inputs = (1..).map(|number| folder.join(format!("stress-{number}.in")));
    let is_free = |input: &PathBuf| {
        ["in", "out", "ans"]
            .iter()
            .all(|extension| !input.with_extension(extension).exists())
    };
    let input = inputs.find(is_free).expect("numbers never run out");
    files::create(&input.with_extension("out"), &failure.answer)?;
    files::create(&input, &failure.input)?;
    Ok(input)
}
