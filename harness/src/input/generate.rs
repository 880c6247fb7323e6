//! Makes legal inputs at random.

use super::expression::{Range, Scope};
use super::random::{Bias, Random, seed_of};
use super::shape::{self, Field, Graph, List, Shape};
use super::{Declaration, Input, graph};
use crate::base::literal::Value;
use anyhow::{Result, bail};
use std::collections::HashSet;

/// Limits such as "the sum of n over all tests" cannot be declared, so this stands in for them.
const MOST_VALUES: usize = 3_000_000;
/// Over all the attempts at one input.
const MOST_WORK: usize = 4 * MOST_VALUES;
const ATTEMPTS: u64 = 300;

#[derive(Clone, Copy)]
pub enum Size {
    /// Each length is at most this far above its least, and values lean every which way.
    UpTo(usize),
    /// Each length is as near this as it may be, and values are evenly spread: for timing.
    Near(usize),
}

impl Declaration {
    pub fn generate(&self, seed: u64, size: Size) -> Result<Input> {
        let (mut failed, mut work) = (0, 0);
        // Earlier values can leave later ones no room, and then only another draw helps.
        for attempt in 0..ATTEMPTS {
            let mut generator = Generator {
                random: Random::new(0),
                scope: self.empty_scope(),
                is_size: &self.is_size,
                size,
                attempt,
                room: MOST_VALUES,
            };
            let values = self.fields.iter().enumerate().map_while(|(index, field)| {
                failed = index;
                // A stream for each field, so that a change of size leaves the other values be.
                generator.random = Random::new(seed_of(seed, attempt << 32 | index as u64));
                generator.field(field, None)
            });
            let input: Input = values.collect();
            if input.len() == self.fields.len() {
                return Ok(input);
            }
            crate::process::interrupt::check()?;
            work += MOST_VALUES - generator.room;
            if work > MOST_WORK {
                break;
            }
        }
        bail!(
            "{}: `{}`: no value fits; look for a range that is empty, more distinct values or \
             edges than there can be, or more than 3,000,000 values in all",
            self.places[failed],
            self.fields[failed].name
        )
    }

    /// The greatest value that a length can take, or `None` if all inputs are of one size.
    pub fn largest_size(&self) -> Option<usize> {
        let mut sizes = Vec::new();
        self.note_sizes(&self.fields, &mut self.empty_scope(), &mut sizes);
        let varying = sizes.into_iter().filter(|(low, high)| low < high);
        varying.map(|(_, high)| high.clamp(1, usize::MAX as i128 / 16) as usize).max()
    }

    /// Walks the fields with every value at its greatest.
    fn note_sizes(&self, fields: &[Field], scope: &mut Scope, sizes: &mut Vec<(i128, i128)>) {
        for field in fields {
            field.shape.visit(&mut |shape| {
                self.note_sizes(shape.fields(), scope, sizes);
                sizes.extend(shape.length().and_then(|length| length.bounds(scope)));
            });
            let bounds = match &field.shape {
                Shape::Number { range, .. } => range.bounds(scope),
                other => other.length().and_then(|length| length.bounds(scope)),
            };
            sizes.extend(bounds.filter(|_| self.is_size[field.slot]));
            scope[field.slot] = bounds.map(|(_, high)| high);
        }
    }

    /// Whether `--max-size` limits values themselves, there being no list or string to limit.
    fn is_all_numbers(&self) -> bool {
        self.fields.iter().all(|field| field.shape.is_word())
    }

    /// The size for one input of a search: mostly tiny, where inputs are quick and bugs are plain,
    /// with a climb to the largest in each stretch of the search, each stretch twice the last.
    pub fn size_at(&self, index: u64, largest: usize) -> Size {
        const STEPS: u64 = 16;
        let stretch = (index + 1).next_power_of_two().max(1024) / 2;
        let (step, within) =
            (index % stretch / (stretch / STEPS) + 1, (index + 1) % (stretch / STEPS));
        let mut random = Random::new(index);
        let size = if within == 0 {
            // Geometric, and reaching the largest at the last step.
            let bits = u64::from(largest.max(1).ilog2() + 1);
            (1usize << (bits * step).div_ceil(STEPS)).max(4)
        } else if self.is_all_numbers() && index > 512 && random.one_in(2) {
            largest
        } else {
            // Above any size s with odds of 1 in (s / 4)², which keeps grids cheap on average.
            let tail = ((16 << 20) / (1 + random.below(1 << 20))).isqrt();
            tail.min(1 + index as usize / 8)
        };
        Size::UpTo(size.min(largest.max(2)))
    }
}

struct Generator<'a> {
    random: Random,
    scope: Scope,
    is_size: &'a [bool],
    size: Size,
    attempt: u64,
    /// How many more values the input may hold.
    room: usize,
}

