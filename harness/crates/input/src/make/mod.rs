//! Makes legal inputs.

mod graphs;
mod hints;
mod lists;
mod numbers;
mod pattern;
mod recipe;
mod totals;

pub use hints::{Hints, Role};
pub use recipe::{Recipe, Size};

use super::random::{Random, seed_of};
use super::scope::{Condition, Scope};
use super::shape::{Field, Shape};
use super::{Declaration, Input, mend, value};
use anyhow::{Result, anyhow};
use base::interrupt;
use base::literal::Value;
use base::text::quoted;
use pattern::{Bias, Pattern, Place};

/// Counting every number, letter and list.
const MOST_VALUES: usize = 5_000_000;
const ATTEMPTS: u64 = 300;

pub struct Made {
    /// The error says why none was found, with the place in the declaration.
    pub input: Result<Input, String>,
    /// How many whole inputs a condition turned down on the way.
    pub rejected: u64,
    /// What was done on purpose, by slot.
    pub(super) notes: Vec<(usize, &'static str)>,
}

impl Declaration {
    pub fn generate(&self, seed: u64, size: Size) -> Result<Input> {
        self.make(&Recipe::new(seed, size))?.input.map_err(|fault| anyhow!(fault))
    }

    /// The greatest value that a length can take, or `None` if all inputs are of one size.
    pub fn largest_size(&self) -> Option<usize> {
        self.hints.largest
    }

    /// It fails only at Ctrl-C. Its work is bounded, and counted so that a seed decides the result.
    pub fn make(&self, recipe: &Recipe) -> Result<Made> {
        let mut maker = Maker {
            scope: self.scope(),
            hints: &self.hints,
            recipe,
            random: Random::new(recipe.seed),
            size: recipe.size,
            strain: 0,
            room: 0,
            work: 0,
            most_work: 0,
            setback: Setback::Empty,
            place: Place::default(),
            allowed: vec![None; self.hints.totals.len()],
            patterns: Vec::new(),
        };
        let (mut failed, mut rejected) = (0, 0);
        for attempt in 0..ATTEMPTS {
            maker.begin(attempt);
            // Values that lean the same way are more often equal, as a key and an item must be.
            let shared = maker.random.one_in(3).then(|| maker.bias());
            let values = self.fields.iter().enumerate().map_while(|(index, field)| {
                failed = index;
                // A stream for each field, so that a change of size leaves the other values be.
                maker.random = Random::new(seed_of(recipe.seed, attempt << 32 | index as u64));
                maker.field(field, shared.filter(|_| !self.hints.is_all_numbers))
            });
            let input: Input = values.collect();
            if input.len() == self.fields.len() {
                return Ok(Made { input: Ok(input), rejected, notes: maker.notes() });
            }
            interrupt::check()?;
            rejected += u64::from(matches!(maker.setback, Setback::Condition(_)));
            let is_costly = maker.work > MOST_VALUES / 4;
            if (matches!(maker.setback, Setback::Room) || is_costly)
                && !maker.reduce(if is_costly { 64 } else { 2 })
            {
                break;
            }
            maker.work = if is_costly { 0 } else { maker.work };
        }
        let cause = match maker.setback {
            Setback::Room => "it holds more than 5,000,000 values at its smallest, and no more are generated".into(),
            Setback::Condition(it) => format!("no value was found that meets {}; narrow the ranges, or use a generator", quoted(&it.text)),
            Setback::Empty => "no value fits; look for a range that is empty, or more distinct values or edges than there can be".into(),
        };
        let input =
            Err(format!("{}: `{}`: {cause}", self.places[failed], self.fields[failed].name));
        Ok(Made { input, rejected, notes: Vec::new() })
    }
}

/// Why the last value could not be made.
#[derive(Clone, Copy)]
enum Setback<'a> {
    Empty,
    Room,
    Condition(&'a Condition),
}

struct Maker<'a> {
    scope: Scope<'a>,
    hints: &'a Hints,
    recipe: &'a Recipe,
    random: Random,
    /// The recipe's, unless that proved too large.
    size: Size,
    /// How many times this input or item has failed. Leanings and sizes give way as it grows.
    strain: u64,
    /// How many more values the input, or the item being made, may hold.
    room: usize,
    work: usize,
    most_work: usize,
    setback: Setback<'a>,
    place: Place,
    /// How much of each total the item being made may use.
    allowed: Vec<Option<i128>>,
    /// The theme's pattern for each slot, once it has been followed.
    patterns: Vec<Option<Pattern>>,
}

