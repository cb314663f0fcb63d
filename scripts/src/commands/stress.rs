//! `judge stress`

use crate::cli;
use ojkit_base::terminal::{self, BAD, GOOD, stdout_line};
use ojkit_base::{Failure, indented, shown};
use ojkit_problems::Problem;
use ojkit_project::Profile;
use ojkit_runner::cases::Folder;
use ojkit_runner::stress::keeper::Keeper;
use ojkit_runner::stress::{Finding, Hunt};
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::command_line::program;
use ojkit_workflow::rules::rules;

pub fn run(arguments: &cli::Stress) -> Result<(), Failure> {
    let (builder, binary) =
        ProgramBuilder::locate(arguments.build.selection(), &arguments.name, None)?;
    let home = Some(&*binary.package);
    let rules = rules(
        &builder,
        &Problem::default(),
        &binary.testdata(),
        None,
        home,
    )??;
    let brute_force = arguments
        .brute
        .as_ref()
        .map(|command| program(&builder, command, None, home))
        .transpose()?;
    let hunt = Hunt {
        solution: &builder.build_solution(&binary, Profile::Release)?,
        generator: &program(&builder, &arguments.generator, None, home)?,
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
        stdout_line(format!(
            "{GOOD}{result}{GOOD:#} in {} runs, with sizes up to {}",
            arguments.runs, arguments.size
        ));
        return Ok(());
    };
    // Each failure is saved as it is found, so that Ctrl-C loses nothing.
    let mut keeper = Keeper::new(binary.testdata());
    let mut saved = keeper.save(&first)?;
    stdout_line(format!(
        "{}, kept in {}; looking for a smaller input",
        headline(&first),
        shown(&saved)
    ));
    let smallest = hunt.shrink(first, |smaller| match keeper.save(smaller) {
        Ok(path) => saved = path,
        Err(error) => terminal::error(&error),
    });
    stdout_line(headline(&smallest) + &indented(&smallest.ruling.explanation));
    stdout_line(format!("saved as {}", shown(&saved)));
    let cases = Folder::read(&binary.testdata())?.cases;
    if let Some(case) = cases.iter().find(|case| case.input == saved)
        && smallest.ruling.verdict.may_come_from_a_bug_that_panics()
        && let Some(checked) = builder.checked_build(&binary)
        && let Some(cause) = checked.explain(&rules, case, &smallest.stderr)?
    {
        stdout_line(cause);
    }
    Err(Failure::Shown)
}

fn headline(finding: &Finding) -> String {
    let Finding { seed, size, .. } = finding;
    format!(
        "{BAD}{}{BAD:#} at seed {seed}, size {size} ({} bytes)",
        finding.ruling.verdict.code(),
        finding.input.len()
    )
}
