//! Declared inputs: the `[input]` table of `problem.toml`, and all that follows from it.
//!
//! An input is a [`Value`] for each declared name. One [`Field`] per name drives the generator,
//! the validator, the shrinker and both file layouts. Most of the notation is a condition, an
//! order or a spelling, each of which those four handle in one general way.

mod count;
mod describe;
pub mod draft;
mod expression;
mod graph;
pub mod guesses;
mod layout;
mod make;
mod mend;
mod order;
mod parse;
mod random;
mod scope;
mod shape;
mod shrink;
#[cfg(test)]
mod tests;
mod validate;
mod value;

pub use make::{Made, Recipe, Size};

use base::literal::Value;
use guesses::Guesses;
use layout::Given;
use make::Hints;
use scope::{Scope, Slot};
use shape::{Field, Shape};

/// A value for each field of a [`Declaration`], given or not.
pub type Input = Vec<Value>;

#[derive(Debug)]
pub struct Declaration {
    pub guesses: Guesses,
    fields: Vec<Field>,
    /// `file:line` of each field.
    places: Vec<String>,
    /// What is on each line of an input.
    lines: Vec<Vec<Given>>,
    slots: Vec<Slot>,
    hints: Hints,
    /// Whether any value is written otherwise than it is held.
    is_spelled: bool,
}

impl Declaration {
    fn new(
        fields: Vec<Field>,
        places: Vec<String>,
        lines: Vec<Vec<Given>>,
        slots: Vec<Slot>,
        guesses: Guesses,
    ) -> Self {
        let is_spelled =
            fields.iter().flat_map(Field::all).any(|it| matches!(it.shape, Shape::Spelled { .. }));
        let hints = Hints::new(&fields, &slots);
        Self { guesses, fields, places, lines, slots, hints, is_spelled }
    }

    fn scope(&self) -> Scope<'_> {
        Scope::new(&self.slots)
    }
}