impl Generator<'_> {
    fn field(&mut self, field: &Field, bias: Option<Bias>) -> Option<Value> {
        let value = match &field.shape {
            Shape::Number { range, decimals: 0 } if self.is_size[field.slot] => {
                let (low, high) = range.bounds(&self.scope)?;
                Value::Int(self.size_between(low, high))
            }
            shape => self.value(shape, bias)?,
        };
        field.bind(&value, &mut self.scope);
        Some(value)
    }

    fn size_between(&mut self, low: i128, high: i128) -> i128 {
        let least = 0.clamp(low, high);
        // After a failure, some sizes give way so that the others can be large.
        let gives_way = self.attempt > 0 && self.random.one_in(2);
        match self.size {
            _ if low == high => low,
            Size::Near(size) => {
                let shift =
                    if gives_way { self.random.below(1 + self.attempt as usize / 2) } else { 0 };
                ((size as i128) >> shift.min(100)).clamp(low, high)
            }
            Size::UpTo(size) => {
                // Small sizes may be impossible, as with ten edges that need five vertices.
                let reach = size as i128 + i128::from(self.attempt / 20).pow(3);
                let (bottom, top) = (low.max(least - reach), high.min(least + reach));
                match self.random.below(8) {
                    _ if gives_way => top.min(least + (reach >> self.random.below(20))),
                    0 if size < 64 => bottom,
                    0..=3 if size >= 64 => top,
                    1 | 2 => top,
                    _ => self.random.between(bottom, top),
                }
            }
        }
    }

    fn length(&mut self, range: &Range) -> Option<usize> {
        let (low, high) = range.lengths(&self.scope)?;
        let length = self.size_between(low as i128, high as i128) as usize;
        self.room = self.room.checked_sub(length)?;
        Some(length)
    }

    /// A list draws one bias for all that it holds.
    fn value(&mut self, shape: &Shape, inherited: Option<Bias>) -> Option<Value> {
        let bias = inherited.unwrap_or_else(|| match self.size {
            Size::UpTo(size) => Bias::draw(&mut self.random, size),
            Size::Near(_) => Bias::NONE,
        });
        Some(match shape {
            Shape::Number { range, decimals } => {
                let (low, high) = range.bounds(&self.scope)?;
                shape::from_units(bias.value(&mut self.random, low, high), *decimals)
            }
            Shape::Exactly(value) => value.clone(),
            Shape::Text { length, alphabet } => {
                let letters = (0..self.length(length)?).map(|_| *self.choose(alphabet, bias));
                Value::Text(letters.collect())
            }
            Shape::Either(choices) => {
                let choice = self.choose(choices, bias);
                self.value(choice, inherited)?
            }
            Shape::Row(fields) => Value::List(
                fields.iter().map(|field| self.field(field, inherited)).collect::<Option<_>>()?,
            ),
            Shape::List(list) => Value::List(self.list(list, bias)?),
            Shape::Permutation { length, values } => {
                let low = values.low.evaluate(&self.scope)?;
                let mut items: Vec<_> =
                    (low..).take(self.length(length)?).map(Value::Int).collect();
                self.random.shuffle(&mut items);
                self.sometimes_sort(&mut items);
                Value::List(items)
            }
            Shape::Graph(graph) => Value::List(self.graph(graph, bias)?),
        })
    }

    fn choose<'c, T>(&mut self, choices: &'c [T], bias: Bias) -> &'c T {
        &choices[bias.value(&mut self.random, 0, choices.len() as i128 - 1) as usize]
    }

    fn list(&mut self, list: &List, mut bias: Bias) -> Option<Vec<Value>> {
        let length = self.length(&list.length)?;
        let (mut items, room) = (Vec::with_capacity(length), self.room);
        if let (true, Shape::Number { range, decimals }) = (list.distinct, &*list.item)
            && let (low, high) = range.bounds(&self.scope)?
            && high - low < 2 * length as i128
        {
            // Too crowded for drawing until a new value turns up.
            items.extend((low..=high).map(|units| shape::from_units(units, *decimals)));
            self.random.shuffle(&mut items);
            items.drain(..items.len().checked_sub(length)?);
        }
        let (mut seen, mut repeats) = (HashSet::new(), 0);
        while items.len() < length {
            let item = self.value(&list.item, Some(bias))?;
            if list.distinct && !seen.insert(item.clone()) {
                repeats += 1;
                bias = if repeats > 8 { Bias::NONE } else { bias };
                (repeats < 100 + 20 * items.len()).then_some(())?;
                continue;
            }
            items.push(item);
            // Give up early if the first few items show that the rest cannot fit.
            if items.len() == 4 && (room - self.room) / 4 * length > room {
                return None;
            }
        }
        if list.sorted {
            items.sort_by(shape::order)
        } else {
            self.sometimes_sort(&mut items)
        }
        Some(items)
    }

    /// Order is the worst case of many an algorithm, and chance never produces it.
    fn sometimes_sort(&mut self, items: &mut [Value]) {
        let is_flat = items.first().is_some_and(Value::is_number);
        if matches!(self.size, Size::UpTo(_)) && is_flat && self.random.one_in(8) {
            items.sort_by(shape::order);
            if self.random.one_in(2) {
                items.reverse();
            }
        }
    }

    fn graph(&mut self, graph: &Graph, bias: Bias) -> Option<Vec<Value>> {
        let (low, high) = graph.vertices.bounds(&self.scope)?;
        let vertices =
            usize::try_from(high - low + 1).ok().filter(|&count| count <= MOST_VALUES)?;
        let count = self.length(&graph.edges)?;
        let pairs = graph::random_edges(graph, vertices, count, &mut self.random)?;
        let edge = |(from, to): (usize, usize)| {
            let mut parts = vec![Value::Int(low + from as i128), Value::Int(low + to as i128)];
            if let Some(weight) = &graph.weight {
                parts.push(self.value(weight, Some(bias))?);
            }
            Some(Value::List(parts))
        };
        pairs.into_iter().map(edge).collect()
    }
}
