//! Imposes a statement's sentences on a layout. A fact stays only if the samples keep it, and a sentence
//! counts as stated only if all of its facts do.

mod clauses;
mod comparisons;
mod hints;
mod phrases;
mod relations;
mod structures;

use crate::Description;
use crate::formula::{Relation, Term};
use crate::layout::{Id, Layout, Order, Property, Role, Sort};
use crate::page::{Sentence, Statement};
use crate::samples::{Sample, integer};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Each is tried on all samples.
const MOST_CLAIMS: usize = 400;

#[derive(Clone)]
enum Fact {
    Word(Term),
    Alphabet(Term, BTreeSet<char>),
    Choices(Term, Vec<String>),
    Once(Term, BTreeSet<char>),
    /// `left + gap` is at most, equal or unequal to `right`.
    Compare {
        left: Term,
        gap: i128,
        relation: Relation,
        right: Term,
    },
    Graph {
        has: &'static [Property],
        lacks: &'static [Property],
    },
    Order(Term, Order),
    /// Of the numbers from this one.
    Permutation(Term, i128),
}

struct Claim {
    /// The first that holds is meant.
    readings: Vec<Fact>,
    /// Whether the sentence is unstated without it.
    is_needed: bool,
    scope: Scope,
}

/// Which of several variables of one name are meant.
#[derive(Clone, Default)]
struct Scope {
    sentence: Option<usize>,
    tags: Vec<String>,
}

impl Fact {
    /// Later ones build on earlier ones.
    fn stage(&self) -> u8 {
        match self {
            Self::Word(_) | Self::Alphabet(..) => 0,
            Self::Choices(..) => 1,
            Self::Compare {
                left: Term::Sum(_) | Term::Binary(..),
                ..
            } => 3,
            Self::Compare { .. } => 2,
            Self::Graph { .. } => 4,
            Self::Order(..) | Self::Permutation(..) | Self::Once(..) => 5,
        }
    }
}

impl Claim {
    fn of(fact: Fact, is_needed: bool) -> Self {
        Self {
            readings: vec![fact],
            is_needed,
            scope: Scope::default(),
        }
    }
}

pub struct Constraints<'a> {
    statement: &'a Statement,
}

/// A layout that takes the samples at all times.
struct Trial<'a> {
    layout: Layout,
    samples: &'a [Sample<'a>],
    seen: Vec<Vec<&'a str>>,
    is_directed: bool,
}

impl<'a> Constraints<'a> {
    pub fn of(statement: &'a Statement) -> Self {
        Self { statement }
    }

    /// `None` if a sample breaks a plain bound, as the layout is then likely wrong.
    pub fn impose(&self, layout: Layout, samples: &[Sample]) -> Option<Description> {
        let mut trial = Trial::new(layout, samples, hints::is_directed(self.statement))?;
        let (sentences, mut claims, mut unstated) = (self.sentences(), Vec::new(), BTreeSet::new());
        for (number, &(sentence, place)) in sentences.iter().enumerate() {
            let reading = clauses::read(sentence, place, &trial.layout);
            unstated.extend((!reading.is_whole).then_some(number));
            claims.extend(reading.claims.into_iter().map(|it| (it, Some(number))));
        }
        (claims.len() <= MOST_CLAIMS).then_some(())?;
        claims.extend(hints::of_graphs(self.statement).map(|it| (it, None)));
        claims.sort_by_key(|(it, _)| it.readings[0].stage());
        for (claim, number) in claims {
            if !claim
                .readings
                .iter()
                .any(|it| trial.tries(it, &claim.scope))
                && claim.is_needed
            {
                trial.is_plausible(&claim).then_some(())?;
                unstated.extend(number);
            }
        }
        hints::fill_gaps(self.statement, &mut trial);
        let unstated = unstated
            .into_iter()
            .map(|it| sentences[it].0.text())
            .unique()
            .collect();
        Some(Description {
            layout: trial.layout,
            unstated,
            doubt: None,
        })
    }

    /// With its place, if it is part of a format in prose.
    fn sentences(&self) -> Vec<(&Sentence, Option<usize>)> {
        let Statement {
            legend,
            constraints,
            input,
            formats,
            output,
        } = self.statement;
        let (prose, beside) = input.split_at(if formats.is_empty() { input.len() } else { 0 });
        let promises = legend
            .iter()
            .chain(beside)
            .chain(output)
            .filter(|it| clauses::is_a_promise(it));
        let others = constraints.iter().chain(promises).map(|it| (it, None));
        prose.iter().zip((0..).map(Some)).chain(others).collect()
    }
}

impl<'a> Trial<'a> {
    fn new(mut layout: Layout, samples: &'a [Sample], is_directed: bool) -> Option<Self> {
        let seen = layout.seen_in(samples);
        let is_float =
            |it: &&str| integer(it).is_some() || it.contains('.') && it.parse::<f64>().is_ok();
        for (variable, seen) in layout.variables.iter_mut().zip(&seen) {
            let mut all = seen
                .iter()
                .copied()
                .chain(variable.choices.iter().map(String::as_str));
            if variable.sort == Sort::Integer && !all.all(|it| integer(it).is_some()) {
                variable.sort = if seen.iter().all(is_float) && variable.choices.is_empty() {
                    Sort::Float
                } else {
                    Sort::Word
                };
            }
        }
        layout.settle(&seen);
        let is_sound = |id| {
            !layout.is_in_a_count(id)
                || [Sort::Integer, Sort::Position].contains(&layout.variables[id].sort)
        };
        ((0..seen.len()).all(is_sound) && layout.takes(samples)).then_some(Self {
            layout,
            samples,
            seen,
            is_directed,
        })
    }

