//! `judge stress`

use crate::cli;
use ojkit_base::process::MB;
use ojkit_base::terminal::{GOOD, note, stdout_line};
use ojkit_base::{Failure, shown};
use ojkit_draw::{Drawer, Sample};
use ojkit_problems::Problem;
use ojkit_project::{Binary, Profile};
use ojkit_runner::Referee;
use ojkit_runner::stress::{Finding, Hunt, Hunted, Passes, Source};
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::setup::{Purpose, Setup};
use ojkit_workflow::shrinking::{Shrinking, USUAL_TIME, headline};
use ojkit_workflow::subject::Candidate;
use std::time::Duration;

const USUAL_RUNS: u64 = 1000;

pub fn run(arguments: &cli::Stress) -> Result<(), Failure> {
    let selection = arguments.trial.build.selection();
    let (builder, binary) = ProgramBuilder::locate(selection, &arguments.name, None)?;
    stdout_line(hunt(arguments, &builder, &binary)?);
    Ok(())
}

/// Returns the summary of a hunt that has found nothing.
pub fn hunt(
    arguments: &cli::Stress,
    builder: &ProgramBuilder,
    binary: &Binary,
) -> Result<String, Failure> {
    let flags = &arguments.trial;
    let settings = Problem {
        generator: arguments.generator.clone(),
        ..flags.as_settings()
    };
    let candidate = Candidate::of(binary);
    let setup = Setup::new(builder, &candidate, flags.cases.folder.as_deref(), settings)?;
    let generator = setup.generator()?;
    if generator.is_none() {
        setup.check_not_interactive()?;
    }
    let is_checked = flags.debug || generator.is_none() && !setup.has_brute_force();
    let trial = setup.trial(if is_checked {
        Profile::Checked
    } else {
        Profile::Release
    })?;
    let source = match generator {
        Some(generator) => Source::Generator(generator),
        None => Source::Reads(setup.drawer(Purpose::Small, None)?.into()),
    };
    let hunt = Hunt {
        trial: &trial,
        source: &source,
        first_seed: arguments.seeds.seed,
        most_size: arguments.seeds.size,
        runs: arguments
            .runs
            .or(arguments.time.is_none().then_some(USUAL_RUNS)),
        time: arguments.time.map(Duration::from_secs_f64),
        jobs: arguments.jobs.into(),
        unanswered: builder
            .project()?
            .target_folder()
            .join("judge/inputs")
            .join(binary.name()),
    };
    match hunt.run()? {
        Hunted::Nothing(passes) => Ok(summary(&hunt, is_checked, passes)),
        Hunted::Failure(finding) => shrink(&setup, &hunt, finding).and(Err(Failure::Shown)),
    }
}

fn summary(hunt: &Hunt, is_checked: bool, passes: Passes) -> String {
    let (
        trial,
        Passes {
            runs,
            size,
            sizes,
            usage,
        },
    ) = (hunt.trial, passes);
    let result = match trial.rules.referee {
        _ if trial.brute_force.is_some() => "no difference",
        Referee::Answer if is_checked => "no panic, overflow or time-out",
        Referee::Answer => "no crash or time-out",
        _ => "no failure",
    };
    let each = sizes
        .0
        .iter()
        .map(|it| format!("{} up to {}", it.name, it.most));
    let sizes = match hunt.source {
        Source::Generator(_) => format!(", with sizes up to {size}"),
        Source::Reads(_) if sizes.0.is_empty() => String::new(),
        Source::Reads(_) => format!(", with {}", Vec::from_iter(each).join(", ")),
    };
    let (time, memory) = (usage.cpu.as_millis(), usage.memory as f64 / MB as f64);
    format!(
        "{GOOD}{result}{GOOD:#} in {runs} runs{sizes}; the slowest took {time} ms, and the most memory was {memory:.1} MB"
    )
}

fn shrink(setup: &Setup, hunt: &Hunt, first: Finding) -> Result<(), Failure> {
    let mut shrinking = Shrinking::new(setup, hunt.trial, "stress", first);
    // Each failure is saved as it is found, so that Ctrl-C loses nothing.
    let kept = shown(shrinking.save()?);
    stdout_line(format!(
        "{}, kept in {kept}; looking for a smaller input",
        headline(&shrinking.best)
    ));
    match hunt.source {
        Source::Reads(drawer) => shrinking.by_reads(drawer, USUAL_TIME).unwrap_or_else(note),
        Source::Generator(generator) => {
            let text = String::from_utf8_lossy(&shrinking.best.input.text).into();
            let drawer = setup.quiet_drawer(Some(Sample { name: kept, text }));
            // The lack of a reader is why there is a generator, so that needs no word. Guesses
            // could make an invalid input of a valid one.
            let drawer = drawer.ok().filter(Drawer::knows_all_constraints);
            let outcome = drawer.map(|drawer| shrinking.by_reads(&drawer, USUAL_TIME));
            if outcome.is_none_or(|it| it.inspect_err(|error| note(error)).is_err()) {
                shrinking.by_sizes(generator, hunt.first_seed);
            }
        }
    }
    Ok(shrinking.report()?)
}