impl<'a> Maker<'a> {
    fn begin(&mut self, attempt: u64) {
        (self.strain, self.room, self.most_work) =
            (attempt, MOST_VALUES, self.work + 2 * MOST_VALUES);
        (self.setback, self.place) = (Setback::Empty, Place::default());
        self.patterns =
            vec![None; if self.recipe.theme.is_some() { self.hints.of.len() } else { 0 }];
    }

    /// Tells whether there was any size left to give up.
    fn reduce(&mut self, by: usize) -> bool {
        let (Size::UpTo(size) | Size::Near(size)) = &mut self.size;
        std::mem::replace(size, (*size).min(MOST_VALUES) / by) > 0
    }

    fn fail<T>(&mut self, setback: Setback<'a>) -> Option<T> {
        self.setback = setback;
        None
    }

    /// Takes room for so many values.
    fn spend(&mut self, values: usize) -> Option<()> {
        if values > self.room {
            return self.fail(Setback::Room);
        }
        (self.room, self.work) = (self.room - values, self.work + values + 1);
        (self.work < self.most_work && interrupt::check().is_ok()).then_some(())
    }

    fn bias(&mut self) -> Bias {
        match self.size {
            Size::UpTo(size) if self.strain < 2 || self.strain % 2 == 1 => {
                Bias::draw(&mut self.random, size)
            }
            _ => Bias::NONE,
        }
    }

    fn notes(&self) -> Vec<(usize, &'static str)> {
        let words = |(slot, pattern): (usize, &Option<Pattern>)| {
            let hint = &self.hints.of[slot];
            let is_tree = hint.kind == hints::Kind::Parent;
            Some((slot, (*pattern)?.words(is_tree).filter(|_| is_tree || !hint.is_single)?))
        };
        self.patterns.iter().enumerate().filter_map(words).collect()
    }

    /// A list draws one bias for all that it holds.
    fn field(&mut self, field: &Field, bias: Option<Bias>) -> Option<Value> {
        let mut value = match &field.shape {
            Shape::Number { range, decimals } => {
                let Some((low, high)) = range.bounds(&self.scope) else {
                    return self.fail(Setback::Empty);
                };
                value::from_units(self.number(field.slot, low, high, bias)?, *decimals)
            }
            Shape::Exactly(value) => value.clone(),
            Shape::Text(text) => Value::Text(self.text(field.slot, text, bias)?),
            Shape::List(list) => Value::List(self.list(field, list, bias)?),
            Shape::Row { parts, .. } => {
                self.spend(parts.len())?;
                Value::List(parts.iter().map(|part| self.field(part, bias)).collect::<Option<_>>()?)
            }
            Shape::Either(choices) => {
                let choice = self.index(field.slot, choices.len(), bias)?;
                self.field(&choices[choice], bias)?
            }
            Shape::OneOf { pool, .. } => {
                // How the values lean says nothing of where in their list they are.
                let index = self.index(field.slot, self.scope.pool(*pool).items.len(), None)?;
                let item = self.scope.pool(*pool).items[index].clone();
                self.spend(value::count(&item) - 1).map(|()| item)?
            }
            Shape::Spelled { inner, outer, spelling } => {
                self.spend(spelling.extra_values(outer, &self.scope))?;
                self.field(inner, bias)?
            }
        };
        if self.scope.slots[field.slot].conditions.is_empty() {
            self.scope.bind(field, &value);
        } else {
            let from_the_ends = self.recipe.theme.is_some();
            self.work += 4 * value::count(&value) * usize::from(self.strain > 0);
            if !mend::settle(field, &mut value, &mut self.scope, &mut self.random, from_the_ends) {
                return self.broke(field.slot);
            }
        }
        Some(value)
    }

    fn broke<T>(&mut self, slot: usize) -> Option<T> {
        let conditions = &self.scope.slots[slot].conditions;
        let unmet = conditions.iter().find(|it| !it.holds(&self.scope)).or(conditions.first());
        self.fail(unmet.map_or(Setback::Empty, Setback::Condition))
    }
}
