//! The commands that make inputs.

use super::completion::solutions;
use super::rules::{RuleFlags, seconds};
use super::{BuildFlags, PackageFlag, Test};
use clap::{Args, ValueHint, value_parser};
use clap_complete::ArgValueCandidates;
use ojkit_draw::USUAL_SIZE;
use ojkit_problems::Problem;
use std::path::PathBuf;

const SHORT_HUNT_SECONDS: f64 = 2.0;

#[derive(Args)]
pub struct Check {
    /// The solution to check
    #[arg(add = ArgValueCandidates::new(solutions))]
    pub name: String,
    /// Run again whenever a source or a case is saved
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub build: BuildFlags,
}

impl Check {
    pub fn as_test(&self, name: &str) -> Test {
        Test {
            names: vec![name.into()],
            jobs: 1,
            is_brief: true,
            build: self.build.clone(),
            ..Test::default()
        }
    }

    pub fn as_stress(&self) -> Stress {
        Stress {
            name: self.name.clone(),
            generator: None,
            runs: None,
            time: Some(SHORT_HUNT_SECONDS),
            jobs: 1,
            seeds: SeedFlags {
                seed: 1,
                size: USUAL_SIZE,
            },
            trial: TrialFlags {
                debug: true,
                ..TrialFlags::default()
            },
        }
    }
}

#[derive(Args)]
pub struct Stress {
    /// The solution to test
    #[arg(add = ArgValueCandidates::new(solutions))]
    pub name: String,
    /// Prints an input; gets a seed and a size as its last two arguments [default: from problem.toml, or draw through the reader]
    #[arg(long = "gen", value_name = "CMD")]
    pub generator: Option<String>,
    /// How many inputs to try [default: 1000, or as many as --time allows]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
    /// Start no run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<f64>,
    /// How many inputs to try side by side
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: u16,
    #[command(flatten)]
    pub seeds: SeedFlags,
    #[command(flatten)]
    pub trial: TrialFlags,
}

#[derive(Args)]
pub struct Generate {
    /// The solution whose input it is
    #[arg(add = ArgValueCandidates::new(solutions))]
    pub name: String,
    /// One of the largest inputs; the seed also chooses its shape
    #[arg(long, conflicts_with = "size")]
    pub largest: bool,
    #[command(flatten)]
    pub seeds: SeedFlags,
    #[command(flatten)]
    pub cases: CasesFlag,
    #[command(flatten)]
    pub build: BuildFlags,
}

#[derive(Args)]
pub struct Shrink {
    /// The solution that fails
    #[arg(add = ArgValueCandidates::new(solutions))]
    pub name: String,
    /// The case that it fails, which stays as it is
    #[arg(long)]
    pub case: String,
    /// Stop after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<f64>,
    #[command(flatten)]
    pub trial: TrialFlags,
}

#[derive(Args)]
pub struct Reader {
    /// The solution whose input it reads
    #[arg(add = ArgValueCandidates::new(solutions))]
    pub name: String,
    /// The problem's saved page, of AtCoder or Codeforces; it also gives the limits, the comparison, and samples if there are none [default: from the address in problem.toml]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub page: Option<PathBuf>,
    #[command(flatten)]
    pub cases: CasesFlag,
    #[command(flatten)]
    pub package: PackageFlag,
}

#[derive(Args, Default)]
pub struct CasesFlag {
    /// The folder of the cases and of reader.rs, in the place of testdata/NAME
    #[arg(long = "cases", value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: Option<PathBuf>,
}

#[derive(Args)]
pub struct SeedFlags {
    /// The first seed
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The largest size
    #[arg(long, value_name = "MAX", default_value_t = USUAL_SIZE, value_parser = value_parser!(u64).range(1..))]
    pub size: u64,
}

#[derive(Args, Default)]
pub struct TrialFlags {
    /// Prints the right answer [default: from problem.toml, or hunt for panics, overflow, time-outs and a checker's objections]
    #[arg(long, value_name = "CMD")]
    pub brute: Option<String>,
    /// Take the verdicts from a build with overflow checks and debug assertions
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub cases: CasesFlag,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub build: BuildFlags,
}

impl TrialFlags {
    pub fn as_settings(&self) -> Problem {
        Problem {
            brute: self.brute.clone(),
            ..self.rules.as_settings()
        }
    }
}
