//! Facts about a whole repeat: an order, a permutation, a graph.

use super::{Scope, Trial};
use crate::expression::Expression;
use crate::formula::{Relation, Term};
use crate::layout::{Graph, Id, Item, Order, Property, Sort};
use itertools::Itertools;

impl Trial<'_> {
    pub(super) fn order(&mut self, subject: &Term, order: Order, scope: &Scope) -> Option<()> {
        let names = subject
            .names()
            .into_iter()
            .map(|it| self.meanings(&Term::Name(it.clone()), scope));
        let names = Option::<Vec<_>>::from_iter(names)
            .filter(|_| matches!(subject, Term::Name(_) | Term::Tuple(_)))?;
        let rows = names
            .concat()
            .into_iter()
            .sorted()
            .chunk_by(|&id| self.layout.variables[id].block);
        let rows = Vec::from_iter(
            rows.into_iter()
                .map(|(block, ids)| (block, Vec::from_iter(ids))),
        );
        rows.into_iter().try_for_each(|(block, ids)| {
            (ids.len() == names.len()).then(|| self.order_rows(block, &ids, order))?
        })
    }

    fn order_rows(&mut self, block: usize, ids: &[Id], order: Order) -> Option<()> {
        let (layout, own) = (&self.layout, &self.layout.blocks[block]);
        let is_whole =
            own.items.len() == ids.len() && own.graph.is_none() && layout.is_one_form(block);
        let variables = Vec::from_iter(ids.iter().map(|&id| &layout.variables[id]));
        let can_be_ordered = match variables[..] {
            [one] if order != Order::Distinct => {
                one.sort == Sort::Integer
                    && one.choices.is_empty()
                    && !one.is_summed
                    && !one.lows.is_empty()
            }
            [one] => one.sort != Sort::Float && one.choices.is_empty(),
            _ => order == Order::Distinct && variables.iter().all(|it| it.sort != Sort::Float),
        };
        if is_whole && can_be_ordered {
            let stated = &mut self.layout.blocks[block].order;
            *stated = Some(if stated.is_some_and(|it| it != order) {
                Order::Increasing
            } else {
                order
            });
            return Some(());
        }
        (order == Order::Distinct && own.values().take(2).eq(ids.iter().copied())).then_some(())?;
        let is_new = own.graph.is_none();
        let properties = &mut self.graph(block)?.properties;
        properties.remove(&Property::Multi);
        properties.extend(
            (is_new && !properties.contains(&Property::Ordered)).then_some(Property::Directed),
        );
        Some(())
    }

    pub(super) fn permute(&mut self, id: Id, first: i128) -> Option<()> {
        let variable = &mut self.layout.variables[id];
        let block = variable.block;
        variable.lows.push(Expression::Number(first));
        variable
            .highs
            .push(self.layout.blocks[block].count()?.plus(first - 1));
        (variable.sort == Sort::Integer).then(|| self.order_rows(block, &[id], Order::Distinct))?
    }

    /// Of the graph that the sentence follows, or else of the first. Each list that can be a tree is one.
    pub(super) fn shape_graph(
        &mut self,
        has: &[Property],
        lacks: &[Property],
        scope: &Scope,
    ) -> Option<()> {
        let blocks = &self.layout.blocks;
        let is_tree =
            |block: usize, graph: &Graph| blocks[block].count() == Some(&graph.vertices.plus(-1));
        let is_tree_wanted = has.contains(&Property::Tree);
        let fits = |&block: &usize| {
            self.ends(block)
                .is_some_and(|(graph, _)| !is_tree_wanted || is_tree(block, &graph))
        };
        let chosen = Vec::from_iter((0..blocks.len()).filter(fits));
        let is_before = |block: &&usize| {
            blocks[**block]
                .values()
                .any(|id| self.layout.variables[id].sentence <= scope.sentence)
        };
        let chosen = match chosen
            .iter()
            .rfind(is_before)
            .filter(|_| scope.sentence.is_some())
        {
            _ if is_tree_wanted && !chosen.is_empty() => chosen.clone(),
            Some(&latest) if blocks[latest].graph.is_some() => vec![latest],
            _ => vec![*chosen.first()?],
        };
        let is_directed = self.is_directed && !is_tree_wanted;
        chosen.into_iter().try_for_each(|block| {
            let properties = &mut self.graph(block)?.properties;
            properties.extend(
                is_directed
                    .then_some(Property::Directed)
                    .filter(|_| !properties.contains(&Property::Tree)),
            );
            properties.extend(has);
            properties.retain(|it| !lacks.contains(it));
            if properties.contains(&Property::Tree) {
                properties.retain(|it| [Property::Tree, Property::Ordered].contains(it));
            }
            Some(())
        })
    }

    /// Makes the block a graph, if it is none yet.
    fn graph(&mut self, block: usize) -> Option<&mut Graph> {
        if self.layout.blocks[block].graph.is_none() {
            let (graph, [u, v]) = self.ends(block)?;
            let range = (
                vec![Expression::Number(graph.first)],
                vec![graph.vertices.plus(graph.first - 1)],
            );
            for id in [u, v] {
                let end = &mut self.layout.variables[id];
                (end.lows, end.highs) = range.clone();
                end.conditions.clear();
            }
            (self.layout.is_one_form(block) && !self.layout.is_used(u) && !self.layout.is_used(v))
                .then_some(())?;
            self.layout.blocks[block].graph = Some(graph);
        }
        self.layout.blocks[block].graph.as_mut()
    }

    /// The graph that says no more and no less than the constraints on a repeat's first two values.
    fn ends(&self, block: usize) -> Option<(Graph, [Id; 2])> {
        let own = &self.layout.blocks[block];
        let [Item::Value(u), Item::Value(v), ..] = own.items[..] else {
            return None;
        };
        let [from, to] = [u, v].map(|id| &self.layout.variables[id]);
        let ([Expression::Number(first @ 0..=1)], [low], [high], [last]) =
            (&from.lows[..], &to.lows[..], &from.highs[..], &to.highs[..])
        else {
            return None;
        };
        let [u_value, v_value] = [u, v].map(Expression::Variable);
        let is_ordered = low.without_offset().0 == Some(&u_value);
        let gap = low.without_offset().1 - if is_ordered { 0 } else { *first };
        let are_ends = |left: &Expression, right: &Expression| {
            [left, right].contains(&&u_value) && [left, right].contains(&&v_value)
        };
        let is_plain = own.count().is_some()
            && own.order.is_none()
            && last.variables().count() > 0
            && [from, to]
                .iter()
                .all(|it| it.sort == Sort::Integer && it.choices.is_empty() && !it.is_summed)
            && (is_ordered && gap == 1 || gap == 0 && (is_ordered || low.variables().count() == 0))
            && (high == last || *high == last.plus(-gap))
            && from.conditions.is_empty()
            && to
                .conditions
                .iter()
                .all(|it| it.relation == Relation::Unequal && are_ends(&it.left, &it.right));
        let properties = [
            (Property::Multi, true),
            (Property::Ordered, is_ordered),
            (Property::Loops, gap == 0 && to.conditions.is_empty()),
        ];
        let properties = properties
            .into_iter()
            .filter_map(|(property, has)| has.then_some(property))
            .collect();
        is_plain.then(|| {
            (
                Graph {
                    vertices: last.plus(1 - first),
                    first: *first,
                    properties,
                },
                [u, v],
            )
        })
    }
}
