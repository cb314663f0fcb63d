//! Gets to know an input, from its samples and from a few tiny drawings.

use crate::guesses;
use crate::influence::Influences;
use crate::layout::Layout;
use crate::model::Model;
use crate::plan::{Guesses, Plan};
use crate::reader::Reader;
use crate::repair::{Effort, Unsatisfied, satisfy};
use crate::trace::{Site, Trace};
use crate::variation::Variation;
use crate::wholeness::Wholeness;
use anyhow::{Result, ensure};
use ojkit::drawing::{Ending, Setting, Style};
use std::collections::BTreeSet;

const TINY_DRAWINGS: u64 = 6;

pub struct Sample {
    pub name: String,
    pub text: String,
}

/// The texts are warnings.
pub fn survey(reader: &Reader, samples: &[Sample]) -> Result<(Model, Vec<String>)> {
    let (mut layout, mut examples, mut warnings) = (Layout::default(), Vec::new(), Vec::new());
    for Sample { name, text } in samples {
        let trace = reader.trace_of(text)?;
        if let Err(reason) = Unsatisfied::check(&trace) {
            warnings.push(format!("case {name} teaches nothing, as {reason}"));
        } else if trace.text_tokens().count() < text.split_ascii_whitespace().count() {
            ensure!(
                trace.stop.is_some(),
                "the solution leaves a part of case {name} unread"
            );
        } else {
            layout.learn(&trace, text);
            examples.push(trace);
        }
    }
    let mut guesses = guesses::from_samples(&sites_of(&examples), &examples);
    let mut tiny = tiny_drawings(reader, &guesses)?;
    let sites = sites_of(examples.iter().chain(&tiny));
    ensure!(!sites.is_empty(), "it reads nothing with `read!`");
    examples.sort_by_key(|trace| trace.tokens.len());
    tiny.sort_by_key(|trace| (trace.sites.len(), trace.tokens.len()));
    // Without a sample, the richest drawing is taken to be whole.
    let whole = if examples.is_empty() {
        &tiny[tiny.len() - 1..]
    } else {
        &examples
    };
    let wholeness = reader.is_solution().then(|| Wholeness::learnt_from(whole));
    // The richest drawing, and then the smallest sample.
    examples.splice(..0, tiny.pop());
    examples.append(&mut tiny);
    let vary = |guesses: &Guesses| Variation { reader, guesses }.influences(&sites, &examples);
    let mut influences = vary(&guesses)?;
    if guesses::loosen_ties(&mut guesses, &influences) {
        influences = vary(&guesses)?;
    }
    let irregular = BTreeSet::from_iter(layout.irregular());
    warnings.extend(sites.iter().filter(|site| irregular.contains(&site.key)).map(|site| {
        format!("the samples break lines after {site} only at times; read each line as an array to show when")
    }));
    let model = Model {
        sites,
        layout,
        guesses,
        influences,
        wholeness,
    };
    Ok((model, warnings))
}

fn sites_of<'t>(traces: impl IntoIterator<Item = &'t Trace>) -> Vec<Site> {
    let mut seen = BTreeSet::new();
    let all = traces.into_iter().flat_map(|trace| &trace.sites);
    all.filter(|site| seen.insert(&site.key)).cloned().collect()
}

/// They show the sites that no sample reaches. Any number may be a count, so all stay small.
fn tiny_drawings(reader: &Reader, guesses: &Guesses) -> Result<Vec<Trace>> {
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
        traces.push(satisfy(
            reader,
            guesses,
            &Influences::default(),
            plan,
            Effort::Small,
        )?);
    }
    // One that breaks a constraint still shows the sites before it.
    let is_valid = |trace: &Trace| Unsatisfied::check(trace).is_ok();
    if traces.iter().any(is_valid) {
        traces.retain(is_valid);
    }
    traces.retain(|trace| trace.ending != Ending::TooLarge);
    ensure!(!traces.is_empty(), Unsatisfied::NeverEnds);
    Ok(traces)
}
