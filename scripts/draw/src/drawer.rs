//! Runs the drawing build, and turns its trace into an input.

use crate::influence::Influences;
use crate::layout::Layout;
use crate::plan::{Given, Guesses, Plan, Request};
use crate::trace::{Ending, Site, Trace, Value};
use anyhow::{Context, Result, bail};
use ojkit_base::process::{self, Finished, Limits, Resource};
use ojkit_base::{Program, scratch};
use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// A solution's drawing build, and what is known of its input.
pub struct Drawer {
    pub(crate) program: Program,
    pub(crate) limits: Limits,
    /// How long it may go without a read of a small input.
    pub(crate) small_patience: Duration,
    /// In the order in which they were first read.
    pub(crate) sites: Vec<Site>,
    pub(crate) layout: Layout,
    pub(crate) guesses: Guesses,
    pub(crate) influences: Influences,
    /// The calls of `read!` with which an input has been seen to end.
    pub(crate) last_places: BTreeSet<String>,
}

pub struct Drawn {
    pub text: String,
    pub extent: Extent,
    pub(crate) trace: Trace,
}

/// A solution that crashes, overruns or returns early while drawing reads no further.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// A count was lowered to what had been read by then.
    Shortened,
    CutShort,
}

impl Extent {
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Whole => None,
            Self::Shortened => Some(
                "it is cut short where the solution stopped reading, with its count lowered to fit",
            ),
            Self::CutShort => Some(
                "it is cut short where the solution stopped reading, so delete it once that is fixed",
            ),
        }
    }
}

impl Drawer {
    pub(crate) fn run(&self, plan: &Plan, given: Given) -> Result<Trace> {
        let (mut trace, mut run) = self.run_once(plan, given, true)?;
        // An abort or an exit loses the end of the trace.
        if trace.ending == Ending::Unknown && run.exceeded.is_none() {
            (trace, run) = self.run_once(plan, given, false)?;
        }
        match trace.ending {
            Ending::UnknownPlan => bail!(
                "the package's library is not the one that this `judge` draws with; run `judge init --update`"
            ),
            Ending::WantsText => bail!(
                "it reads with more than the forms of `read!`, such as with `input.line()`, `input!` or a type of its own"
            ),
            _ => {}
        }
        let has_ended = matches!(trace.ending, Ending::Returned | Ending::Unknown);
        trace.is_whole = has_ended && run.code() == Some(0);
        trace.has_overrun = run.exceeded == Some(Resource::Time);
        Ok(trace)
    }

    fn run_once(&self, plan: &Plan, given: Given, is_buffered: bool) -> Result<(Trace, Finished)> {
        let (folder, guesses) = (scratch::folder()?, &self.guesses);
        let limit = self.limits.time.max(LEAST_PATIENCE);
        let patience = if plan.is_small {
            self.small_patience.min(limit)
        } else {
            limit
        };
        let request = Request {
            plan,
            given,
            guesses,
            patience,
            is_buffered,
        };
        fs::write(folder.path().join("plan"), request.to_string())?;
        let mut program = self.program.clone();
        program
            .environment
            .insert("OJKIT_DRAW".into(), folder.path().into());
        // What it has read when it overruns must be too much for the ordinary build too.
        let limits = Limits {
            time: 2 * limit + LEAST_PATIENCE,
            ..self.limits
        };
        let run = process::run(&program, Stdio::null(), limits)?;
        let Ok(text) = fs::read(folder.path().join("trace")) else {
            bail!("it does not read with `read!` inside ojkit's `run`")
        };
        let trace = Trace::parse(&String::from_utf8_lossy(&text));
        Ok((trace.context("its trace is damaged")?, run))
    }

    pub(crate) fn finish(&self, mut trace: Trace) -> Drawn {
        let mut extent = self.close_loops(&mut trace);
        let last = trace
            .text_tokens()
            .next_back()
            .map(|it| trace.site_of(it).place());
        if !trace.is_whole && !last.is_some_and(|place| self.last_places.contains(place)) {
            extent = Extent::CutShort;
        }
        let text = self.layout.render(&trace, &self.sites);
        Drawn {
            text,
            extent,
            trace,
        }
    }

    /// Lowers the count of each unfinished loop to the rounds that it has had, if it counts no more.
    fn close_loops(&self, trace: &mut Trace) -> Extent {
        let mut extent = Extent::Whole;
        for (number, site) in trace.sites.iter().enumerate() {
            let influence = self.influences.of(&site.key);
            let count = trace.tokens.iter().rposition(|token| token.site == number);
            let Some((leader, at)) = influence.leader.as_ref().zip(count) else {
                continue;
            };
            let leader = trace.sites.iter().position(|it| it.key == *leader);
            let later = at..trace.tokens.len();
            let rounds = leader.map_or(0, |it| trace.reads_of(it, later).len()) as i64;
            if rounds >= trace.tokens[at].magnitude() {
                continue;
            }
            if !influence.stretches.is_empty()
                || !influence.bounds.is_empty()
                || site.least > rounds.into()
            {
                return Extent::CutShort;
            }
            (trace.tokens[at].value, extent) = (Value::Integer(rounds), Extent::Shortened);
        }
        extent
    }
}
