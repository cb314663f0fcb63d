//! Removes the items and the macro arms that nothing reaches.

use crate::graph::{CrateId, SOLUTION};
use crate::index::{ArmId, Index, Kind};
use crate::reach::Reach;
use crate::syntax::edits::Edits;
use crate::syntax::tokens::range_of;

pub fn remove_unreachable(index: &Index, reach: &Reach, krate: CrateId, edits: &mut Edits) {
    for id in index.nodes_in(krate) {
        let node = &index[id];
        let (Some(place), Some(parent)) = (&node.place, node.parent) else {
            continue;
        };
        match node.kind {
            _ if !reach.is_live(parent) => {}
            _ if !reach.is_live(id) => edits.remove_item(place.clone()),
            Kind::Macro(definition) if parent != index.root_node(SOLUTION) => {
                let arms = &index[definition].arms;
                let mut unused = (0..arms.len())
                    .filter(|&number| !reach.keeps_arm(ArmId { definition, number }))
                    .collect::<Vec<_>>();
                // A macro that is imported but never called still needs an arm.
                if unused.len() == arms.len()
                    && let Some(last) = unused.pop()
                {
                    edits.replace(range_of(&arms[last].tokens), "() => {};");
                }
                unused
                    .into_iter()
                    .for_each(|arm| edits.remove_item(range_of(&arms[arm].tokens)));
            }
            _ => {}
        }
    }
}
