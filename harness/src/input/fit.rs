//! Bends an edited input back inside its declaration, changing as little as it can.
//!
//! This is what lets the shrinker make blunt edits: lower `n`, and every list of `n` items, index
//! below `n` and tree on `n` vertices follows. `Null` becomes the simplest legal value.

use super::expression::{Expression, Range, Scope};
use super::graph::{self, Edges};
use super::shape::{self, Field, Graph, List, Shape};
use super::{Declaration, Input};
use crate::base::literal::Value;
use std::collections::HashSet;

const MOST_PADDING: usize = 1 << 20;

/// Where lists that have become too long lose their items.
#[derive(Clone, Copy, Default)]
pub struct Cut {
    pub at: usize,
    /// The same for a list inside a list that was cut: a grid's columns.
    pub inner_at: usize,
    /// The size that was lowered and by how much, which moves the indices that point past the cut.
    pub lowered: Option<(usize, i128)>,
    /// A vertex that is cut takes its edges with it, rather than merging into the next.
    pub drops_edges: bool,
}

impl Declaration {
    /// The result is nearly always legal, but only validation can say.
    pub(super) fn fit(&self, input: Input, cut: Cut) -> Option<Input> {
        Fitter { scope: self.empty_scope(), cut }.fields(&self.fields, input)
    }
}

struct Fitter {
    scope: Scope,
    cut: Cut,
}

fn into_items(value: Value) -> Vec<Value> {
    if let Value::List(items) = value { items } else { Vec::new() }
}

impl Fitter {
    fn fields(&mut self, fields: &[Field], values: Vec<Value>) -> Option<Vec<Value>> {
        let values = values.into_iter().chain(std::iter::repeat(Value::Null));
        let fit = |(field, value): (&Field, Value)| {
            let value = self.value(&field.shape, value)?;
            field.bind(&value, &mut self.scope);
            Some(value)
        };
        let mut values: Vec<Value> = fields.iter().zip(values).map(fit).collect::<Option<_>>()?;
        // A graph that has lost vertices keeps the edges that are left, and their count follows.
        for (at, field) in fields.iter().enumerate() {
            if let Shape::Graph(graph) = &field.shape
                && let Some(count) = fields
                    .iter()
                    .position(|it| graph.edges.exact() == Some(&Expression::Slot(it.slot)))
            {
                values[count] = Value::Int(values[at].items().len() as i128);
            }
        }
        Some(values)
    }

    fn value(&mut self, shape: &Shape, value: Value) -> Option<Value> {
        Some(match shape {
            Shape::Number { range, decimals } => {
                shape::from_units(self.number(range, shape::units(&value, *decimals))?, *decimals)
            }
            Shape::Exactly(only) => only.clone(),
            Shape::Text { length, alphabet } => {
                let mut letters =
                    if let Value::Text(text) = value { text.chars().collect() } else { vec![] };
                self.resize(&mut letters, length, alphabet[0])?;
                Value::Text(letters.into_iter().collect())
            }
            Shape::Either(choices) => {
                self.value(&choices[shape::chosen(choices, &value)], value)?
            }
            Shape::Row(fields) => Value::List(self.fields(fields, into_items(value))?),
            Shape::List(list) => Value::List(self.list(list, into_items(value))?),
            Shape::Permutation { length, values } => {
                let mut items = into_items(value);
                self.resize(&mut items, length, Value::Null)?;
                let mut by_rank: Vec<usize> = (0..items.len()).collect();
                by_rank.sort_by_key(|&index| items[index].clone());
                for (rank, index) in (values.low.evaluate(&self.scope)?..).zip(by_rank) {
                    items[index] = Value::Int(rank);
                }
                Value::List(items)
            }
            Shape::Graph(graph) => Value::List(self.graph(graph, into_items(value))?),
        })
    }

    fn number(&self, range: &Range, number: Option<i128>) -> Option<i128> {
        let (low, high) = range.bounds(&self.scope)?;
        let (number, first_cut) = (number.unwrap_or(0), low.saturating_add(self.cut.at as i128));
        let moved = match self.cut.lowered {
            Some((slot, by)) if number > first_cut && range.high.slots().contains(&slot) => {
                (number - by).max(first_cut)
            }
            _ => number,
        };
        Some(moved.clamp(low, high))
    }

