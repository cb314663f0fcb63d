//! Edition 2024 drops the temporaries of a block's last expression at its end, and earlier ones drop them
//! at the end of the statement. This weighs where the difference can show.

use super::specimen::PROBE;
use crate::compiler::{calls_behind, is_in_source};
use crate::emit::{Draft, counts_owners};
use crate::graph::Graph;
use crate::syntax::doubt::{Item, Trigger, item_around};
use crate::syntax::tokens::{Token, contains_phrase, lex};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use std::ops::Range;

pub const ADVICE: &str =
    "edition 2024 drops a temporary there at another time than 2021; bind it with `let`";

/// What the author's code can notice.
#[derive(Default)]
pub struct Witness {
    /// Where it stands in the draft.
    stretches: Vec<Range<usize>>,
    tries_locks: bool,
    counts_owners: bool,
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

    /// Whether it could notice the drop of an `Rc` at this offset, which no lint reports.
    pub fn counts_owners_at(&self, offset: usize) -> bool {
        self.counts_owners && self.wrote(offset)
    }

    fn wrote(&self, offset: usize) -> bool {
        self.stretches.iter().any(|it| it.contains(&offset))
    }

    /// A new order of two drops shows only if both have an effect.
    pub fn trigger_of(&self, finding: &Diagnostic, values: &[Value]) -> Option<Trigger> {
        let most = |is_temporary: bool| {
            let values = values
                .iter()
                .filter(|it| it.span.is_primary == is_temporary);
            values.map(|it| self.effect_of(finding, it)).max()
        };
        match most(true).min(most(false))? {
            Effect::None => None,
            Effect::ByItsArguments => Some(Trigger::GenericDestructor),
            Effect::Unknown => Some(Trigger::Destructor),
            Effect::Likely => Some(Trigger::Always),
        }
    }

    /// The lint's notes point to a value's destructors, unless its type is generic.
    fn effect_of(&self, finding: &Diagnostic, value: &Value) -> Effect {
        let effect = |span: &DiagnosticSpan| match span.file_name.rsplit(['/', '\\']).next() {
            // That of a `dyn` gets an empty span at the start of the file.
            _ if span.byte_start == span.byte_end => Effect::Unknown,
            Some("main.rs") if self.wrote(span.byte_start as usize) => Effect::Likely,
            Some("bufwriter.rs") => Effect::Likely,
            Some("cell.rs" | "mutex.rs" | "rwlock.rs") if self.tries_locks => Effect::Likely,
            Some("cell.rs" | "mutex.rs" | "rwlock.rs" | "reentrant_lock.rs") => Effect::None,
            _ => Effect::ByItsArguments,
        };
        let notes = finding
            .children
            .iter()
            .filter(|note| quoted(&note.message) == Some(value.name));
        let effects = notes.flat_map(|note| &note.spans).map(effect);
        effects.max().unwrap_or(Effect::ByItsArguments)
    }
}

/// Of dropping a value, on what the program prints.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    None,
    ByItsArguments,
    Unknown,
    Likely,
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
    let places = std::iter::once(span).chain(calls_behind(span).map(|call| &call.span));
    let own = places.filter(|it| is_in_source(it));
    let items = own.filter_map(|it| item_around(code, it.byte_start as usize));
    let functions_first = |item: &Item| !matches!(item, Item::Function(_));
    items.min_by_key(functions_first).unwrap_or(Item::None)
}