    fn tries(&mut self, fact: &Fact, scope: &Scope) -> bool {
        self.changes(|trial| trial.impose(fact, scope))
    }

    fn changes(&mut self, change: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let before = self.layout.clone();
        let holds = change(self).is_some() && {
            self.layout.settle(&self.seen);
            self.layout.takes(self.samples)
        };
        if !holds {
            self.layout = before;
        }
        holds
    }

    fn is_plausible(&self, broken: &Claim) -> bool {
        let Fact::Compare {
            left,
            right,
            relation: Relation::AtMost,
            ..
        } = &broken.readings[0]
        else {
            return true;
        };
        let (low, high) = (
            left.number().unwrap_or(i128::MIN),
            right.number().unwrap_or(i128::MAX),
        );
        let is_within = |id: Id| {
            self.seen[id]
                .iter()
                .filter_map(|it| integer(it))
                .all(|it| (low..=high).contains(&it))
        };
        let ids = self
            .meanings(
                if left.number().is_some() { right } else { left },
                &broken.scope,
            )
            .unwrap_or_default();
        ids.into_iter()
            .all(|id| self.layout.variables[id].sort != Sort::Integer || is_within(id))
    }

    /// At least one.
    fn meanings(&self, term: &Term, scope: &Scope) -> Option<Vec<Id>> {
        let layout = &self.layout;
        let mut ids = layout.meanings(term.name()?);
        let is_in_scope = |id: &Id| {
            layout.outwards(layout.variables[*id].block).all(|block| {
                match &layout.blocks[block].role {
                    Role::Arm { tag, .. } => scope.tags.is_empty() || scope.tags.contains(tag),
                    _ => true,
                }
            })
        };
        ids.retain(is_in_scope);
        let sentence = |id: &Id| layout.variables[*id].sentence;
        let is_in_an_arm = |id: &Id| {
            matches!(
                layout.blocks[layout.variables[*id].block].role,
                Role::Arm { .. }
            )
        };
        if let Some(latest) = ids
            .iter()
            .filter_map(sentence)
            .filter(|it| Some(*it) <= scope.sentence)
            .max()
        {
            // What follows all kinds of query holds for each.
            ids.retain(|id| {
                sentence(id) == Some(latest) || is_in_an_arm(id) && Some(latest) != scope.sentence
            });
        }
        (!ids.is_empty()).then_some(ids)
    }

    fn impose(&mut self, fact: &Fact, scope: &Scope) -> Option<()> {
        match fact {
            Fact::Compare {
                left,
                gap,
                relation,
                right,
            } => self.compare([left, right], *gap, *relation, scope),
            Fact::Graph { has, lacks } => self.shape_graph(has, lacks, scope),
            Fact::Order(subject, order) => self.order(subject, *order, scope),
            Fact::Permutation(subject, first) => self
                .meanings(subject, scope)?
                .into_iter()
                .try_for_each(|id| self.permute(id, *first)),
            Fact::Word(subject)
            | Fact::Alphabet(subject, _)
            | Fact::Choices(subject, _)
            | Fact::Once(subject, _) => self
                .meanings(subject, scope)?
                .into_iter()
                .try_for_each(|id| self.spell(id, fact)),
        }
    }

    fn spell(&mut self, id: Id, fact: &Fact) -> Option<()> {
        let is_used = self.layout.is_used(id);
        let around = self.layout.outwards(self.layout.variables[id].block);
        let is_alone = around.filter(|&it| it > 0).all(|it| {
            self.layout.is_one_form(it)
                && self.layout.blocks[it].items.len() == 1
                && !self.layout.blocks[it].is_loop()
        });
        let variable = &mut self.layout.variables[id];
        let is_a_word =
            !matches!(fact, Fact::Choices(_, all) if all.iter().all(|it| integer(it).is_some()));
        if is_a_word && variable.sort != Sort::Word {
            (!is_used && variable.lows.is_empty() && variable.highs.is_empty()).then_some(())?;
            variable.sort = Sort::Word;
        }
        match fact {
            Fact::Choices(_, all)
                if variable.choices.is_empty() && variable.sort != Sort::Float =>
            {
                // Each letter of a row may be meant.
                (variable.sort != Sort::Word || variable.highs.is_empty()).then_some(())?;
                variable.choices = all.iter().unique().cloned().collect();
            }
            Fact::Choices(_, all) => {
                return variable
                    .choices
                    .iter()
                    .all(|it| all.contains(it))
                    .then_some(());
            }
            Fact::Alphabet(_, letters) if variable.alphabet.is_empty() => {
                variable.alphabet = letters.clone()
            }
            Fact::Alphabet(_, letters) => {
                variable.alphabet =
                    Some(&variable.alphabet & letters).filter(|it| !it.is_empty())?
            }
            Fact::Once(_, letters) => {
                variable.once.extend(letters);
                variable.alphabet = &variable.alphabet - letters;
                return (is_alone && !variable.alphabet.is_empty() && variable.choices.is_empty())
                    .then_some(());
            }
            _ => {}
        }
        Some(())
    }
}
