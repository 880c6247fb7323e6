//! Bends an edited input back inside its declaration, changing as little as it can.
//!
//! This is what lets the shrinker make blunt edits: lower `n`, and every list of `n` items, index
//! below `n` and tree on `n` vertices follows. `Null` becomes the simplest legal value.

use crate::expression::{Expression, LARGEST, Range};
use crate::graph::{self, Edges, Graph, Reach};
use crate::random::Random;
use crate::scope::{Column, Scope};
use crate::shape::{Field, List, Rule, Shape};
use crate::value::{self, into_items};
use crate::{Declaration, Input, mend, order};
use base::literal::Value;
use std::collections::HashMap;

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
        Fitter { scope: self.scope(), cut, padding: MOST_PADDING }.fields(&self.fields, input)
    }
}

struct Fitter<'a> {
    scope: Scope<'a>,
    cut: Cut,
    /// How many more items may be added.
    padding: usize,
}

impl Fitter<'_> {
    fn fields(&mut self, fields: &[Field], values: Vec<Value>) -> Option<Vec<Value>> {
        let values = values.into_iter().chain(std::iter::repeat(Value::Null));
        let fitted = fields.iter().zip(values).map(|(field, value)| self.field(field, value));
        let mut values: Vec<Value> = fitted.collect::<Option<_>>()?;
        // A graph that has lost vertices keeps the edges that are left, and their count follows.
        for (at, edges) in
            fields.iter().map(Field::subject).enumerate().filter(|it| it.1.shape.graph().is_some())
        {
            let counts = |it: &Field| {
                edges.shape.length().and_then(Range::exact) == Some(&Expression::Slot(it.slot))
            };
            if let Some(count) = fields.iter().position(counts) {
                values[count] = Value::Int(values[at].items().len() as i128);
            }
        }
        Some(values)
    }

    fn field(&mut self, field: &Field, value: Value) -> Option<Value> {
        let mut value = match &field.shape {
            Shape::Number { range, decimals } => {
                let (wish, bounds) = (
                    self.number(range, value::units(&value, *decimals))?,
                    range.bounds(&self.scope)?,
                );
                value::from_units(
                    mend::nearest(field.slot, wish, bounds, &mut self.scope, &mut 0)?,
                    *decimals,
                )
            }
            Shape::Exactly(only) => only.clone(),
            Shape::Text(text) => {
                let mut letters =
                    if let Value::Text(it) = value { it.chars().collect() } else { vec![] };
                self.resize(field.slot, &mut letters, &text.length, text.alphabet.letters[0])?;
                text.order.arrange_letters(&mut letters, &text.alphabet.letters);
                Value::Text(letters.into_iter().collect())
            }
            Shape::Row { parts, .. } => Value::List(self.fields(parts, into_items(value))?),
            Shape::List(list) => Value::List(self.list(field.slot, list, into_items(value))?),
            Shape::OneOf { pool, .. } => self.one_of(field, *pool, value)?,
            Shape::Either(_) | Shape::Spelled { .. } => {
                // A choice that its condition no longer allows gives way to the first.
                let (meant, first) = (field.meant(&value)?, field.children().first()?);
                let fitted = self.field(meant, value);
                fitted.or_else(|| {
                    (first.slot != meant.slot).then(|| self.field(first, Value::Null))?
                })?
            }
        };
        mend::settle(field, &mut value, &mut self.scope, &mut Random::new(0), true).then_some(value)
    }

    fn number(&self, range: &Range, number: Option<i128>) -> Option<i128> {
        let (low, high) = range.bounds(&self.scope)?;
        let (number, first_cut) =
            (number.unwrap_or(0).clamp(-LARGEST, LARGEST), low.saturating_add(self.cut.at as i128));
        let moved = match self.cut.lowered {
            Some((slot, by)) if number > first_cut && range.high.slots().contains(&slot) => {
                (number - by).max(first_cut)
            }
            _ => number,
        };
        Some(moved.clamp(low, high))
    }

    fn one_of(&mut self, field: &Field, pool: Column, wish: Value) -> Option<Value> {
        let pool = self.scope.pool(pool);
        let own = Some(wish).filter(|wish| pool.places.contains_key(wish));
        let candidates: Vec<Value> =
            own.into_iter().chain(pool.items.iter().take(8).cloned()).collect();
        candidates.into_iter().find(|candidate| {
            self.scope.bind(field, candidate);
            self.scope.unmet(field).is_none()
        })
    }

    /// Returns whether anything was cut.
    fn resize<T: Clone>(
        &mut self,
        slot: usize,
        items: &mut Vec<T>,
        length: &Range,
        padding: T,
    ) -> Option<bool> {
        let (low, high) = length.lengths(&self.scope)?;
        let wish = items.len().clamp(low, high) as i128;
        let count = mend::nearest(slot, wish, (low as i128, high as i128), &mut self.scope, &mut 0)?
            as usize;
        self.padding = self.padding.checked_sub(count.saturating_sub(items.len()))?;
        let (excess, start) =
            (items.len().saturating_sub(count), self.cut.at.min(count).min(items.len()));
        items.drain(start..start + excess);
        items.resize(count, padding);
        Some(excess > 0)
    }

    fn list(&mut self, slot: usize, list: &List, mut items: Vec<Value>) -> Option<Vec<Value>> {
        let outer = self.cut;
        match &list.rule {
            Rule::Graph(graph) => return self.graph(slot, list, graph, items),
            Rule::Drawn { pool, in_order } => items = self.drawn(list, *pool, *in_order, items)?,
            Rule::None => {}
        }
        if self.resize(slot, &mut items, &list.length, Value::Null)?
            && list.item.shape.length().is_some()
        {
            self.cut.at = outer.inner_at;
        }
        let mut fitted = Vec::with_capacity(items.len());
        if let Some((low, high, decimals)) =
            self.scope.shared_bounds(list).filter(|_| list.distinct)
        {
            let mut numbers: Vec<i128> =
                items.iter().map(|item| value::units(item, decimals).unwrap_or(0)).collect();
            order::spread(&mut numbers, (0..items.len()).collect(), low, high)?;
            fitted.extend(numbers.into_iter().map(|units| value::from_units(units, decimals)));
        } else {
            for item in items {
                self.scope.begin_item(slot, list, &fitted);
                fitted.push(self.field(&list.item, item)?);
            }
        }
        self.cut = outer;
        list.order.arrange_items(&mut fitted);
        Some(fitted)
    }

    /// Keeps the items that are still in their pool, and makes up their number from the rest of it.
    fn drawn(
        &self,
        list: &List,
        pool: Column,
        in_order: bool,
        mut items: Vec<Value>,
    ) -> Option<Vec<Value>> {
        let (pool, (fewest, _)) = (self.scope.pool(pool), list.length.lengths(&self.scope)?);
        let mut left: HashMap<&Value, usize> =
            pool.places.iter().map(|(item, &(_, count))| (item, count)).collect();
        let mut take = |item: &Value| {
            left.get_mut(item).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
        };
        items.retain(&mut take);
        let missing = fewest.saturating_sub(items.len());
        items.extend(pool.items.iter().filter(|item| take(item)).take(missing).cloned());
        let mut rest = pool.items.iter();
        if in_order && !items.iter().all(|item| rest.any(|other| other == item)) {
            items.sort_by_key(|item| pool.places[item].0);
        }
        Some(items)
    }

    /// Edges are added where the graph needs them, to be connected or to have its count.
    fn graph(
        &mut self,
        slot: usize,
        list: &List,
        graph: &Graph,
        mut items: Vec<Value>,
    ) -> Option<Vec<Value>> {
        let ((low, vertices), (mut fewest, mut most)) =
            (graph.span(&self.scope)?, list.length.lengths(&self.scope)?);
        let mut spanning = if graph.connected { vertices - 1 } else { 0 };
        (fewest.max(spanning) < items.len() + self.padding).then_some(())?;
        match self.cut.lowered.filter(|(slot, _)| graph.vertices.slots().contains(slot)) {
            Some((_, count)) => {
                let first = low.saturating_add(self.cut.at as i128);
                let is_cut = |end: &Value| matches!(end, Value::Int(it) if (first..first + count).contains(it));
                items.retain(|edge| {
                    !(self.cut.drops_edges && edge.items().iter().take(2).any(is_cut))
                });
                if list.length.exact().is_some()
                    && !list.length.slots().iter().any(|it| graph.vertices.slots().contains(it))
                    && !list.length.slots().is_empty()
                {
                    (fewest, most) = (0, usize::MAX);
                }
            }
            None => _ = self.resize(slot, &mut items, &list.length, Value::Null)?,
        }
        let (mut edges, mut weights, mut candidates) = (Edges::new(graph), Vec::new(), Vec::new());
        for item in items {
            let mut parts = into_items(item).into_iter();
            let mut end =
                || self.number(&graph.vertices, parts.next().and_then(|it| value::units(&it, 0)));
            let edge = ((end()? - low) as usize, (end()? - low) as usize);
            candidates.push((edge, parts.next().unwrap_or(Value::Null)));
        }
        let (own, star) = (candidates.len(), (1..vertices).map(|vertex| (0, vertex)));
        let filling = star
            .chain(graph::all_pairs(graph, vertices))
            .chain(std::iter::repeat((0, vertices - 1)));
        let filling = filling.take(2 * (fewest + own + spanning)).map(|edge| (edge, Value::Null));
        for (index, (edge, weight)) in candidates.into_iter().chain(filling).enumerate() {
            let connects = graph.connected && edges.is_bridge(edge);
            spanning -= usize::from(connects);
            // Room is kept for the edges that connecting the graph still needs.
            let has_room = edges.list.len() + spanning < if index < own { most } else { fewest };
            if (connects || has_room) && edges.add(edge).is_ok() {
                weights.push(weight);
            }
        }
        if matches!(graph.reach, Reach::Root(_) | Reach::SomeRoot) {
            edges.orient(vertices, graph.root(&self.scope));
        }
        // The ends have been moved already.
        let cut = std::mem::take(&mut self.cut);
        let rebuild = |((from, to), weight): ((usize, usize), Value)| {
            let edge = vec![Value::Int(low + from as i128), Value::Int(low + to as i128), weight];
            self.field(&list.item, Value::List(edge))
        };
        let items = edges.list.into_iter().zip(weights).map(rebuild).collect();
        self.cut = cut;
        items
    }
}
