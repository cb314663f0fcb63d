//! The traits in scope. A method call needs its trait's import without ever naming it.

use crate::index::{Kind, ScopeId};
use crate::resolve::{Link, Namespace, Resolver, Target};
use crate::syntax::tokens::Name;
use std::collections::HashSet;

pub struct TraitInScope {
    /// The trait and the imports that bring it here.
    pub links: Vec<Link>,
    /// `None` stands for members of unknown name.
    members: Vec<Option<Name>>,
}

impl TraitInScope {
    pub fn may_supply(&self, called: &HashSet<Name>) -> bool {
        self.members
            .iter()
            .any(|member| member.as_ref().is_none_or(|name| called.contains(name)))
    }
}

/// Much-imported names from the standard library that are not traits.
#[rustfmt::skip]
const NOT_TRAITS: &[&str] = &[
    "Arc", "BTreeMap", "BTreeSet", "BinaryHeap", "Bound", "Box", "BufReader", "BufWriter", "Cell",
    "Cow", "Cycle", "Duration", "Entry", "ErrorKind", "File", "Formatter", "Fuse", "HashMap",
    "HashSet", "Instant", "MaybeUninit", "Mutex", "MutexGuard", "NonNull", "OnceLock", "Ordering",
    "Peekable", "PhantomData", "RandomState", "Range", "RangeInclusive", "Rc", "RefCell", "Reverse",
    "Stdin", "String", "Vec", "VecDeque", "Wrapping",
];

fn may_be_a_trait(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && !NOT_TRAITS.contains(&name)
}

pub fn traits_in_scope(resolver: &mut Resolver, scope: ScopeId) -> Vec<TraitInScope> {
    let mut traits = Vec::new();
    let closure = resolver.through_globs(scope, scope);
    for (index, reached) in closure.reached.iter().enumerate() {
        let mut add = |links: Vec<Link>, members| {
            traits.push(TraitInScope {
                links: [links, closure.routes_to(index)].concat(),
                members,
            });
        };
        for source in reached
            .other_sources
            .iter()
            .filter(|source| source.node().is_none())
        {
            add(source.via.clone(), vec![None]);
        }
        for name in resolver.index[reached.scope].names.keys() {
            for found in
                resolver.lookup_explicit(reached.scope, name, Namespace::Type, reached.viewer)
            {
                let kind = found.node().map(|node| &resolver.index[node].kind);
                match (&found.target, kind) {
                    (_, Some(Kind::Trait(members))) => add(found.links(), members.clone()),
                    (Target::Sysroot(name), _) if may_be_a_trait(name) => {
                        add(found.via, vec![None])
                    }
                    (Target::Guess, _) => add(found.via, vec![None]),
                    _ => {}
                }
            }
        }
    }
    traits
}
