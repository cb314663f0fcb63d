//! Drafts of an input's shape, the likeliest first.

mod kinds;
mod prose;
mod rows;

pub use prose::{head_of, without_remarks};

use crate::formula::{self, Name, Term};
use crate::layout::Variable;
use crate::page::Statement;
use crate::samples::Sample;
use kinds::Kinds;

#[derive(Clone)]
pub enum Part {
    Value(Variable),
    Repeat {
        /// The first round's index.
        first: Term,
        count: Term,
        body: Vec<Part>,
        is_loop: bool,
    },
    Arm {
        kind: Name,
        tag: String,
        body: Vec<Part>,
    },
}

impl Part {
    fn value(name: Name) -> Self {
        Self::Value(Variable {
            name,
            ..Variable::default()
        })
    }

    fn repeat(count: Term, body: Vec<Part>, is_loop: bool) -> Self {
        Self::Repeat {
            first: Term::Number(1),
            count,
            body,
            is_loop,
        }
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
    // Such as `query_1 ... query_Q`.
    let place = start.iter_mut().rposition(|part| match part {
        Part::Repeat { body, is_loop, .. } => {
            *is_loop = matches!(&body[..], [Part::Value(it)] if it.name.base.len() > 1);
            *is_loop
        }
        _ => false,
    });
    let mut bodies = Vec::from_iter(kinds.in_formats(later));
    bodies.extend(of_formats(later, kinds).into_iter().take(4));
    bodies.extend(kinds.in_sentences());
    let mut drafts = Vec::new();
    for body in bodies {
        let mut draft = start.clone();
        match (place, start.last()) {
            (Some(place), _) => {
                if let Part::Repeat { count, .. } = &start[place] {
                    draft[place] = Part::repeat(count.clone(), body, true);
                }
            }
            (None, Some(Part::Value(count))) => {
                drafts.push([&start[..], &body].concat());
                draft.push(Part::repeat(Term::Name(count.name.clone()), body, true));
            }
            (None, _) => draft.extend(body),
        }
        drafts.push(draft);
    }
    drafts.insert(if place.is_some() { drafts.len() } else { 0 }, start);
    drafts
}
