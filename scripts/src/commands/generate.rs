//! `judge generate`

use crate::cli;
use anyhow::{Context, Result, bail};
use ojkit_base::Failure;
use ojkit_base::terminal::{note, stdout_bytes};
use ojkit_draw::{LargestInput, Scale};
use ojkit_problems::Problem;
use ojkit_runner::stress::{Generator, Input};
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
    let extremes = drawer.extremes()?;
    let count = extremes.shapes.len() as u64;
    for seed in (0..count).map(|later| seed.wrapping_add(later)) {
        let shape = &extremes.shapes[(seed.wrapping_sub(1) % count) as usize];
        let (LargestInput { drawn, outline }, name) = (extremes.draw(shape, seed)?, &shape.name);
        if let Some(drawn) = drawn {
            note(format!("its shape is `{name}`  {}", outline.sizes).trim_end());
            return Ok(Input::drawn(&drawn, None));
        }
        let obstacle = outline.obstacle().unwrap_or_default();
        note(format!("no input has the shape `{name}`, as {obstacle}"));
    }
    bail!("no largest input meets the constraints")
}
