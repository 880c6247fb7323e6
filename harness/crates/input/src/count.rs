//! How many inputs a declaration allows, where those are few enough to list.

use super::scope::ValueScope;
use super::shape::{Field, Shape};
use super::{Declaration, Input, value};
use base::literal::Value;
use std::collections::HashSet;

/// How many values may be listed in all, legal or not.
const BUDGET: usize = 100_000;
const LONGEST_LIST: usize = 64;

impl Declaration {
    /// How many legal inputs there are. `None` if too many, or if an item's bounds depend on its place in a list.
    pub fn count(&self) -> Option<u64> {
        let mut lister = Lister { scope: self.scope(), budget: BUDGET };
        let candidates = lister.sequences(&Vec::from_iter(&self.fields))?;
        let legal: HashSet<Input> =
            candidates.into_iter().filter(|input| self.validate(input).is_ok()).collect();
        Some(legal.len() as u64)
    }
}

/// Lists every value that is within the bounds, and leaves orders and conditions to the validator.
struct Lister<'a> {
    scope: ValueScope<'a>,
    budget: usize,
}

impl Lister<'_> {
    fn spend(&mut self, values: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(values)?;
        Some(())
    }

    /// Every way to give each of the fields a value.
    fn sequences(&mut self, fields: &[&Field]) -> Option<Vec<Vec<Value>>> {
        let Some((first, rest)) = fields.split_first() else { return Some(vec![Vec::new()]) };
        let mut sequences = Vec::new();
        for value in self.values(first)? {
            self.scope.bind(first, &value);
            for tail in self.sequences(rest)? {
                self.spend(value::count(&value) + tail.len())?;
                sequences.push([vec![value.clone()], tail].concat());
            }
        }
        Some(sequences)
    }

    fn values(&mut self, field: &Field) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        match &field.shape {
            Shape::Number { range, decimals } => {
                let low = range.low.evaluate(&self.scope)?;
                let high = range.high.evaluate(&self.scope)?;
                self.spend(usize::try_from((high - low).max(0)).ok()?)?;
                values.extend((low..=high).map(|units| value::from_units(units, *decimals)));
            }
            Shape::Exactly(value) => values.push(value.clone()),
            Shape::Text(text) => {
                let (low, high) = text.length.lengths(&self.scope)?;
                let mut words = vec![String::new()];
                for length in 0..=high {
                    if length > 0 {
                        let letters = &text.alphabet.letters;
                        self.spend(words.len() * letters.len() * length)?;
                        words = (words.iter())
                            .flat_map(|word| {
                                letters.iter().map(move |letter| format!("{word}{letter}"))
                            })
                            .collect();
                    }
                    if length >= low {
                        values.extend(words.iter().cloned().map(Value::Text));
                    }
                }
            }
            Shape::List(list) => {
                let (low, high) = list.length.lengths(&self.scope)?;
                let looks_back = !self.scope.slots[field.slot].memories.is_empty();
                if high > LONGEST_LIST || list.index.is_some() || looks_back {
                    return None;
                }
                for length in low..=high {
                    values.extend(self.lists(&vec![&*list.item; length])?);
                }
            }
            Shape::Row { parts, .. } => values = self.lists(&Vec::from_iter(parts))?,
            Shape::Either(choices) => {
                for choice in choices {
                    values.extend(self.values(choice)?);
                }
            }
            Shape::OneOf { pool, .. } => values.clone_from(&self.scope.pool(*pool).items),
            Shape::Converted { inner, .. } => values = self.values(inner)?,
        }
        Some(values)
    }

    fn lists(&mut self, fields: &[&Field]) -> Option<Vec<Value>> {
        Some(self.sequences(fields)?.into_iter().map(Value::List).collect())
    }
}
