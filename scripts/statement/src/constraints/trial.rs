//! A layout that takes the samples at all times, and the facts about its words.

use super::{Fact, Scope};
use crate::formula::{Relation, Term};
use crate::layout::{Id, Layout, Sort};
use crate::samples::{Sample, integer};
use itertools::Itertools;
use std::collections::BTreeSet;

pub struct Trial<'a> {
    pub layout: Layout,
    samples: &'a [Sample<'a>],
    /// Each variable's tokens in the samples.
    pub seen: Vec<Vec<&'a str>>,
    /// Whether the statement speaks of directed edges.
    pub is_directed: bool,
}

impl<'a> Trial<'a> {
    pub fn new(mut layout: Layout, samples: &'a [Sample], is_directed: bool) -> Option<Self> {
        let seen = layout.seen_in(samples);
        let is_integer = |it: &str| integer(it).is_some();
        let is_number = |it: &str| is_integer(it) || it.contains('.') && it.parse::<f64>().is_ok();
        for (variable, seen) in layout.variables.iter_mut().zip(&seen) {
            if !seen.iter().all(|it| is_number(it))
                || !variable.choices.iter().all(|it| is_integer(it))
            {
                variable.sort = Sort::Word;
            } else if variable.sort == Sort::Integer && !seen.iter().all(|it| is_integer(it)) {
                variable.sort = Sort::Float;
            }
        }
        layout.settle(&seen);
        let is_sound = layout
            .ids()
            .all(|id| layout[id].sort == Sort::Integer || !layout.is_used(id));
        (is_sound && layout.takes(samples)).then_some(Self {
            layout,
            samples,
            seen,
            is_directed,
        })
    }

    /// Keeps the change if it can be made, and the samples agree.
    pub fn tries(&mut self, change: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let before = self.layout.clone();
        if change(self).is_some() {
            self.layout.settle(&self.seen);
            if self.layout.takes(self.samples) {
                return true;
            }
        }
        self.layout = before;
        false
    }

    pub fn would_take(&self, change: impl FnOnce(&mut Layout)) -> bool {
        let mut layout = self.layout.clone();
        change(&mut layout);
        layout.takes(self.samples)
    }

    /// Whether the fact bounds a variable by a number, and a sample is beyond that.
    pub fn contradicts(&self, fact: &Fact, scope: &Scope) -> bool {
        let (name, allowed) = match fact {
            Fact::Compare(Term::Number(low), Relation::AtMost, name) => (name, *low..=i128::MAX),
            Fact::Compare(name, Relation::AtMost, Term::Number(high)) => (name, i128::MIN..=*high),
            _ => return false,
        };
        let ids = self.meanings(name, scope).into_iter().flatten();
        let ids = ids.filter(|&id| self.layout[id].sort == Sort::Integer);
        let mut values = ids.flat_map(|id| &self.seen[id]).flat_map(|it| integer(it));
        values.any(|it| !allowed.contains(&it))
    }

    /// At least one.
    pub fn meanings(&self, term: &Term, scope: &Scope) -> Option<Vec<Id>> {
        let layout = &self.layout;
        let mut ids = layout.meanings(term.name()?);
        let is_named = |tag| scope.tags.is_empty() || scope.tags.contains(tag);
        ids.retain(|&id| layout.tag_of(id).is_none_or(is_named));
        let sentences = ids.iter().map(|&id| layout[id].sentence);
        let latest = sentences.filter(|it| *it <= scope.sentence).max().flatten();
        // What follows all kinds of query holds for each.
        let is_summed_up = |id| layout.tag_of(id).is_some() && latest != scope.sentence;
        ids.retain(|&id| latest.is_none() || layout[id].sentence == latest || is_summed_up(id));
        (!ids.is_empty()).then_some(ids)
    }

    pub fn impose(&mut self, fact: &Fact, scope: &Scope) -> Option<()> {
        let mut each = |subject, change: &dyn Fn(&mut Self, Id) -> Option<()>| {
            let ids = self.meanings(subject, scope)?;
            ids.into_iter().try_for_each(|id| change(self, id))
        };
        match fact {
            Fact::Letters(subject, letters) => each(subject, &|it, id| it.spell(id, letters)),
            Fact::Real(subject) => each(subject, &|it, id| {
                (!it.layout.is_used(id)).then(|| it.layout[id].sort = Sort::Float)
            }),
            Fact::Choices(subject, words) => each(subject, &|it, id| it.choose(id, words)),
            Fact::Once(subject, letters) => each(subject, &|it, id| it.mark(id, letters)),
            Fact::Permutation(subject) => each(subject, &Self::permute),
            Fact::Order(subject, order) => self.order(subject, *order, scope),
            Fact::Graph(has, lacks) => self.shape_graph(has, lacks),
            Fact::Compare(left, Relation::Less, right) => {
                self.compare([left, right], 1, Relation::AtMost, scope)
            }
            Fact::Compare(left, relation, right) => {
                self.compare([left, right], 0, *relation, scope)
            }
            // It helps as a bound. As a condition, it would only repeat the others.
            Fact::Below(left, gap, right) => {
                let conditions =
                    |it: &Layout| it.ids().map(|id| it[id].conditions.len()).collect_vec();
                let before = conditions(&self.layout);
                self.compare([left, right], *gap, Relation::AtMost, scope)?;
                (conditions(&self.layout) == before).then_some(())
            }
        }
    }

    pub fn spell(&mut self, id: Id, letters: &BTreeSet<char>) -> Option<()> {
        let is_a_number = self.layout[id].sort != Sort::Word && self.layout.is_used(id);
        let variable = &mut self.layout[id];
        variable.sort = Sort::Word;
        if variable.alphabet.is_empty() || letters.is_empty() {
            variable.alphabet.extend(letters);
        } else {
            variable.alphabet = Some(&variable.alphabet & letters).filter(|it| !it.is_empty())?;
        }
        (!is_a_number).then_some(())
    }

    fn choose(&mut self, id: Id, words: &[String]) -> Option<()> {
        let are_numbers = words.iter().all(|it| integer(it).is_some());
        if !are_numbers || self.layout[id].sort != Sort::Integer {
            // Each letter of a row may be meant.
            if words.iter().all(|it| it.len() == 1) {
                return self.spell(id, &words.concat().chars().collect());
            }
            self.spell(id, &BTreeSet::new())?;
        }
        let choices = &mut self.layout[id].choices;
        if choices.is_empty() {
            choices.extend(words.iter().unique().cloned());
        }
        choices.iter().all(|it| words.contains(it)).then_some(())
    }

    /// `Once` takes a word or a grid that stands once in the input.
    fn mark(&mut self, id: Id, letters: &BTreeSet<char>) -> Option<()> {
        let (layout, block) = (&self.layout, self.layout[id].block);
        let is_a_grid = layout.blocks[block].parent == Some(0) && layout.is_one_form(block);
        let is_alone = is_a_grid && layout.blocks[block].items.len() == 1 && layout.is_in_a_row(id);
        let variable = &mut self.layout[id];
        variable.once.extend(letters);
        variable.alphabet = &variable.alphabet - letters;
        ((block == 0 || is_alone) && !variable.alphabet.is_empty()).then_some(())
    }
}
