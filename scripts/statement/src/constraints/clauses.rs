//! Reads a sentence by taking known phrases out of it. It is understood if nothing is left that says anything.

use super::phrases::{Meaning, TABLE};
use super::{Claim, Fact, Scope, relations};
use crate::expression::Operator;
use crate::format::{head_of, without_remarks};
use crate::formula::{self, Chain, Name, Relation, Term};
use crate::layout::{Layout, Order, Sort, Variable};
use crate::page::Sentence;
use itertools::Itertools;
use std::collections::BTreeSet;

pub struct Reading {
    pub claims: Vec<Claim>,
    pub is_whole: bool,
}

struct Phrase {
    meaning: Meaning,
    /// The shapes of the groups that have matched.
    groups: Vec<String>,
}

struct Clause<'a> {
    sentence: &'a Sentence,
    layout: &'a Layout,
    place: Option<usize>,
    shape: &'a str,
    phrases: Vec<Phrase>,
    /// The shape without the phrases.
    rest: String,
}

/// One that follows from the constraints adds nothing to them.
pub fn is_a_promise(sentence: &Sentence) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|it| sentence.shape.contains(it));
    has_any(&[
        "is guaranteed",
        "'s guaranteed",
        "also guaranteed",
        "保証され",
    ]) && !has_any(&["constraint", "制約"])
}

/// `place` is that of a sentence in a format that is told in prose.
pub fn read(sentence: &Sentence, place: Option<usize>, layout: &Layout) -> Reading {
    let (main, remarks) = without_remarks(&sentence.shape);
    let main = Clause::new(sentence, layout, place, &main);
    let remarks = Vec::from_iter(
        remarks
            .into_iter()
            .map(|it| Clause::new(sentence, layout, place, it)),
    );
    let declares = place.is_some() && layout.variables.iter().any(|it| it.sentence == place);
    let mut reading = match main.understood() {
        Some(claims) => Reading {
            claims,
            is_whole: true,
        },
        None if declares => main.mined(),
        None => Reading {
            claims: Vec::new(),
            is_whole: place.is_some() && main.is_harmless() || main.shape.is_empty(),
        },
    };
    // In "if t = 1, then x (1 <= x <= n) is …", the bound has a condition.
    if reading.is_whole || declares {
        for remark in &remarks {
            match remark.understood() {
                Some(claims) => reading.claims.extend(claims),
                None => reading.is_whole &= remark.is_harmless() || remark.is_about_indices(),
            }
        }
    }
    let tags = main
        .phrases
        .iter()
        .filter(|it| it.meaning == Meaning::Kinds)
        .flat_map(|it| main.tags(&it.groups[0]));
    let scope = Scope {
        sentence: place,
        tags: tags.collect(),
    };
    reading
        .claims
        .iter_mut()
        .for_each(|it| it.scope = scope.clone());
    reading
}

impl<'a> Clause<'a> {
    fn new(
        sentence: &'a Sentence,
        layout: &'a Layout,
        place: Option<usize>,
        shape: &'a str,
    ) -> Self {
        let (mut rest, mut phrases) = (shape.to_string(), Vec::new());
        for (regex, meaning) in &TABLE.all {
            for found in regex.captures_iter(&rest) {
                let groups = found
                    .iter()
                    .skip(1)
                    .flatten()
                    .map(|it| it.as_str().into())
                    .collect();
                phrases.push(Phrase {
                    meaning: *meaning,
                    groups,
                });
            }
            // A count before "digits" is still a length.
            rest = regex
                .replace_all(
                    &rest,
                    if matches!(meaning, Meaning::Letters(_)) {
                        " letters "
                    } else {
                        " "
                    },
                )
                .into();
        }
        Self {
            sentence,
            layout,
            place,
            shape,
            phrases,
            rest,
        }
    }

    fn tags(&self, shape: &str) -> Vec<String> {
        let ordinal = ["first", "second", "third", "fourth"]
            .iter()
            .position(|it| *it == shape);
        let words = self
            .sentence
            .words(shape)
            .into_iter()
            .filter_map(|it| Some(it.split(' ').next()?.into()));
        words
            .chain(ordinal.map(|it| (it + 1).to_string()))
            .collect()
    }

    fn chains(&self, shape: &str) -> Option<Vec<Chain>> {
        let all = Option::<Vec<_>>::from_iter(
            self.sentence
                .relations(shape)
                .map(|it| formula::chains(it, &[])),
        )?;
        Some(
            all.into_iter()
                .flatten()
                .filter(|it| !relations::is_about_indices(it, self.layout))
                .collect(),
        )
    }

