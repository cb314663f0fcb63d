//! Where glob imports lead.

use super::{Found, Link, Namespace, Resolver};
use crate::index::ScopeId;
use std::collections::{HashMap, HashSet};

/// A scope, and every module that its globs lead to.
pub struct Closure {
    pub reached: Vec<Reached>,
}

pub struct Reached {
    pub scope: ScopeId,
    /// The module that imports from it. `use super::*` brings in what is private to the parent,
    /// because the child may see that; the same glob from elsewhere does not.
    pub viewer: ScopeId,
    /// What its globs import from, other than modules: enums, and the standard library.
    pub other_sources: Vec<Found>,
    entrances: Vec<Entrance>,
}

struct Entrance {
    from: usize,
    via: Vec<Link>,
}

impl Closure {
    /// Every glob on any route to `reached[index]`: one route alone may depend on the target.
    pub fn routes_to(&self, index: usize) -> Vec<Link> {
        let (mut via, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![index]);
        while let Some(next) = pending.pop() {
            for entrance in &self.reached[next].entrances {
                via.extend_from_slice(&entrance.via);
                pending.extend(Some(entrance.from).filter(|&from| seen.insert(from)));
            }
        }
        via
    }
}

impl Resolver<'_> {
    pub fn through_globs(&mut self, scope: ScopeId, viewer: ScopeId) -> Closure {
        let unexplored = |scope, viewer| Reached {
            scope,
            viewer,
            other_sources: Vec::new(),
            entrances: Vec::new(),
        };
        let (mut reached, mut places) = (vec![unexplored(scope, viewer)], HashMap::new());
        let mut from = 0;
        while let Some(&Reached {
            scope: importer,
            viewer,
            ..
        }) = reached.get(from)
        {
            for source in self.glob_sources(importer, viewer) {
                match source.node().and_then(|node| self.index.module_scope(node)) {
                    None => reached[from].other_sources.push(source),
                    Some(module) if module == scope => {}
                    Some(module) => {
                        let to = *places.entry((module, importer)).or_insert_with(|| {
                            reached.push(unexplored(module, importer));
                            reached.len() - 1
                        });
                        reached[to].entrances.push(Entrance {
                            from,
                            via: source.links(),
                        });
                    }
                }
            }
            from += 1;
        }
        Closure { reached }
    }

    fn glob_sources(&mut self, scope: ScopeId, viewer: ScopeId) -> Vec<Found> {
        let mut sources = Vec::new();
        for &glob in &self.index[scope].globs {
            if self.index.is_visible(glob, viewer) {
                sources.extend(self.follow_import(glob, Namespace::Type));
            }
        }
        sources
    }
}
