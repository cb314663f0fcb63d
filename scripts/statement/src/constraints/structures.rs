//! Facts about a whole repeat: an order, a permutation, a graph.

use super::{Scope, Trial};
use crate::expression::Expression;
use crate::formula::{Relation, Term};
use crate::layout::Property::{self, *};
use crate::layout::{Graph, Id, Item, Order, Sort, Variable};
use std::collections::BTreeSet;

impl Trial<'_> {
    pub fn order(&mut self, subject: &Term, order: Order, scope: &Scope) -> Option<()> {
        let parts = match subject {
            Term::Tuple(parts) => parts,
            _ => std::slice::from_ref(subject),
        };
        let ids = parts.iter().map(|it| self.meanings(it, scope)?.pop());
        self.order_rows(&ids.collect::<Option<Vec<_>>>()?, order)
    }

    fn order_rows(&mut self, ids: &[Id], order: Order) -> Option<()> {
        let (layout, block) = (&self.layout, self.layout[ids[0]].block);
        let own = &layout.blocks[block];
        own.values()
            .take(ids.len())
            .eq(ids.iter().copied())
            .then_some(())?;
        let is_whole =
            own.items.len() == ids.len() && own.graph.is_none() && layout.is_one_form(block);
        let has_form = match (ids, order) {
            ([_, _, ..], _) => {
                order == Order::Distinct && ids.iter().all(|&id| layout[id].sort != Sort::Float)
            }
            (_, Order::Distinct) if layout[ids[0]].sort == Sort::Word => {
                layout[ids[0]].choices.is_empty()
            }
            _ => layout[ids[0]].is_a_range(),
        };
        if is_whole && has_form {
            let stated = &mut self.layout.blocks[block].order;
            let is_both = stated.is_some_and(|it| it != order);
            *stated = Some(if is_both { Order::Increasing } else { order });
            return Some(());
        }
        // Distinct pairs with data after them are the edges of a graph.
        (order == Order::Distinct && ids.len() == 2).then_some(())?;
        let is_new = own.graph.is_none();
        let properties = self.graph(block)?;
        properties.remove(&Multi);
        properties.extend((is_new && !properties.contains(&Ordered)).then_some(Directed));
        Some(())
    }

    pub fn permute(&mut self, id: Id) -> Option<()> {
        let first = i128::from(!self.seen[id].contains(&"0"));
        let last = self.layout.block_of(id).count()?.plus(first - 1);
        let variable = &mut self.layout[id];
        variable.lows.push(Expression::Number(first));
        variable.highs.push(last);
        (variable.sort == Sort::Integer).then(|| self.order_rows(&[id], Order::Distinct))?
    }

    /// Of the first list of edges. But each list that can be a tree is one.
    pub fn shape_graph(&mut self, has: &[Property], lacks: &[Property]) -> Option<()> {
        let (blocks, is_tree) = (&self.layout.blocks, has.contains(&Tree));
        let fits = |block: &usize| {
            let count = blocks[*block].count();
            self.as_graph(*block)
                .is_some_and(|it| !is_tree || count == Some(&it.vertices.plus(-1)))
        };
        let chosen = Vec::from_iter((0..blocks.len()).filter(fits));
        let directed = self.is_directed.then_some(&Directed);
        for &block in chosen.get(..if is_tree { chosen.len().max(1) } else { 1 })? {
            let properties = self.graph(block)?;
            properties.extend(has.iter().chain(directed));
            let is_tree = properties.contains(&Tree);
            properties
                .retain(|it| !lacks.contains(it) && (!is_tree || [Tree, Ordered].contains(it)));
        }
        Some(())
    }

    /// Makes the block a graph, if it is none yet.
    fn graph(&mut self, block: usize) -> Option<&mut BTreeSet<Property>> {
        if self.layout.blocks[block].graph.is_none() {
            let (graph, layout) = (self.as_graph(block)?, &mut self.layout);
            let ends = Vec::from_iter(layout.blocks[block].values().take(2));
            for &id in &ends {
                layout[id].lows = vec![Expression::Number(graph.first)];
                layout[id].highs = vec![graph.vertices.plus(graph.first - 1)];
                layout[id].conditions.clear();
            }
            (layout.is_one_form(block) && !ends.iter().any(|&id| layout.is_used(id)))
                .then_some(())?;
            layout.blocks[block].graph = Some(graph);
        }
        Some(&mut self.layout.blocks[block].graph.as_mut()?.properties)
    }

    /// The graph that says no more and no less than the constraints on a repeat's first two values.
    fn as_graph(&self, block: usize) -> Option<Graph> {
        let own = &self.layout.blocks[block];
        let [Item::Value(from), Item::Value(to), ..] = own.items[..] else {
            return None;
        };
        let (u, v, ends) = (
            &self.layout[from],
            &self.layout[to],
            [from, to].map(Expression::Variable),
        );
        let (&[Expression::Number(first @ 0..=1)], [low], [last]) =
            (&u.lows[..], &v.lows[..], &v.highs[..])
        else {
            return None;
        };
        let (is_strict, is_ordered) = (
            *low == ends[0].plus(1),
            low.without_offset().0 == Some(&ends[0]),
        );
        let is_plain = |it: &Variable| {
            it.is_a_range() && (it.highs == v.highs || is_strict && it.highs == [last.plus(-1)])
        };
        let mut conditions = u.conditions.iter().chain(&v.conditions);
        let says_no_more = (is_strict || *low == ends[0] || u.lows == v.lows)
            && conditions.all(|it| {
                it.relation == Relation::Unequal
                    && ends.contains(&it.left)
                    && ends.contains(&it.right)
            });
        let has_loops = !is_strict && v.conditions.is_empty();
        let properties = [
            Some(Multi),
            is_ordered.then_some(Ordered),
            has_loops.then_some(Loops),
        ];
        let is_a_list =
            own.count().is_some() && own.order.is_none() && last.variables().count() > 0;
        (is_a_list && is_plain(u) && is_plain(v) && says_no_more).then(|| Graph {
            vertices: last.plus(1 - first),
            first,
            properties: properties.into_iter().flatten().collect(),
        })
    }
}
