//! `judge generate`

use crate::cli;
use anyhow::{Context, Result};
use ojkit_base::Failure;
use ojkit_base::terminal::{note, stdout_bytes};
use ojkit_draw::Scale;
use ojkit_problems::Problem;
use ojkit_runner::stress::{Generator, Input, largest_input};
use ojkit_workflow::ProgramBuilder;
use ojkit_workflow::setup::{Purpose, Setup};
use ojkit_workflow::subject::Candidate;

pub fn run(arguments: &cli::Generate) -> Result<(), Failure> {
    let (builder, binary) =
        ProgramBuilder::locate(arguments.build.selection(), &arguments.name, None)?;
    let candidate = Candidate::of(&binary);
    let setup = Setup::new(
        &builder,
        &candidate,
        arguments.cases.folder.as_deref(),
        Problem::default(),
    )?;
    let (seed, size) = (arguments.seeds.seed, arguments.seeds.size);
    let input = match arguments.largest {
        true => largest(&setup, seed)?,
        false => small(&setup, seed, size)?,
    };
    Ok(stdout_bytes(&input.text)?)
}

/// The one that `judge stress` tries for this seed.
fn small(setup: &Setup, seed: u64, most_size: u64) -> Result<Input> {
    if let Some(generator) = setup.generator()? {
        return generator.input(Generator::origin(seed, 1, most_size));
    }
    let drawn = setup
        .drawer(Purpose::Small, None)?
        .small(seed, Scale::of(seed, most_size))?;
    Ok(Input::drawn(
        &drawn.context("no input that was drawn meets the constraints")?,
        None,
    ))
}

/// In the seed's shape, or else in the next that the constraints allow.
fn largest(setup: &Setup, seed: u64) -> Result<Input> {
    let drawer = setup.drawer(Purpose::Largest, None)?;
    let seeds = (0..drawer.shapes().len() as u64).map(|later| seed.wrapping_add(later));
    let first = seeds
        .map(|seed| largest_input(&drawer, seed))
        .find_map(Result::transpose);
    let (shape, input) = first.context("no largest input meets the constraints")??;
    note(format!("its shape is `{shape}`"));
    Ok(input)
}
