//! Gets a solution ready to draw its own inputs, and to be tried on them.

use crate::builder::ProgramBuilder;
use crate::settings::Settings;
use anyhow::{Result, ensure};
use ojkit_base::terminal::{note, warn};
use ojkit_base::{Failure, files};
use ojkit_draw::{Drawer, Guessed, Sample};
use ojkit_problems::Problem;
use ojkit_project::{Binary, Profile};
use ojkit_runner::cases::{Case, Folder};
use ojkit_runner::stress::{Generator, Trial};

const MOST_SAMPLES: usize = 12;
/// A larger case teaches only if there is no other.
const MOST_SAMPLE_BYTES: u64 = 200_000;

/// A solution, with the flags that take precedence over its `problem.toml`.
pub struct StressSetup<'a> {
    pub builder: &'a ProgramBuilder,
    pub binary: &'a Binary,
    pub settings: Settings<'a>,
}

/// How loudly to tell of the variables that lack constraints.
#[derive(Clone, Copy)]
pub enum Purpose {
    Small,
    Largest,
}

impl<'a> StressSetup<'a> {
    pub fn new(builder: &'a ProgramBuilder, binary: &'a Binary, flags: Problem) -> Result<Self> {
        let settings = Settings::of(builder, binary, flags)?;
        Ok(Self {
            builder,
            binary,
            settings,
        })
    }

    pub fn has_brute_force(&self) -> bool {
        self.settings.has(|it| &it.brute)
    }

    pub fn generator(&self) -> Result<Option<Generator>> {
        let (program, limits) = (
            self.settings.helper(|it| &it.generator)?,
            self.settings.limits(),
        );
        Ok(program.map(|program| Generator { program, limits }))
    }

    pub fn trial(&self, profile: Profile) -> Result<Trial, Failure> {
        Ok(Trial {
            rules: self.settings.rules(None)?,
            brute_force: self.settings.helper(|it| &it.brute)?,
            solution: self.builder.build_solution(self.binary, profile)?,
        })
    }

    pub fn check_not_interactive(&self) -> Result<()> {
        ensure!(
            !self.settings.is_interactive(),
            "{} is interactive, so its reads are replies, not an input; give `judge stress` a generator of the interactor's input, with --gen",
            self.binary.name()
        );
        Ok(())
    }

    /// `failing` teaches as the samples do.
    pub fn drawer(&self, purpose: Purpose, failing: Option<Sample>) -> Result<Drawer> {
        self.check_not_interactive()?;
        let mut samples = self.samples()?;
        samples.retain(|it| {
            failing
                .as_ref()
                .is_none_or(|failing| failing.text != it.text)
        });
        samples.extend(failing);
        let survey = |program| Drawer::survey(program, self.settings.limits(), &samples);
        let surveyed = self.builder.drawing_build(self.binary).and_then(survey);
        let (drawer, warnings) = surveyed.map_err(|reason| {
            let name = self.binary.name();
            anyhow::anyhow!("inputs cannot be drawn from {name}: {reason:#}\nread all of the input with `read!`, or give `judge stress` a generator, with --gen")
        })?;
        warnings.iter().for_each(warn);
        if samples.is_empty() {
            note("there is no sample, so line breaks are guessed");
        }
        for Guessed {
            variable,
            guess,
            remedy,
        } in drawer.guessed()
        {
            match purpose {
                Purpose::Small => note(format!("{variable} has no constraint; guessed: {guess}")),
                Purpose::Largest => warn(format!(
                    "{variable} has no constraint, so it is not at its largest (guessed: {guess}); add the statement's, as in `{remedy}`"
                )),
            }
        }
        Ok(drawer)
    }

    /// The smallest cases, but for those that were drawn: saving one must not change the next seed.
    fn samples(&self) -> Result<Vec<Sample>> {
        let is_drawn = |name: &str| {
            let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
            ["stress-", "largest-"].contains(&stem) || stem.ends_with("-small-")
        };
        let size = |case: &Case| case.input.metadata().map_or(0, |file| file.len());
        let mut cases = Folder::read(&self.binary.testdata())?.cases;
        cases.retain(|case| !is_drawn(&case.name));
        cases.sort_by_cached_key(size);
        let small = cases.partition_point(|case| size(case) <= MOST_SAMPLE_BYTES);
        cases
            .iter()
            .take(small.clamp(1, MOST_SAMPLES))
            .map(sample)
            .collect()
    }
}

pub fn sample(case: &Case) -> Result<Sample> {
    let text = files::read_clean(&case.input)?;
    Ok(Sample {
        name: case.name.clone(),
        text: String::from_utf8_lossy(&text).into(),
    })
}
