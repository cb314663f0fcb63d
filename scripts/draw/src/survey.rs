//! Gets to know a solution's input, from its samples and from a few tiny drawings.

use crate::drawer::{Drawer, Drawn};
use crate::guesses;
use crate::plan::{Given, Plan, SMALL_INPUT, Setting, Style};
use crate::repair::{Effort, Unsatisfied};
use crate::trace::{Ending, Trace};
use anyhow::{Result, ensure};
use ojkit_base::Program;
use ojkit_base::process::Limits;
use std::time::{Duration, Instant};

const TINY_DRAWINGS: u64 = 6;
/// On top of what the samples take, so that an endless loop costs the survey little.
const BRIEF: Duration = Duration::from_millis(500);

pub struct Sample {
    pub name: String,
    pub text: String,
}

impl Drawer {
    /// `program` is the drawing build. The error says why it cannot draw; the texts are warnings.
    pub fn survey(
        program: Program,
        limits: Limits,
        samples: &[Sample],
    ) -> Result<(Self, Vec<String>)> {
        let mut drawer = Self {
            program,
            limits,
            small_patience: BRIEF,
            sites: Vec::new(),
            layout: Default::default(),
            guesses: Default::default(),
            influences: Default::default(),
            last_places: Default::default(),
        };
        let (mut examples, mut warnings) = (Vec::new(), Vec::new());
        for Sample { name, text } in samples {
            let started = Instant::now();
            let trace = drawer.run_on(text, false)?;
            if trace.is_whole {
                drawer.small_patience = drawer.small_patience.max(BRIEF + 2 * started.elapsed());
            }
            if let Err(reason) = Unsatisfied::check(&trace) {
                warnings.push(format!("case {name} teaches nothing, as {reason}"));
                continue;
            }
            if trace.is_whole && trace.text_tokens().count() < text.split_ascii_whitespace().count()
            {
                warnings.push(format!(
                    "the solution leaves a part of case {name} unread, so drawn inputs may lack such a part"
                ));
            }
            drawer.layout.learn(&trace, text);
            drawer.take_note_of(&trace);
            examples.push(trace);
        }
        drawer.guesses = guesses::from_samples(&drawer.sites, &examples);
        examples.sort_by_key(|trace| trace.tokens.len());
        let mut tiny = drawer.tiny_drawings()?;
        tiny.iter().for_each(|trace| drawer.take_note_of(trace));
        ensure!(!drawer.sites.is_empty(), "it reads nothing with `read!`");
        // The richest drawing, and then the smallest sample.
        tiny.sort_by_key(|trace| (trace.sites.len(), trace.tokens.len()));
        examples.splice(..0, tiny.pop());
        examples.append(&mut tiny);
        drawer.influences = drawer.find_influences(&examples)?;
        if drawer.loosen_ties() {
            drawer.influences = drawer.find_influences(&examples)?;
        }
        for site in drawer
            .sites
            .iter()
            .filter(|site| drawer.layout.irregular().any(|key| *key == site.key))
        {
            warnings.push(format!(
                "the samples break lines after {site} only at times; read each line as an array to show when"
            ));
        }
        Ok((drawer, warnings))
    }

    /// They show the sites that no sample reaches. Any number may be a count, so all stay small.
    fn tiny_drawings(&self) -> Result<Vec<Trace>> {
        let mut traces = Vec::new();
        for seed in 0..TINY_DRAWINGS {
            let setting = Setting {
                most_reads: 30,
                ..Setting::new(Style::Any, 3 + u128::from(seed))
            };
            let plan = Plan {
                seed,
                most_values: 100_000,
                ..Plan::uniform(setting)
            };
            traces.push(self.satisfy(plan, Effort::Small)?);
        }
        // One that breaks a constraint still shows the sites before it.
        if traces.iter().any(Trace::is_valid) {
            traces.retain(Trace::is_valid);
        }
        traces.retain(|trace| trace.ending != Ending::TooLarge);
        ensure!(!traces.is_empty(), Unsatisfied::NeverEnds);
        Ok(traces)
    }

    fn take_note_of(&mut self, trace: &Trace) {
        for site in &trace.sites {
            if !self.sites.iter().any(|known| known.key == site.key) {
                self.sites.push(site.clone());
            }
        }
        let last = trace.text_tokens().next_back().filter(|_| trace.is_whole);
        self.last_places
            .extend(last.map(|token| trace.site_of(token).place().into()));
    }

    fn run_on(&self, text: &str, is_small: bool) -> Result<Trace> {
        let plan = Plan {
            is_small,
            ..Plan::uniform(Setting::new(Style::Simplest, 0))
        };
        self.run(&plan, Given::Verbatim(text))
    }

    /// An input that exists, as a start for shrinking.
    pub fn read(&self, text: &str) -> Result<Result<Drawn, Unsatisfied>> {
        let trace = self.run_on(text, text.len() < SMALL_INPUT)?;
        Ok(Unsatisfied::check(&trace).map(|()| Drawn {
            text: text.into(),
            ..self.finish(trace)
        }))
    }
}
