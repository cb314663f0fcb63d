//! Finds what to put back from what rustc misses. A wrong guess costs bytes or a round, no more.

use crate::compiler::code_of;
use crate::index::{Index, Kind, NodeId};
use crate::reach::{Evidence, Reach};
use crate::syntax::operators::{trait_names, traits_of_operators_in};
use crate::syntax::path::Path;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::{HashMap, HashSet};
use std::iter::successors;

/// How many bytes around an error may hold the call that has changed its meaning.
const SURROUNDINGS: usize = 40;

/// The traits that std specialises on, though nothing calls them.
const MARKERS: [&str; 2] = ["Eq", "FusedIterator"];

pub struct Complaint {
    pub message: String,
    /// Those of the code that it quotes.
    words: HashSet<String>,
    /// Those around its place. Without a method, a call may find another, and fail later.
    nearby: HashSet<String>,
    /// Whether a method was not found, perhaps as its trait is no longer imported.
    is_about_a_call: bool,
}

impl Complaint {
    pub fn of_error(error: &Diagnostic, code: &str) -> Self {
        let primary = || error.spans.iter().filter(|span| span.is_primary);
        // Other notes list the impls that do exist.
        let notes = error.children.iter().map(|child| &child.message);
        let notes = notes.filter(|note| {
            [
                "not implemented",
                "not satisfied",
                "required for",
                "must be implemented",
                "but not in scope",
            ]
            .iter()
            .any(|phrase| note.contains(phrase))
        });
        let texts = notes
            .chain(primary().filter_map(|span| span.label.as_ref()))
            .chain([&error.message]);
        let mut quotes: Vec<_> = texts
            .flat_map(|text| text.split('`').skip(1).step_by(2))
            .collect();
        let marked =
            primary().filter_map(|span| code.get(span.byte_start as usize..span.byte_end as usize));
        quotes.extend(marked.filter(|marked| trait_names(marked).next().is_some()));
        let mut words: HashSet<_> = quotes
            .iter()
            .flat_map(|quote| words_in(quote).chain(trait_names(quote)))
            .collect();
        if error.message.starts_with("cannot index") {
            words.insert("Index".into());
        }
        let mut nearby = HashSet::new();
        for span in primary()
            .flat_map(|span| successors(Some(span), |span| Some(&span.expansion.as_ref()?.span)))
        {
            let (start, end) = (span.byte_start as usize, span.byte_end as usize);
            let bytes = code
                .as_bytes()
                .get(start.saturating_sub(SURROUNDINGS)..code.len().min(end + SURROUNDINGS));
            let text = String::from_utf8_lossy(bytes.unwrap_or_default());
            nearby.extend(words_in(&text).chain(traits_of_operators_in(&text)));
        }
        Self {
            message: format!("rustc says: {}", error.message),
            words,
            nearby,
            is_about_a_call: code_of(error) == "E0599",
        }
    }

    pub fn of_function(identity: &str) -> Self {
        Self {
            message: format!("the program changes at {identity}"),
            words: words_in(identity)
                .chain(MARKERS.map(String::from))
                .collect(),
            nearby: HashSet::new(),
            is_about_a_call: true,
        }
    }

    fn names(&self, path: &Path) -> bool {
        path.name().is_some_and(|name| self.words.contains(&**name))
    }
}

fn words_in(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .map(String::from)
}

/// How well something that was removed fits a complaint, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// A method of that name, in a trait or for a type that is in use.
    Method,
    Exact,
    /// As `Exact`, but for the trait's arguments.
    TraitAndType,
    Trait,
    Nearby,
    Type,
    /// As `TraitAndType`, but something that it names seems not to be in use.
    Unreached,
}

struct Guess {
    fit: Fit,
    node: NodeId,
}

struct Guesser<'a> {
    index: &'a Index<'a>,
    reach: &'a Reach,
    removed: HashSet<NodeId>,
    members: HashMap<String, Vec<NodeId>>,
}

