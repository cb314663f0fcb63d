//! Refuses a bundle that may act differently from cargo's build. Pruning keeps more than is needed,
//! so the compiler is asked first whether the code in doubt can run at all.

use crate::compiler::{Compiler, code_of, is_error};
use crate::emit::Draft;
use crate::graph::Graph;
use crate::migrate::Observers;
use crate::request::Target;
use crate::syntax::doubt::{Doubt, Item, Trigger};
use crate::trim::{Function, list_functions};
use anyhow::{Result, ensure};
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Deref;

const MOST_SHOWN: usize = 10;

pub fn of_doubts(
    draft: &Draft,
    graph: &Graph,
    compiler: &impl Deref<Target = Compiler>,
) -> Result<()> {
    let functions = LazyCell::new(|| list_functions(compiler, &draft.code()).ok());
    let observers = LazyCell::new(|| Observers::of(draft, graph));
    let stands = |doubt: &Doubt| {
        if doubt.trigger == Trigger::Destructor && !observers.has_destructor_with_effect {
            return false;
        }
        let Some(functions) = &*functions else {
            return true;
        };
        let is_instance = |function: &Function| match &doubt.item {
            Item::Function(name) => function.offset.is_some() && function.name() == name,
            _ => true,
        };
        let names_own_type = |it: &Function| it.name() == "type_name" && it.takes("main");
        functions.iter().any(is_instance)
            && (doubt.trigger != Trigger::OwnType || functions.iter().any(names_own_type))
    };
    let mut lines = BTreeSet::new();
    for part in &draft.parts {
        let standing = part.doubts.iter().filter(|doubt| stands(doubt));
        lines.extend(standing.map(|doubt| format!("\n  {}, {doubt}", graph[part.krate].label())));
    }
    ensure!(
        lines.is_empty(),
        "it may act differently from cargo's build:{}",
        String::from_iter(lines.into_iter().take(MOST_SHOWN))
    );
    Ok(())
}

/// The draft has no `#![feature]`. It gets those of its crates back if the judge is on nightly.
pub fn of_unstable_code(
    draft: &mut Draft,
    target: &Target,
    compiler: &impl Deref<Target = Compiler>,
) -> Result<()> {
    const UNSTABLE: &str = "E0658";
    if draft.features.is_empty() {
        return Ok(());
    }
    if target
        .rustc
        .as_ref()
        .is_some_and(|it| it.pre.as_str() == "nightly")
    {
        let features = Vec::from_iter(draft.features.iter().cloned()).join(", ");
        draft.parts[0]
            .text
            .insert_str(0, &format!("#![feature({features})]\n"));
        return Ok(());
    }
    let diagnostics = compiler.diagnose(&draft.code(), compiler.edition, &[])?;
    let errors = diagnostics.iter().filter(|it| is_error(it));
    let needs = errors.filter(|error| code_of(error) == UNSTABLE);
    let needs = BTreeSet::from_iter(needs.map(|error| format!("\n  {}", error.message)));
    ensure!(
        needs.is_empty(),
        "it needs a `#![feature]` of nightly Rust, which no judge on stable has:{}",
        String::from_iter(needs)
    );
    Ok(())
}
