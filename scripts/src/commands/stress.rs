//! `judge stress`

use super::Status;
use crate::cli::{self, RuleFlags};
use crate::files::{self, shown};
use crate::interrupt;
use crate::project::Profile;
use crate::report::{self, BAD, GOOD, show};
use crate::run::cases::{self, Folder};
use crate::run::display::indented;
use crate::run::stress::{Failure, Hunt};
use crate::setup::{self, ProgramBuilder};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub fn run(arguments: &cli::Stress) -> Result<Status> {
    let builder = ProgramBuilder::new(arguments.build.selection());
    let binary = builder.solution(&arguments.name)?;
    let home = Some(&*binary.package);
    let rules = setup::rules(
        &builder,
        &RuleFlags::default(),
        &binary.testdata(),
        None,
        home,
    )?;
    let brute_force = arguments
        .brute
        .as_ref()
        .map(|command| setup::program(&builder, command, None, home))
        .transpose()?;
    let hunt = Hunt {
        solution: &builder.build_solution(&binary, Profile::Release)?,
        generator: &setup::program(&builder, &arguments.generator, None, home)?,
        brute_force: brute_force.as_ref(),
        rules: &rules,
        first_seed: arguments.seed,
    };
    let Some(first) = hunt.find(arguments.runs, arguments.size)? else {
        let result = match (
            &brute_force,
            rules.checker.as_ref().or(rules.interactor.as_ref()),
        ) {
            (Some(_), _) => "no difference",
            (None, Some(_)) => "no failure",
            (None, None) => "no crash or time-out",
        };
        show(format!(
            "{GOOD}{result}{GOOD:#} in {} runs, with sizes up to {}",
            arguments.runs, arguments.size
        ));
        return Ok(Status::Passed);
    };
    // Each failure is saved as it is found, so that Ctrl-C loses nothing.
    let mut keeper = Keeper {
        folder: binary.testdata(),
        own: None,
    };
    let mut saved = keeper.save(&first)?;
    show(format!(
        "{}, kept in {}; looking for a smaller input",
        headline(&first),
        shown(&saved)
    ));
    let smallest = hunt.shrink(first, |smaller| match keeper.save(smaller) {
        Ok(path) => saved = path,
        Err(error) => report::error(&error),
    });
    show(headline(&smallest) + &indented(&smallest.ruling.explanation));
    show(format!("saved as {}", shown(&saved)));
    let cases = Folder::read(&binary.testdata())?.cases;
    if let Some(case) = cases.iter().find(|case| case.input == saved)
        && smallest.ruling.verdict.may_come_from_a_bug_that_panics()
        && let Some(checked) = builder.checked_build(&binary)
        && let Some(cause) = checked.explain(&rules, case, &smallest.stderr)?
    {
        show(cause);
    }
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

/// Keeps the best failure so far as a case.
struct Keeper {
    folder: PathBuf,
    /// The input file that this hunt has made.
    own: Option<PathBuf>,
}

impl Keeper {
    /// Saves the failure in place of the last one, unless the folder has it already.
    fn save(&mut self, failure: &Failure) -> Result<PathBuf> {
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
            .get_or_insert_with(|| cases::unused_input(&self.folder, "stress"));
        std::fs::create_dir_all(&self.folder)?;
        files::replace(input, &failure.input)?;
        if let Some(answer) = &failure.answer {
            files::replace(&input.with_extension("out"), answer)?;
        }
        Ok(input.clone())
    }
}