/// Puts back the best guesses, and says whether there were any.
pub fn answer(
    complaints: &[Complaint],
    index: &Index,
    reach: &Reach,
    evidence: &mut Evidence,
) -> bool {
    let mut guesser = Guesser {
        index,
        reach,
        removed: evidence.removed(reach).collect(),
        members: HashMap::new(),
    };
    for node in index.node_ids() {
        for name in index.member_names(node) {
            guesser
                .members
                .entry(name.to_string())
                .or_default()
                .push(node);
        }
    }
    let guesses: Vec<_> = complaints
        .iter()
        .flat_map(|complaint| guesser.best_guesses(complaint))
        .collect();
    let before = evidence.unused.len();
    let Some(best) = guesses.iter().map(|guess| guess.fit).min() else {
        // With no clue left, methods and imports are kept by their names again.
        evidence
            .unused
            .retain(|&node| index.header_of(node).is_some());
        return evidence.unused.len() < before;
    };
    // One error often follows from another, so poor guesses wait until there are no good ones.
    for guess in guesses
        .iter()
        .filter(|guess| guess.fit <= best.max(Fit::TraitAndType))
    {
        evidence.unused.remove(&guess.node);
        if guess.fit == Fit::Unreached {
            evidence.required.insert(guess.node);
        }
    }
    true
}

impl Guesser<'_> {
    fn best_guesses(&self, complaint: &Complaint) -> Vec<Guess> {
        let mut guesses = Vec::new();
        let named = self.members_among(&complaint.words);
        let nearby = self.members_among(&complaint.nearby);
        for &member in &named {
            guesses.extend(self.for_member(member, self.fit_of_member(member, complaint)));
        }
        for &member in &nearby {
            guesses.extend(self.for_member(member, Fit::Nearby));
        }
        let named = self.traits_of(&named, &complaint.words);
        let nearby = self.traits_of(&nearby, &complaint.nearby);
        for &node in &self.removed {
            if let Kind::Import(path) = &self.index[node].kind
                && complaint.is_about_a_call
                && complaint.names(path)
            {
                let fit = Fit::Method;
                guesses.push(Guess { fit, node });
            }
            let Some(header) = self.index.header_of(node) else {
                continue;
            };
            let is_among = |traits: &HashSet<&str>| {
                header
                    .trait_name()
                    .is_some_and(|name| traits.contains(&**name))
            };
            let has_type = header.self_type.iter().all(|path| complaint.names(path));
            let has_arguments = header
                .trait_arguments
                .iter()
                .all(|path| complaint.names(path));
            let fit = match (is_among(&named), has_type) {
                (true, true) if !self.reach.held_back.contains(&node) => Fit::Unreached,
                _ if !self.reach.held_back.contains(&node) => continue,
                (true, true) if has_arguments => Fit::Exact,
                (true, true) => Fit::TraitAndType,
                (true, false) => Fit::Trait,
                (false, _)
                    if is_among(&nearby)
                        && (has_type || has_arguments && !header.trait_arguments.is_empty()) =>
                {
                    Fit::Nearby
                }
                (false, true) if header.self_type.is_some() => Fit::Type,
                (false, _) => continue,
            };
            guesses.push(Guess { fit, node });
        }
        let best = guesses.iter().map(|guess| guess.fit).min();
        guesses.retain(|guess| Some(guess.fit) == best);
        guesses
    }

    fn members_among(&self, words: &HashSet<String>) -> Vec<NodeId> {
        words
            .iter()
            .filter_map(|word| self.members.get(word))
            .flatten()
            .copied()
            .collect()
    }

    /// The names of the traits that have one of `members`, and `words` themselves.
    fn traits_of<'w>(&'w self, members: &[NodeId], words: &'w HashSet<String>) -> HashSet<&'w str> {
        let holders = members
            .iter()
            .filter_map(|&member| self.index[member].parent);
        let names = holders.filter_map(|holder| match self.index.header_of(holder) {
            Some(header) => header.trait_name(),
            None => self.index[holder].name.as_ref(),
        });
        names
            .map(|name| &**name)
            .chain(words.iter().map(String::as_str))
            .collect()
    }

    fn fit_of_member(&self, member: NodeId, complaint: &Complaint) -> Fit {
        let holder = self.index[member].parent.unwrap_or(member);
        let is_meant = match self.index.header_of(holder) {
            Some(header) => {
                header.trait_path.is_none()
                    && header.self_type.iter().all(|path| complaint.names(path))
            }
            None => self.reach.is_live(holder),
        };
        if is_meant { Fit::Method } else { Fit::Trait }
    }

    /// A trait's method comes with its trait. That of a trait's impl follows the trait's own.
    fn for_member(&self, member: NodeId, fit: Fit) -> Vec<Guess> {
        let holder = self.index[member].parent.unwrap_or(member);
        let nodes = match self.index.header_of(holder) {
            Some(header) if header.trait_path.is_some() && !self.reach.is_live(holder) => vec![],
            Some(_) => vec![member],
            None => vec![member, holder],
        };
        let removed = nodes.into_iter().filter(|node| self.removed.contains(node));
        removed.map(|node| Guess { fit, node }).collect()
    }
}
