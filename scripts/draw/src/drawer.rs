//! Draws whole, valid inputs.

use crate::guesses::Guessed;
use crate::model::Model;
use crate::plan::Plan;
use crate::reader::Reader;
use crate::repair::{Effort, Unsatisfied, satisfy};
use crate::small::Scale;
use crate::survey::{Sample, survey};
use crate::trace::Trace;
use anyhow::Result;
use fastrand::Rng;
use ojkit::drawing::Sort;

const ATTEMPTS: u64 = 30;

pub struct Drawer {
    pub(crate) reader: Reader,
    pub(crate) model: Model,
}

pub struct Drawn {
    pub text: String,
    /// What the reader has taken on trust, one line each.
    pub assumptions: Vec<String>,
    pub sizes: Sizes,
    pub(crate) trace: Trace,
}

/// The most that each count and length has been.
#[derive(Clone, Default)]
pub struct Sizes(pub Vec<Size>);

#[derive(Clone)]
pub struct Size {
    pub name: String,
    pub most: i64,
}

impl Sizes {
    pub fn add(&mut self, Size { name, most }: Size) {
        match self.0.iter_mut().find(|it| it.name == name) {
            Some(known) => known.most = known.most.max(most),
            None => self.0.push(Size { name, most }),
        }
    }
}

impl Drawer {
    /// The error says why it cannot draw; the texts are warnings.
    pub fn new(reader: Reader, samples: &[Sample]) -> Result<(Self, Vec<String>)> {
        let (model, warnings) = survey(&reader, samples)?;
        reader.rest();
        Ok((Self { reader, model }, warnings))
    }

    pub fn guessed(&self) -> Vec<Guessed> {
        self.model.guessed()
    }

    pub fn knows_all_constraints(&self) -> bool {
        self.guessed().is_empty() && self.reader.assumptions_in(&Trace::default()).is_empty()
    }

    /// The same seed and scale give the same input.
    pub fn small(&self, seed: u64, scale: Scale) -> Result<Result<Drawn, Unsatisfied>> {
        let mut random = Rng::with_seed(!seed);
        for attempt in 1.. {
            // The constraints may want more than the size allows, or less.
            let size = match attempt {
                1 => scale.size,
                _ => random.u64(1..=scale.size + attempt / 3),
            };
            let plan = self.model.small_plan(Scale { size, ..scale }, &mut random);
            // Guesses may give a reader what it cannot take, as an `n` of 1 before `n - 2`.
            let may_stop = !self.reader.is_solution() && !self.model.guesses.is_empty();
            match self.finish(self.satisfy(plan, Effort::Small)?) {
                Err(Unsatisfied::TooLarge) if attempt >= 3 => {
                    return Ok(Err(Unsatisfied::NeverEnds));
                }
                Err(stop @ Unsatisfied::Stopped(_)) if !may_stop => return Err(stop.into()),
                Err(_) if attempt < ATTEMPTS => {}
                drawn => return Ok(drawn),
            }
        }
        unreachable!("the last attempt returns")
    }

    /// An input that exists, as a start for shrinking.
    pub fn read(&self, text: &str) -> Result<Result<Drawn, Unsatisfied>> {
        let trace = self.reader.trace_of(text)?;
        Ok(Unsatisfied::check(&trace).map(|()| self.describe(text.into(), trace)))
    }

    pub(crate) fn satisfy(&self, plan: Plan, effort: Effort) -> Result<Trace> {
        let (guesses, influences) = (&self.model.guesses, &self.model.influences);
        satisfy(&self.reader, guesses, influences, plan, effort)
    }

    /// The only way from a drawing to its text, so that none is cut short.
    pub(crate) fn finish(&self, trace: Trace) -> Result<Drawn, Unsatisfied> {
        Unsatisfied::check(&trace)?;
        let is_whole = match &self.model.wholeness {
            Some(wholeness) => wholeness.holds_for(&trace, &self.model.influences),
            None => trace.stop.is_none(),
        };
        if !is_whole {
            return Err(trace
                .stop
                .map_or(Unsatisfied::LeftEarly, Unsatisfied::Stopped));
        }
        Ok(self.describe(self.model.layout.render(&trace, &self.model.sites), trace))
    }

    fn describe(&self, text: String, trace: Trace) -> Drawn {
        let (influences, mut sizes) = (&self.model.influences, Sizes::default());
        for (number, site) in trace.sites.iter().enumerate() {
            let name = match site.sort {
                Sort::Word if influences.free_words.contains(&site.key) => {
                    format!("the length of `{}`", site.name)
                }
                _ if !influences.of(&site.key).is_count() => continue,
                _ if site.name == "_" => site.to_string(),
                _ => format!("`{}`", site.name),
            };
            let values = trace.tokens.iter().filter(|it| it.site == number);
            let most = values.map(|it| it.magnitude()).max().unwrap_or(0);
            sizes.add(Size { name, most });
        }
        Drawn {
            text,
            assumptions: self.reader.assumptions_in(&trace),
            sizes,
            trace,
        }
    }
}
