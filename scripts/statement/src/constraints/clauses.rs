//! Reads a sentence by taking known phrases out of it. It is understood if nothing is left that says anything.

use super::phrases::{Meaning, PHRASES, WORDING};
use super::{Fact, Reading, relations};
use crate::expression::Operator;
use crate::format::{head_of, without_remarks};
use crate::formula::{self, Chain, Relation, Term};
use crate::layout::{Id, Layout, Order, Sort};
use crate::page::Sentence;
use itertools::Itertools;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
struct Context<'a> {
    sentence: &'a Sentence,
    /// That of a sentence in a format that is told in prose.
    place: Option<usize>,
    layout: &'a Layout,
}

/// A sentence without its remarks in brackets, or one of those.
struct Clause<'a> {
    of: Context<'a>,
    shape: &'a str,
    /// Each with the shapes of its groups.
    phrases: Vec<(Meaning, Vec<String>)>,
    /// The shape without the phrases.
    rest: String,
}

/// One that follows from the constraints adds nothing to them.
pub fn is_a_promise(sentence: &Sentence) -> bool {
    WORDING.promise.is_match(&sentence.shape) && !WORDING.constraints.is_match(&sentence.shape)
}

pub fn read(sentence: &Sentence, place: Option<usize>, layout: &Layout) -> Reading {
    let of = Context {
        sentence,
        place,
        layout,
    };
    let (main, remarks) = without_remarks(&sentence.shape);
    let (main, mut reading) = (Clause::new(of, &main), Reading::default());
    match main.understood() {
        Some(facts) => reading.facts = facts,
        None if of.declares() => reading = main.mined(),
        None => {
            reading.has_more = !(main.shape.is_empty() || place.is_some() && main.only_describes())
        }
    }
    // The reads need the right type, whatever else the sentence says.
    if let Some(found) = WORDING.sort.captures(main.shape) {
        let named = found.get(1).and_then(|it| sentence.terms(it.as_str()));
        for subject in relations::without_dots(&named.unwrap_or_default()) {
            reading
                .hints
                .push(match WORDING.string.is_match(&found[0]) {
                    true => Fact::Letters(subject, BTreeSet::new()),
                    false => Fact::Real(subject),
                });
        }
    }
    // In "if t = 1, then x (1 <= x <= n) is …", the bound has a condition.
    if !reading.has_more || of.declares() {
        for remark in remarks.into_iter().map(|it| Clause::new(of, it)) {
            match remark.understood() {
                Some(facts) => reading.facts.extend(facts),
                None if remark.shape.split(' ').count() <= 3 && !remark.warns() => {}
                None => reading.has_more |= !remark.only_describes(),
            }
        }
    }
    for (_, groups) in main.phrases.iter().filter(|it| it.0 == Meaning::Kinds) {
        let ordinal = (1..)
            .zip(["first", "second", "third", "fourth"])
            .find(|it| it.1 == groups[0]);
        let forms = sentence.words(&groups[0]);
        let tags = forms
            .iter()
            .filter_map(|it| it.split(' ').next())
            .map(String::from);
        reading
            .scope
            .tags
            .extend(tags.chain(ordinal.map(|it| it.0.to_string())));
    }
    reading.scope.sentence = place;
    reading
}

impl Context<'_> {
    /// Whether the sentence brings values in.
    fn declares(self) -> bool {
        self.place.is_some()
            && self
                .layout
                .variables
                .iter()
                .any(|it| it.sentence == self.place)
    }

    /// A clause that names no subject is about what was brought in last.
    fn subjects(self, named: &[Term], is_wanted: impl Fn(Id) -> bool) -> Vec<Term> {
        let sentence = |&id: &Id| self.layout[id].sentence;
        let is_meant =
            |id: &Id| sentence(id) == self.place || sentence(id) < self.place && !self.declares();
        let latest = self
            .layout
            .ids()
            .filter(|id| is_wanted(*id) && is_meant(id))
            .max_set_by_key(sentence);
        let name = |id: Id| Term::Name(self.layout[id].name.clone());
        if named.is_empty() {
            latest.into_iter().map(name).collect()
        } else {
            named.into()
        }
    }

    fn words(self, named: &[Term]) -> Vec<Term> {
        self.subjects(named, |id| self.layout[id].sort == Sort::Word)
    }

    /// Without those that only say for which indices another holds.
    fn chains(self, shape: &str) -> Option<Vec<Chain>> {
        let mut chains = Vec::new();
        for tex in self.sentence.relations(shape) {
            chains.extend(formula::chains(tex, &[])?);
        }
        chains.retain(|it| !relations::is_about_indices(it, self.layout));
        Some(chains)
    }

    fn facts(self, chains: Vec<Chain>) -> Option<Vec<Fact>> {
        let facts = chains
            .into_iter()
            .map(|it| relations::facts(it, self.layout));
        Some(facts.collect::<Option<Vec<_>>>()?.concat())
    }
}