    fn is_about_indices(&self) -> bool {
        self.chains(self.shape).is_some_and(|it| it.is_empty())
            && TABLE.filler.replace_all(&self.rest, "").is_empty()
    }

    fn is_harmless(&self) -> bool {
        let orders = self.chains(self.shape).is_none_or(|all| {
            all.iter().any(|it| it.relations != [Relation::Equal])
                || all.len() > 1 && self.shape.contains("then")
        });
        let is_short = self.shape.split(' ').count() <= 3 && self.sentence.shape != self.shape;
        (is_short || TABLE.harmless.is_match(self.shape))
            && !TABLE.warning.is_match(self.shape)
            && !orders
    }

    /// Its claims, if they are all that it says.
    fn understood(&self) -> Option<Vec<Claim>> {
        let (mut subjects, mut words) = (self.sentence.terms(&self.rest)?, self.literals());
        subjects.retain(|it| !it.name().is_some_and(|it| self.layout.is_index(it)));
        words.extend(
            subjects
                .extract_if(.., |it| it.number().is_some())
                .filter_map(|it| relations::spelling(&it)),
        );
        let chains = self.chains(&self.rest)?;
        let left = TABLE.filler.replace_all(&self.rest, "").replace(
            |it: char| !self.sentence.words(&it.to_string()).is_empty(),
            "",
        );
        let is_a_choice = !left.is_empty();
        ["or", "または", "もしくは"]
            .iter()
            .fold(left, |left, or| left.replace(or, ""))
            .is_empty()
            .then_some(())?;
        let mut claims = Vec::new();
        if is_a_choice && !chains.is_empty() {
            claims.extend(choices(&chains, self.layout)?);
        } else {
            for chain in chains {
                claims.extend(relations::claims(chain, self.layout)?);
            }
        }
        let subjects = relations::without_dots(&subjects);
        claims.extend(self.spelling(&subjects, words)?);
        for phrase in &self.phrases {
            claims.extend(self.claims(phrase, &subjects)?);
        }
        (!claims.is_empty()
            || self.phrases.iter().any(|it| it.meaning == Meaning::Nothing)
            || self.rest.ends_with(':'))
        .then_some(claims)
    }

    fn literals(&self) -> Vec<String> {
        let is_literal = |it: &char| {
            self.sentence
                .terms(&it.to_string())
                .is_some_and(|it| it.is_empty())
        };
        self.sentence
            .words(&String::from_iter(self.rest.chars().filter(is_literal)))
    }

    /// Of a sentence that brings values in, most words only describe them.
    fn mined(&self) -> Reading {
        let has_condition = self
            .shape
            .split(' ')
            .any(|it| ["if", "when", "otherwise", "or"].contains(&it));
        let chains = self.chains(&self.rest).filter(|_| !has_condition);
        let stated = chains.and_then(|all| {
            Option::<Vec<_>>::from_iter(
                all.into_iter().map(|it| relations::claims(it, self.layout)),
            )
        });
        let has_orders = self
            .chains(&self.rest)
            .is_none_or(|all| all.iter().any(|it| it.relations != [Relation::Equal]));
        let [head, shape] = [&self.rest, self.shape].map(|it| &it[..head_of(it)]);
        let is_whole = !TABLE.warning.is_match(head)
            && !TABLE.late_warning.is_match(&self.rest)
            && (stated.is_some() || !has_orders);
        let numbers = self
            .sentence
            .terms(&self.rest)
            .unwrap_or_default()
            .into_iter()
            .filter_map(|it| relations::spelling(&it))
            .filter(|it| it.len() == 1);
        let mut claims = Vec::from_iter(
            [self.literals(), numbers.collect()]
                .into_iter()
                .filter_map(|words| self.spelling(&[], words))
                .flatten(),
        );
        for phrase in &self.phrases {
            let is_safe = !matches!(phrase.meaning, Meaning::Bound(formula) if !formula.contains("bmod") && !self.is_about_words());
            claims.extend(
                self.claims(phrase, &[])
                    .filter(|_| is_safe)
                    .into_iter()
                    .flatten(),
            );
        }
        let says_more = TABLE.warning.is_match(shape) || TABLE.late_warning.is_match(self.shape);
        claims.iter_mut().for_each(|it| {
            it.is_needed = says_more
                && matches!(
                    it.readings[0],
                    Fact::Order(..)
                        | Fact::Compare {
                            left: Term::Sum(_),
                            ..
                        }
                )
        });
        claims.extend(stated.into_iter().flatten().flatten());
        Reading { claims, is_whole }
    }

