//! Finds what to put back from what rustc misses. A wrong guess costs bytes or a round, no more.

use crate::bundle::index::{Header, Index, Kind, NodeId};
use crate::bundle::reach::{Evidence, Reach};
use crate::bundle::syntax::path::Path;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::{HashMap, HashSet};

#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    ("+", "Add"), ("-", "Sub"), ("*", "Mul"), ("/", "Div"), ("%", "Rem"), ("&", "BitAnd"),
    ("|", "BitOr"), ("^", "BitXor"), ("<<", "Shl"), (">>", "Shr"), ("-", "Neg"), ("!", "Not"),
    ("==", "PartialEq"), ("!=", "PartialEq"), ("<", "PartialOrd"), ("<=", "PartialOrd"),
    (">", "PartialOrd"), (">=", "PartialOrd"),
];

pub struct Complaint {
    pub message: String,
    /// Those of the code that it quotes.
    words: HashSet<String>,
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
        Self {
            message: format!("rustc says: {}", error.message),
            words,
        }
    }

    pub fn of_function(identity: &str) -> Self {
        Self {
            message: format!("the program changes at {identity}"),
            words: words_in(identity).collect(),
        }
    }

    fn names(&self, path: &Path) -> bool {
        path.segments
            .last()
            .is_some_and(|name| self.words.contains(&**name))
    }
}

fn words_in(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .map(String::from)
}

/// The traits behind an operator such as `+` or `+=`.
fn trait_names(operator: &str) -> impl Iterator<Item = String> {
    OPERATORS
        .iter()
        .filter_map(move |(symbol, name)| match operator.strip_prefix(symbol)? {
            "" => Some(name.to_string()),
            "=" => Some(format!("{name}Assign")),
            _ => None,
        })
}

/// How well an impl fits a complaint, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    TraitAndType,
    Trait,
    Type,
    /// As `TraitAndType`, but something that it names seems not to be in use.
    Unreached,
    None,
}

/// Puts back the best guesses, and says whether there were any.
pub fn answer(
    complaints: &[Complaint],
    index: &Index,
    reach: &Reach,
    evidence: &mut Evidence,
) -> bool {
    let mut members = HashMap::<_, Vec<_>>::new();
    for node in index
        .node_ids()
        .filter(|&node| matches!(index[node].kind, Kind::Member { .. }))
    {
        members
            .entry(index[node].name.as_deref())
            .or_default()
            .push(node);
    }
    let missing = |node: &NodeId| evidence.unused.contains(node) && !reach.is_live(*node);
    let impls: Vec<_> = index
        .node_ids()
        .filter(missing)
        .filter_map(|node| Some((node, index.header_of(node)?)))
        .collect();
    let (mut methods, mut guesses) = (Vec::new(), Vec::new());
    for complaint in complaints {
        let named: Vec<_> = complaint
            .words
            .iter()
            .filter_map(|word| members.get(&Some(word)))
            .flatten()
            .copied()
            .collect();
        methods.extend(named.iter().copied().filter(missing));
        let holders: Vec<_> = named
            .iter()
            .filter_map(|&member| index[member].parent)
            .collect();
        let fit = |(node, header): &(NodeId, &Header)| {
            let declares = |&holder: &NodeId| {
                holder == *node
                    || index[holder].name.is_some()
                        && index[holder].name.as_ref() == header.trait_name()
            };
            let has_trait = header.trait_path.iter().any(|path| complaint.names(path))
                || holders.iter().any(declares);
            fit(header, complaint, has_trait, reach.held_back.contains(node))
        };
        let best = impls.iter().map(fit).min();
        guesses.extend(
            impls
                .iter()
                .filter(|entry| Some(fit(entry)) == best)
                .map(|entry| (fit(entry), entry.0)),
        );
    }
    // One error often follows from another, so poor guesses wait until there are no good ones.
    let best = guesses
        .iter()
        .map(|(fit, _)| *fit)
        .min()
        .unwrap_or(Fit::None);
    let good_enough = if methods.is_empty() {
        best.max(Fit::TraitAndType)
    } else {
        Fit::TraitAndType
    };
    guesses.retain(|(fit, node)| {
        *fit <= good_enough && (*fit < Fit::None || reach.held_back.contains(node))
    });
    for method in &methods {
        evidence.unused.remove(method);
    }
    evidence
        .required
        .extend(guesses.iter().map(|(_, node)| node));
    !methods.is_empty() || !guesses.is_empty()
}

fn fit(header: &Header, complaint: &Complaint, has_trait: bool, may_apply: bool) -> Fit {
    let names_type = header.self_type.as_ref().map(|path| complaint.names(path));
    let has_arguments = header
        .trait_arguments
        .iter()
        .all(|path| complaint.names(path));
    match (has_trait, names_type) {
        (true, Some(true) | None) if !may_apply => Fit::Unreached,
        _ if !may_apply => Fit::None,
        (true, Some(true) | None) if has_arguments => Fit::Exact,
        (true, Some(true) | None) => Fit::TraitAndType,
        (true, Some(false)) => Fit::Trait,
        (false, Some(true)) => Fit::Type,
        (false, _) => Fit::None,
    }
}