impl<'a> Clause<'a> {
    fn new(of: Context<'a>, shape: &'a str) -> Self {
        let (mut rest, mut phrases) = (shape.to_string(), Vec::new());
        for (regex, meaning) in PHRASES.iter() {
            for found in regex.captures_iter(&rest) {
                let groups = found.iter().skip(1).flatten();
                phrases.push((*meaning, groups.map(|it| it.as_str().into()).collect()));
            }
            // A count before "digits" is still a length.
            let gap = if let Meaning::Letters(_) = meaning {
                " letters "
            } else {
                " "
            };
            rest = regex.replace_all(&rest, gap).into();
        }
        Self {
            of,
            shape,
            phrases,
            rest,
        }
    }

    /// An equation mostly tells what a value means.
    fn has_bounds(&self) -> bool {
        let chains = self.of.chains(self.shape);
        chains.is_none_or(|all| all.iter().any(|it| it.relations != [Relation::Equal]))
    }

    fn warns(&self) -> bool {
        let is_unknown = self.phrases.iter().any(|it| it.0 == Meaning::Unknown);
        is_unknown || WORDING.warning.is_match(self.shape) || self.has_bounds()
    }

    fn only_describes(&self) -> bool {
        WORDING.description.is_match(self.shape) && !self.warns()
    }

    fn is_about_words(&self) -> bool {
        let has_words = self.of.place.is_none() || !self.of.words(&[]).is_empty();
        has_words && WORDING.about_words.is_match(self.shape)
    }

    /// Its facts, if they are all that it says.
    fn understood(&self) -> Option<Vec<Fact>> {
        let (of, mut words) = (self.of, self.of.sentence.literals(&self.rest));
        let mut subjects = relations::without_dots(&of.sentence.terms(&self.rest)?);
        // "0 or 1" lists words, but the number in "exactly two `o`" is none.
        let numbers = Vec::from_iter(subjects.iter().filter_map(Term::spelling));
        (words.is_empty() || numbers.is_empty()).then(|| words.extend(numbers))?;
        subjects.retain(|it| {
            it.number().is_none() && !it.name().is_some_and(|it| of.layout.is_index(it))
        });
        let mut facts = of.facts(of.chains(&self.rest)?)?;
        // "Or" may join words, but not formulas.
        let left = WORDING.filler.replace_all(&self.rest, "");
        (left.is_empty() || facts.is_empty() && WORDING.or.is_match(&left)).then_some(())?;
        facts.extend(self.spelling(&subjects, words)?);
        for (meaning, groups) in &self.phrases {
            facts.extend(self.meaning(*meaning, groups, &subjects)?);
        }
        let says_nothing =
            self.rest.ends_with(':') || self.phrases.iter().any(|it| it.0 == Meaning::Nothing);
        (says_nothing || !facts.is_empty()).then_some(facts)
    }

    /// Of a sentence that brings values in, most words only describe them.
    fn mined(&self) -> Reading {
        let (of, mut reading) = (self.of, Reading::default());
        let chains = of
            .chains(&self.rest)
            .filter(|_| !WORDING.condition.is_match(self.shape));
        match chains.and_then(|it| of.facts(it)) {
            Some(facts) => reading.facts = facts,
            None => reading.has_more = self.has_bounds(),
        }
        let (head, tail) = self.rest.split_at(head_of(&self.rest));
        let head = WORDING.format.replace_all(head, "");
        let left = WORDING.filler.replace_all(&head, "");
        reading.has_more |= !left.is_empty() || WORDING.late_warning.is_match(tail);
        let warns = WORDING.warning.is_match(&self.shape[..head_of(self.shape)])
            || WORDING.late_warning.is_match(self.shape);
        let digits = of
            .sentence
            .words(&self.rest)
            .into_iter()
            .filter(|it| it.parse::<u8>().is_ok());
        for words in [of.sentence.literals(&self.rest), digits.collect()] {
            reading
                .hints
                .extend(self.spelling(&[], words).into_iter().flatten());
        }
        for (meaning, groups) in &self.phrases {
            let facts = self.meaning(*meaning, groups, &[]).unwrap_or_default();
            match meaning {
                Meaning::Unknown => reading.has_more = true,
                // As in "an edge between u and v".
                Meaning::Bound(_) if !self.is_about_words() => {}
                Meaning::Order(_) | Meaning::Unlike | Meaning::Sum | Meaning::Once if warns => {
                    reading.has_more |= facts.is_empty();
                    reading.facts.extend(facts);
                }
                _ => reading.hints.extend(facts),
            }
        }
        reading
    }

