//! Drafts of an input's shape, the likeliest first.

mod build;
mod kinds;
mod prose;
mod rows;

pub use prose::{head_of, without_remarks};

use crate::formula::{self, Term};
use crate::layout::Variable;
use crate::page::Statement;
use crate::samples::Sample;
use itertools::chain;
use kinds::Kinds;
use std::collections::BTreeMap;

#[derive(Clone)]
pub enum Part {
    Value(Variable),
    Repeat(Rounds),
    /// A tag, and then what follows that tag.
    Kinds(BTreeMap<String, Vec<Part>>),
}

#[derive(Clone)]
pub struct Rounds {
    /// The first round's index.
    pub first: Term,
    pub count: Term,
    pub body: Vec<Part>,
    pub is_loop: bool,
}

impl Part {
    fn repeat(count: Term, body: Vec<Part>, is_loop: bool) -> Self {
        Self::Repeat(Rounds {
            first: Term::Number(1),
            count,
            body,
            is_loop,
        })
    }

    pub fn is_loop(&self) -> bool {
        matches!(self, Self::Repeat(it) if it.is_loop)
    }

    fn each_value(&mut self, change: &impl Fn(&mut Variable)) {
        match self {
            Self::Value(value) => change(value),
            Self::Repeat(rounds) => rounds.body.iter_mut().for_each(|it| it.each_value(change)),
            Self::Kinds(_) => {}
        }
    }

    /// Notes the sentence that brings its variables in. There, the `i` of `x_i` says nothing.
    fn brought_in(mut self, sentence: Option<usize>) -> Self {
        let is_free = |index: &Term| index.names().iter().any(|it| "ij".contains(&it.base));
        self.each_value(&|value| {
            value.sentence = sentence;
            value.name.indices.retain(|it| !is_free(it));
        });
        self
    }
}

pub fn drafts(statement: &Statement, samples: &[Sample]) -> Vec<Vec<Part>> {
    let kinds = Kinds::new(statement, samples);
    match &statement.formats[..] {
        [] => prose::drafts(&statement.input, &kinds),
        formats => of_formats(formats, &kinds),
    }
}

/// A later `pre` may tell of a case or a query in the first, or go on where that ends.
fn of_formats(formats: &[String], kinds: &Kinds) -> Vec<Vec<Part>> {
    let Some((first, later)) = formats.split_first() else {
        return Vec::new();
    };
    let mut start = rows::fold(&formula::row(first));
    for part in &mut start {
        if let Part::Repeat(rounds) = part {
            // Such as `query_1 ... query_Q`.
            rounds.is_loop =
                matches!(&rounds.body[..], [Part::Value(it)] if it.name.base.len() > 1);
        }
    }
    let rests = of_formats(later, kinds).into_iter().take(4);
    let (place, mut drafts) = (start.iter().rposition(Part::is_loop), Vec::new());
    for body in chain!(kinds.in_formats(later), rests, kinds.in_sentences()) {
        let mut draft = start.clone();
        match draft.get_mut(place.unwrap_or(start.len().saturating_sub(1))) {
            Some(Part::Repeat(rounds)) if rounds.is_loop => rounds.body = body,
            Some(Part::Value(count)) => {
                let cases = Part::repeat(Term::Name(count.name.clone()), body.clone(), true);
                drafts.push([&start[..], &body].concat());
                draft.push(cases);
            }
            _ => draft.extend(body),
        }
        drafts.push(draft);
    }
    drafts.insert(place.map_or(0, |_| drafts.len()), start);
    drafts
}
