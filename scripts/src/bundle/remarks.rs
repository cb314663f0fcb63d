//! What the author should know about a finished bundle.

use super::emit::Draft;
use super::load::graph::{Graph, Role};
use crate::judges::Judge;
use crate::report::{note, warn};
use std::collections::BTreeSet;

pub fn tell(draft: &Draft, graph: &Graph, judge: &Judge) {
    let doubts = draft
        .parts
        .iter()
        .flat_map(|part| part.doubts.iter().map(|doubt| (part.krate, doubt)));
    for (krate, doubt) in doubts.collect::<BTreeSet<_>>() {
        warn(format!(
            "{} may act differently in the bundle, {doubt}",
            graph[krate].label()
        ));
    }
    for krate in draft.crates().map(|id| &graph[id]) {
        if krate.is_entropy_source() {
            note("random seeds come from std's RandomState, which is not for cryptography");
            continue;
        }
        if let Some(mismatch) = judge.obstacle_to_providing(&krate.package, &krate.features) {
            note(format!("{} is inlined, as {mismatch}", krate.label()));
        }
        // A check with a newer compiler cannot see this risk.
        if let (Some(needed), Some(available)) =
            (&krate.package.rust_version, judge.rustc_version())
            && krate.role == Role::ThirdParty
            && *needed > available
        {
            warn(format!(
                "{} asks for rustc {needed}, but {} has {available}",
                krate.label(),
                judge.name
            ));
        }
    }
}