    /// What it says of letters, and of words to choose from.
    fn spelling(&self, named: &[Term], words: Vec<String>) -> Option<Vec<Fact>> {
        let mut letters =
            BTreeSet::from_iter(words.iter().filter_map(|it| it.parse::<char>().ok()));
        for (meaning, groups) in &self.phrases {
            let Meaning::Letters(ends) = meaning else {
                continue;
            };
            let ends = self.of.sentence.words(&groups.concat()).concat() + ends;
            let range = BTreeSet::from_iter(
                ends.bytes()
                    .tuples()
                    .flat_map(|(a, z)| a..=z)
                    .map(char::from),
            );
            // "The digits 0 and 1" are not all digits.
            if range.is_disjoint(&letters) {
                letters.extend(range);
            }
        }
        let is_a_string = WORDING.string.is_match(&self.rest);
        let are_choices = letters.len() < words.iter().unique().count()
            || (letters.len() == words.len() && !self.is_about_words());
        let fact = |subject| match words.len() {
            2.. if are_choices => Fact::Choices(subject, words.clone()),
            _ => Fact::Letters(subject, letters.clone()),
        };
        let is_plain = words
            .concat()
            .chars()
            .chain(letters.clone())
            .all(|it| it.is_ascii_graphic());
        let subjects = self.of.words(named);
        match words.len().max(letters.len()) {
            0 if !is_a_string => Some(Vec::new()),
            1 => None,
            count => (is_plain && (count == 0 || !subjects.is_empty()))
                .then(|| subjects.into_iter().map(fact).collect()),
        }
    }

    fn meaning(&self, meaning: Meaning, groups: &[String], named: &[Term]) -> Option<Vec<Fact>> {
        let (of, sentence) = (self.of, self.of.sentence);
        let rows = of.subjects(named, |id| of.layout.is_in_a_row(id));
        Some(match meaning {
            Meaning::Nothing | Meaning::Kinds | Meaning::Letters(_) => Vec::new(),
            Meaning::Unknown => return None,
            Meaning::Indices => of.chains(&groups[0])?.is_empty().then(Vec::new)?,
            Meaning::Sum => self.sums(&groups[0], sentence.terms(&groups[1])?.pop()?)?,
            Meaning::Bound(tex) | Meaning::Formula(tex) => {
                let is_length =
                    tex.contains('|') || meaning == Meaning::Bound(tex) && self.is_about_words();
                let is_wanted = |id| (of.layout[id].sort == Sort::Word) == is_length;
                let (given, mut chains) = (sentence.terms(&groups.concat())?, Vec::new());
                for mut subject in of.subjects(named, is_wanted) {
                    if is_length && subject.name().is_some() && !tex.contains('|') {
                        subject = Term::Bars(Box::new(subject));
                    }
                    chains.extend(formula::chains(tex, &[&[subject], &given[..]].concat())?);
                }
                of.facts(chains).filter(|it| !it.is_empty())?
            }
            Meaning::Once => {
                let letters = sentence.words(&groups[0]).concat();
                vec![Fact::Once(
                    of.words(named).pop()?,
                    letters.chars().collect(),
                )]
            }
            Meaning::Permutation => rows.into_iter().map(Fact::Permutation).collect(),
            Meaning::Unlike => match &of.subjects(named, |_| true)[..] {
                _ if rows.len() == 1 || !of.declares() => {
                    self.meaning(Meaning::Order(Order::Distinct), groups, named)?
                }
                all => {
                    let pairs = all.iter().cloned().tuple_combinations();
                    pairs
                        .map(|(a, b)| Fact::Compare(a, Relation::Unequal, b))
                        .collect()
                }
            },
            Meaning::Order(order) if named.is_empty() && rows.len() > 1 => {
                vec![Fact::Order(Term::Tuple(rows), order)]
            }
            Meaning::Order(order) => rows.into_iter().map(|it| Fact::Order(it, order)).collect(),
            Meaning::Graph(has, lacks) => vec![Fact::Graph(has, lacks)],
        })
    }

    fn sums(&self, shape: &str, most: Term) -> Option<Vec<Fact>> {
        let (layout, mut terms) = (
            self.of.layout,
            relations::without_dots(&self.of.sentence.terms(shape)?),
        );
        if terms.is_empty() && WORDING.about_words.is_match(shape) {
            let words = layout.variables.iter().filter(|it| it.sort == Sort::Word);
            terms.extend(words.map(|it| Term::Name(it.name.clone())));
        }
        for term in &mut terms {
            if term.name().is_some_and(|it| layout.is_word(it)) {
                *term = Term::Bars(Box::new(term.clone()));
            }
        }
        // "The sum of n and m" may mean each or both together, which is the safe reading.
        if !shape.contains("sum") {
            terms = Vec::from_iter(terms.into_iter().reduce(|a, b| a.with(Operator::Add, b)));
        }
        let fact = |term| Fact::Compare(Term::Sum(Box::new(term)), Relation::AtMost, most.clone());
        let is_plain = !terms.is_empty() && !WORDING.other_sum.is_match(shape);
        is_plain.then(|| terms.into_iter().map(fact).collect())
    }
}
