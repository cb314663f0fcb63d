//! Edition 2024 drops the temporaries of a block's last expression at its end, and earlier ones drop them
//! at the end of the statement. This weighs where the difference can show.

use super::specimen::PROBE;
use crate::emit::{Draft, counts_owners};
use crate::graph::Graph;
use crate::syntax::doubt::{Item, Trigger, item_around};
use crate::syntax::tokens::{Token, contains_phrase, lex};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use std::collections::BTreeSet;
use std::iter::successors;
use std::ops::Range;

pub const ADVICE: &str =
    "edition 2024 drops a temporary there at another time than 2021; bind it with `let`";

/// What the author's code can notice.
#[derive(Default)]
pub struct Witness {
    /// Where it stands in the draft.
    stretches: Vec<Range<usize>>,
    tries_locks: bool,
    /// No lint reports the drop of an `Rc`.
    pub counts_owners: bool,
}

impl Witness {
    pub fn of(draft: &Draft, graph: &Graph) -> Self {
        let tries = [
            "try_borrow",
            "try_borrow_mut",
            "try_lock",
            "try_read",
            "try_write",
        ];
        let mut witness = Self::default();
        for (range, part) in draft.placed_parts() {
            if graph[part.krate].is_written_by_author()
                && let Ok(code) = lex(&part.text)
            {
                let calls = |name| {
                    [".", "::"]
                        .into_iter()
                        .any(|it| contains_phrase(&code, &[it, name]))
                };
                witness.stretches.push(range);
                witness.tries_locks |= tries.into_iter().any(calls);
                witness.counts_owners |= counts_owners(&code);
            }
        }
        witness
    }

    /// A new order of two drops shows only if both have an effect. The lint names their destructors, unless
    /// the type is generic.
    pub fn trigger_of(&self, finding: &Diagnostic, values: &[Value]) -> Trigger {
        let has_effect = |span: &DiagnosticSpan| match span.file_name.rsplit(['/', '\\']).next() {
            Some("bufwriter.rs") => true,
            Some("cell.rs" | "mutex.rs" | "rwlock.rs") => self.tries_locks,
            Some("main.rs") => self
                .stretches
                .iter()
                .any(|it| it.contains(&(span.byte_start as usize))),
            _ => false,
        };
        // The destructor of a `dyn` is unknown, and gets an empty span at the start of the file.
        let is_unknown = |span: &DiagnosticSpan| span.byte_start == span.byte_end;
        let values_with = |is_meant: &dyn Fn(&DiagnosticSpan) -> bool| {
            let notes = finding.children.iter();
            let notes = notes.filter(|note| note.spans.iter().any(is_meant));
            let names = BTreeSet::from_iter(notes.filter_map(|note| quoted(&note.message)));
            names
                .iter()
                .filter(|&&name| values.iter().any(|it| it.name == name))
                .count()
        };
        if values_with(&|span| has_effect(span) && !is_unknown(span)) > 1 {
            Trigger::Always
        } else if values_with(&|span| has_effect(span) || is_unknown(span)) > 1 {
            Trigger::Destructor
        } else {
            Trigger::GenericDestructor
        }
    }
}

/// One of those that a finding says change places.
pub struct Value<'d> {
    /// A temporary is called `#1`, `#2` and so on.
    name: &'d str,
    pub span: &'d DiagnosticSpan,
}

impl<'d> Value<'d> {
    pub fn all_of(finding: &'d Diagnostic) -> Vec<Self> {
        let named = |span: &'d DiagnosticSpan| {
            let name = quoted(span.label.as_ref()?)?;
            Some(Self { name, span })
        };
        finding.spans.iter().filter_map(named).collect()
    }

    pub fn is_probe(&self) -> bool {
        self.name == PROBE
    }

    /// Whether it stands for the statement around the block, or belongs to that.
    pub fn is_of_the_statement(&self) -> bool {
        self.is_probe() || self.name.starts_with('#') && !self.span.is_primary
    }
}

fn quoted(message: &str) -> Option<&str> {
    message.split('`').nth(1)
}

/// The function that `span` is compiled in, also by way of macros. Failing that, the macro that holds it.
pub fn item_of(code: &[Token], span: &DiagnosticSpan) -> Item {
    let calls = successors(Some(span), |it| Some(&it.expansion.as_ref()?.span));
    let own = calls.filter(|it| it.file_name.ends_with("main.rs"));
    let items = own.filter_map(|it| item_around(code, it.byte_start as usize));
    let functions_first = |item: &Item| !matches!(item, Item::Function(_));
    items.min_by_key(functions_first).unwrap_or(Item::None)
}