    /// Returns whether anything was cut.
    fn resize<T: Clone>(&self, items: &mut Vec<T>, length: &Range, padding: T) -> Option<bool> {
        let (low, high) =
            length.lengths(&self.scope).filter(|(low, _)| *low < items.len() + MOST_PADDING)?;
        let (excess, start) =
            (items.len().saturating_sub(high), self.cut.at.min(high).min(items.len()));
        items.drain(start..start + excess);
        items.resize(items.len().max(low), padding);
        Some(excess > 0)
    }

    fn list(&mut self, list: &List, mut items: Vec<Value>) -> Option<Vec<Value>> {
        let outer = self.cut;
        if self.resize(&mut items, &list.length, Value::Null)? && list.item.length().is_some() {
            self.cut.at = outer.inner_at;
        }
        let fitted = items.into_iter().map(|item| self.value(&list.item, item));
        let mut items: Vec<Value> = fitted.collect::<Option<_>>()?;
        self.cut = outer;

        if let (true, Shape::Number { range, decimals }) = (list.distinct, &*list.item) {
            let (low, high) = range.bounds(&self.scope)?;
            let taken: HashSet<Value> = items.iter().cloned().collect();
            let outwards = (0.clamp(low, high)..=high).chain((low..0.clamp(low, high)).rev());
            let mut unused = outwards
                .map(|it| shape::from_units(it, *decimals))
                .filter(|it| !taken.contains(it));
            let mut seen = HashSet::new();
            for item in items.iter_mut().filter(|item| !seen.insert(Value::clone(item))) {
                *item = unused.next()?;
            }
        }
        if list.sorted {
            items.sort_by(shape::order);
        }
        Some(items)
    }

    /// Edges are added where the graph needs them, to be connected or to have its count.
    fn graph(&mut self, graph: &Graph, mut items: Vec<Value>) -> Option<Vec<Value>> {
        let (low, high) = graph.vertices.bounds(&self.scope)?;
        let vertices = usize::try_from(high - low + 1).ok()?;
        let (mut fewest, mut most) = graph.edges.lengths(&self.scope)?;
        match self.cut.lowered.filter(|(slot, _)| graph.vertices.slots().contains(slot)) {
            Some((_, count)) => {
                let first = low.saturating_add(self.cut.at as i128);
                let is_cut = |end: &Value| matches!(end, Value::Int(it) if (first..first + count).contains(it));
                items.retain(|edge| {
                    !(self.cut.drops_edges && edge.items().iter().take(2).any(is_cut))
                });
                if matches!(graph.edges.exact(), Some(Expression::Slot(_))) {
                    (fewest, most) = (0, usize::MAX);
                }
            }
            None => _ = self.resize(&mut items, &graph.edges, Value::Null)?,
        }

        let (mut edges, mut weights) = (Edges::new(graph), Vec::new());
        let mut spanning = if graph.connected { vertices - 1 } else { 0 };
        let mut candidates = Vec::new();
        for item in items {
            let mut parts = into_items(item).into_iter();
            let mut end =
                || self.number(&graph.vertices, parts.next().and_then(|it| shape::units(&it, 0)));
            let edge = ((end()? - low) as usize, (end()? - low) as usize);
            candidates.push((edge, parts.next().unwrap_or(Value::Null)));
        }
        let own = candidates.len();
        let star = (1..vertices).map(|vertex| (0, vertex));
        let filling = star
            .chain(graph::all_pairs(graph, vertices))
            .chain(std::iter::repeat((0, vertices - 1)));
        let filling = filling.take(2 * (fewest + own) + spanning.min(MOST_PADDING) * 2);
        for (index, (edge, weight)) in
            candidates.into_iter().chain(filling.map(|it| (it, Value::Null))).enumerate()
        {
            let connects = graph.connected && edges.join(edge);
            spanning -= usize::from(connects);
            // Room is kept for the edges that connecting the graph still needs.
            let has_room = edges.list.len() + spanning < if index < own { most } else { fewest };
            if (connects || has_room) && edges.add(edge).is_ok() {
                weights.push(weight);
            }
        }
        let rebuild = |((from, to), weight): ((usize, usize), Value)| {
            let mut parts = vec![Value::Int(low + from as i128), Value::Int(low + to as i128)];
            if let Some(shape) = &graph.weight {
                parts.push(self.value(shape, weight)?);
            }
            Some(Value::List(parts))
        };
        edges.list.into_iter().zip(weights).map(rebuild).collect()
    }
}