    fn is_about_words(&self) -> bool {
        TABLE.about_words.is_match(self.shape)
            && (self.place.is_none() || !self.or_latest(&[], |it| it.sort == Sort::Word).is_empty())
    }

    /// A clause that names no subject is about what was brought in last.
    fn or_latest(&self, subjects: &[Term], is_wanted: impl Fn(&Variable) -> bool) -> Vec<Term> {
        let all = self
            .layout
            .variables
            .iter()
            .filter(|it| it.sort != Sort::Position && it.sentence <= self.place);
        let declares = all.clone().any(|it| it.sentence == self.place);
        let wanted = all
            .filter(|it| is_wanted(it) && (!declares || it.sentence == self.place))
            .max_set_by_key(|it| it.sentence);
        match subjects {
            [] => wanted
                .into_iter()
                .map(|it| Term::Name(it.name.clone()))
                .collect(),
            _ => subjects.into(),
        }
    }

    /// What it says of letters, and of words to choose from.
    fn spelling(&self, subjects: &[Term], words: Vec<String>) -> Option<Vec<Claim>> {
        let ends = self.phrases.iter().map(|phrase| match phrase.meaning {
            Meaning::Letters(ends) => ends.into(),
            Meaning::LettersBetween => self.sentence.words(&phrase.groups.concat()).concat(),
            _ => String::new(),
        });
        let ranges = Vec::from_iter(ends.map(|it| {
            BTreeSet::from_iter(
                it.bytes()
                    .tuples()
                    .flat_map(|(first, last)| first..=last)
                    .map(char::from),
            )
        }));
        let listed = BTreeSet::from_iter(
            words
                .iter()
                .filter(|it| it.len() == 1)
                .flat_map(|it| it.chars()),
        );
        // "The digits 0 and 1" are not all digits.
        let is_narrowed = |range: &&BTreeSet<char>| {
            !range.is_disjoint(&listed)
                || ranges
                    .iter()
                    .any(|it| !it.is_empty() && it.len() < range.len() && it.is_subset(range))
        };
        let letters = BTreeSet::from_iter(
            ranges
                .iter()
                .filter(|it| !is_narrowed(it))
                .flatten()
                .chain(&listed)
                .copied(),
        );
        words
            .iter()
            .all(|it| !it.is_empty() && it.chars().all(|it| it.is_ascii_graphic()))
            .then_some(())?;
        letters.iter().all(char::is_ascii_graphic).then_some(())?;
        let is_a_string = ["string", "文字列"]
            .iter()
            .any(|it| self.shape.contains(it))
            && !self.phrases.iter().any(|it| it.meaning == Meaning::Sum);
        let subjects = self.or_latest(subjects, |it| it.sort == Sort::Word);
        let claim = |subject: &Term| match () {
            () if letters.len() > listed.len()
                || !letters.is_empty()
                    && TABLE.about_letters.is_match(self.shape)
                    && listed.len() == words.iter().unique().count() =>
            {
                Some(Claim::of(
                    Fact::Alphabet(subject.clone(), letters.clone()),
                    true,
                ))
            }
            () if !words.is_empty() => Some(relations::one_of(subject, &words)),
            () => is_a_string.then(|| Claim::of(Fact::Word(subject.clone()), true)),
        };
        (words.len() != 1 || letters.len() > 1).then_some(())?;
        (!subjects.is_empty() || words.is_empty() && letters.is_empty())
            .then(|| subjects.iter().filter_map(claim).collect())
    }

