//! Keeps the reads and what they depend on, by going backward with the names that are still needed.

use crate::code::{Code, Names};
use crate::step::{Branch, Let, Step, Value};
use anyhow::{Context, Result, bail};

/// Where in a loop or a function some steps stand.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Whether something that stays comes after them.
    is_followed: bool,
    /// Whether the loop around them stays, and so needs its exits.
    needs_exits: bool,
}

/// `live` has the names that are needed after the steps, and gets those that are needed before.
pub fn needed(steps: &[Step], live: &mut Names) -> Result<Vec<Step>> {
    slice(steps, live, Place::default())
}

fn slice(steps: &[Step], live: &mut Names, mut place: Place) -> Result<Vec<Step>> {
    let mut kept = Vec::new();
    for step in steps.iter().rev() {
        kept.splice(..0, slice_step(step, live, place)?);
        place.is_followed |= !kept.is_empty();
    }
    Ok(kept)
}

fn keep(code: &Code, live: &mut Names) {
    live.retain(|name| !code.binds.contains(name));
    live.extend(code.uses.iter().cloned());
}

/// What has to stay of code that is not needed itself.
fn changes(code: &Code, live: &mut Names) -> Result<Vec<Step>> {
    let mut kept = Vec::new();
    for change in code.changes.iter().rev() {
        if live.contains(&change.variable) {
            let statement = change.statement.as_ref().with_context(|| {
                let (line, name) = (code.line, &change.variable);
                format!(
                    "line {line} changes `{name}` through a reference, and a read depends on it"
                )
            })?;
            keep(statement, live);
            kept.insert(0, Step::Statement(statement.clone()));
        }
    }
    Ok(kept)
}

fn slice_step(step: &Step, live: &mut Names, place: Place) -> Result<Vec<Step>> {
    Ok(match step {
        Step::Statement(code) if code.reads || !code.binds.is_disjoint(live) => {
            keep(code, live);
            vec![step.clone()]
        }
        Step::Statement(code) => changes(code, live)?,
        Step::Skip(_) => Vec::from_iter(place.is_followed.then(|| step.clone())),
        Step::Exit(_) => Vec::from_iter(place.needs_exits.then(|| step.clone())),
        Step::Loop(branch) => slice_loop(branch, live)?,
        Step::Chain(branches) => match slice_branches(branches, live, place)? {
            Some(mut kept) => {
                while kept.last().is_some_and(is_idle) {
                    kept.pop();
                }
                match &mut kept[..] {
                    // Braces are needed only to keep a name from what follows.
                    [only] if only.head.text.is_empty() && !place.is_followed => {
                        std::mem::take(&mut only.body)
                    }
                    _ => vec![Step::Chain(kept)],
                }
            }
            None => changes(&branches[0].head, live)?,
        },
        Step::Match(head, arms) => match slice_branches(arms, live, place)? {
            None if head.reads => slice_step(
                &Step::Statement(head.clone().around("_ = ", " { _ => () };")),
                live,
                place,
            )?,
            None => changes(head, live)?,
            Some(kept) => {
                keep(head, live);
                vec![Step::Match(head.clone(), kept)]
            }
        },
        Step::Function(Branch { head, body }) => {
            let (head, mut body) = (head.clone(), needed(body, &mut Names::new())?);
            body.push(Step::Statement(Code {
                text: "Ok(())".into(),
                ..head.clone()
            }));
            vec![Step::Function(Branch { head, body })]
        }
        Step::Let(it) => slice_let(it, live, place)?,
    })
}

fn is_idle(branch: &Branch) -> bool {
    branch.body.is_empty() && !branch.head.reads
}

/// `None` if none of them is needed.
fn slice_branches(
    branches: &[Branch],
    live: &mut Names,
    place: Place,
) -> Result<Option<Vec<Branch>>> {
    let (after, mut kept) = (live.clone(), Vec::new());
    let mut before = after.clone();
    for (at, Branch { head, body }) in branches.iter().enumerate().rev() {
        let mut own = after.clone();
        let (head, body) = (head.clone(), slice(body, &mut own, place)?);
        let is_changing = at > 0 && !changes(&head, &mut own.clone())?.is_empty();
        let mut branch = Branch { head, body };
        branch.head.reads |= is_changing;
        // The guard of a `match` arm stays in any case.
        if !is_idle(&branch) || !kept.iter().all(is_idle) || branch.head.text.ends_with("=>") {
            keep(&branch.head, &mut own);
        }
        before.extend(own);
        kept.insert(0, branch);
    }
    if kept.iter().all(is_idle) {
        return Ok(None);
    }
    *live = before;
    Ok(Some(kept))
}

fn slice_loop(Branch { head, body }: &Branch, live: &mut Names) -> Result<Vec<Step>> {
    if !head.reads && slice(body, &mut live.clone(), Place::default())?.is_empty() {
        return changes(head, live);
    }
    changes(head, &mut live.clone())?;
    let place = Place {
        is_followed: false,
        needs_exits: true,
    };
    // What one round needs, the round before it may have made.
    live.extend(head.uses.iter().cloned());
    loop {
        let mut before = live.clone();
        let body = slice(body, &mut before, place)?;
        keep(head, &mut before);
        if before.is_subset(live) {
            let head = head.clone();
            return Ok(vec![Step::Loop(Branch { head, body })]);
        }
        live.extend(before);
    }
}

fn slice_let(Let { head, body, value }: &Let, live: &mut Names, place: Place) -> Result<Vec<Step>> {
    let Some(name) = head.binds.intersection(live).next() else {
        let (head, body) = (Code::default(), body.clone());
        return slice_step(&Step::Chain(vec![Branch { head, body }]), live, place);
    };
    let after = match value {
        Value::Unknown => bail!(
            "line {} makes `{name}` while it reads, and a later read depends on it",
            head.line
        ),
        Value::Instead(code) => {
            keep(head, live);
            keep(code, live);
            let statement = code.clone().around(&format!("{} ", head.text), ";");
            return Ok(vec![Step::Statement(statement)]);
        }
        Value::After(code) => code,
    };
    keep(head, live);
    let mut inner = live.union(&after.uses).cloned().collect();
    let place = Place {
        is_followed: true,
        ..place
    };
    let (head, body, value) = (head.clone(), slice(body, &mut inner, place)?, value.clone());
    live.extend(inner);
    Ok(vec![Step::Let(Let { head, body, value }.into())])
}