    fn claims(&self, phrase: &Phrase, named: &[Term]) -> Option<Vec<Claim>> {
        let is_word = |it: &Variable| it.sort == Sort::Word;
        let is_in_a_row = |it: &Variable| {
            self.layout.blocks[it.block].count().is_some()
                && !self.layout.blocks[it.block].is_loop()
        };
        let each = |subjects: Vec<Term>, readings: &dyn Fn(Term) -> Vec<Fact>| {
            let claims = subjects.into_iter().map(|it| Claim {
                readings: readings(it),
                is_needed: true,
                scope: Scope::default(),
            });
            Some(Vec::from_iter(claims))
        };
        match phrase.meaning {
            Meaning::Nothing | Meaning::Kinds | Meaning::Letters(_) | Meaning::LettersBetween => {
                Some(Vec::new())
            }
            Meaning::Indices => self.chains(&phrase.groups[0])?.is_empty().then(Vec::new),
            Meaning::Sum => self.sums(
                &phrase.groups[0],
                self.sentence.terms(&phrase.groups[1])?.pop()?,
            ),
            Meaning::Bound(tex) | Meaning::Formula(tex) => {
                let is_length =
                    matches!(phrase.meaning, Meaning::Bound(_)) && self.is_about_words();
                let subjects =
                    self.or_latest(named, |it| is_word(it) == (is_length || tex.contains('|')));
                let (given, mut claims) =
                    (self.sentence.terms(&phrase.groups.concat())?, Vec::new());
                (!subjects.is_empty()).then_some(())?;
                for subject in subjects {
                    let subject = if is_length && subject.name().is_some() {
                        Term::Bars(Box::new(subject))
                    } else {
                        subject
                    };
                    claims.extend(relations::claims(
                        formula::chains(tex, &[&[subject], &given[..]].concat())?.pop()?,
                        self.layout,
                    )?);
                }
                Some(claims)
            }
            Meaning::Once => {
                let letters =
                    BTreeSet::from_iter(self.sentence.words(&phrase.groups[0]).concat().chars());
                each(self.or_latest(named, is_word), &|it| {
                    vec![Fact::Once(it, letters.clone())]
                })
                .filter(|it| it.len() == 1)
            }
            Meaning::Permutation => each(self.or_latest(named, is_in_a_row), &|it| {
                vec![Fact::Permutation(it.clone(), 1), Fact::Permutation(it, 0)]
            }),
            Meaning::Order(Order::Distinct)
                if named.len() > 1
                    && named
                        .iter()
                        .all(|it| it.name().is_some_and(|it| !self.layout.is_array(it))) =>
            {
                let pairs = named.iter().cloned().tuple_combinations();
                Some(
                    pairs
                        .map(|(left, right)| {
                            Claim::of(
                                Fact::Compare {
                                    left,
                                    gap: 0,
                                    relation: Relation::Unequal,
                                    right,
                                },
                                true,
                            )
                        })
                        .collect(),
                )
            }
            Meaning::Order(order) => {
                let subjects = match self.or_latest(named, is_in_a_row) {
                    row if named.is_empty() && row.len() > 1 => vec![Term::Tuple(row)],
                    subjects => subjects,
                };
                let laxer = (order == Order::Increasing).then_some(Order::Sorted);
                each(subjects, &|it| {
                    [order]
                        .into_iter()
                        .chain(laxer)
                        .map(|order| Fact::Order(it.clone(), order))
                        .collect()
                })
            }
            Meaning::Graph { has, lacks } => {
                Some(vec![Claim::of(Fact::Graph { has, lacks }, true)])
            }
        }
    }

    fn sums(&self, shape: &str, most: Term) -> Option<Vec<Claim>> {
        let terms = relations::without_dots(&self.sentence.terms(shape)?);
        let is_plain = match terms[..] {
            [] => ["string", "character", "word"]
                .iter()
                .any(|it| shape.contains(it)),
            _ => !["square", "cube", "product", "power", "absolute", "answer"]
                .iter()
                .any(|it| shape.contains(it)),
        };
        let mut terms =
            Some(self.or_latest(&terms, |it| it.sort == Sort::Word)).filter(|_| is_plain)?;
        terms.retain(|it| *it != Term::Name(Name::plain("t")) || !shape.contains(" test"));
        let claim = |term: Term| {
            Claim::of(
                Fact::Compare {
                    left: Term::Sum(Box::new(term)),
                    gap: 0,
                    relation: Relation::AtMost,
                    right: most.clone(),
                },
                true,
            )
        };
        // "The sum of n and m" may mean each, and has room for both together only where it is twice the usual.
        if !shape.contains("sum") && most.number() == Some(400_000) {
            terms = Vec::from_iter(
                terms
                    .into_iter()
                    .reduce(|left, right| left.with(Operator::Add, right)),
            );
        }
        (!terms.is_empty()).then(|| terms.into_iter().map(claim).collect())
    }
}

/// Of `t = 0 or t = 1`. Other formulas may stand beside those.
fn choices(chains: &[Chain], layout: &Layout) -> Option<Vec<Claim>> {
    let equals = chains.iter().filter(|it| it.relations == [Relation::Equal]);
    let subject = equals
        .clone()
        .map(|it| &it.lists[0][0])
        .all_equal_value()
        .ok()?;
    let words = Option::<Vec<_>>::from_iter(equals.map(|it| relations::spelling(&it.lists[1][0])))
        .filter(|it| it.len() > 1)?;
    let others = chains
        .iter()
        .filter(|it| it.relations != [Relation::Equal])
        .map(|it| relations::claims(it.clone(), layout));
    Some(
        Option::<Vec<_>>::from_iter(others)?
            .into_iter()
            .flatten()
            .chain([relations::one_of(subject, &words)])
            .collect(),
    )
}
