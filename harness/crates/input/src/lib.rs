//! The notation for a problem's inputs: the `[input]` table of `problem.toml`.
//!
//! One [`Declaration`] drives everything here, so the generator, the validator and the shrinker
//! cannot disagree about what is legal. The crate knows no statement and starts no process.
//!
//! # Main types
//!
//! * [`Declaration`] is a parsed table. It holds a `Field` for each name, whose `Shape` says what
//!   the value may be: a number in a range, a string, a list, a row or a choice.
//! * [`Input`] is one input: a [`Value`] for each field.
//! * [`Recipe`] decides a generated input, by a seed and a [`Size`]. The same recipe gives the same
//!   input on every machine. [`Made`] is the result.
//! * [`draft::Draft`] is a declaration inferred from a problem's cases, which the `statement` crate
//!   may refine. [`guesses::Guesses`] records the parts of it that nobody stated.
//!
//! # What a declaration does
//!
//! | Method | Module | Job |
//! |---|---|---|
//! | [`Declaration::parse`] | `parse` | reads the table |
//! | [`Declaration::make`] | `make` | generates a legal input |
//! | [`Declaration::validate`] | `validate` | finds the first illegal value |
//! | [`Declaration::shrink`] | `shrink` | makes a failing input smaller |
//! | [`Declaration::read`], [`Declaration::write`] | `layout` | converts to and from a case file |
//! | [`Declaration::count`], [`Declaration::describe`] | `count`, `describe` | counts the legal inputs; sums one up |
//!
//! Each walks the fields in order, and binds every value in a `ValueScope`, where the bounds and
//! conditions of later fields look it up.
//!
//! # Adding to the notation
//!
//! A new form is parsed in `parse/`, and is usually one of three things. The generator, the
//! validator and the shrinker handle each of those in a general way, and need no change.
//!
//! * A *condition*, such as `prime`, is an `Expression`. `repair/` changes a value until it holds.
//! * An *order*, such as `sorted`, is one function in `order.rs`.
//! * A *conversion*, such as a tree `as parents`, is how a value is written: `layout/conversion.rs`.
//!
//! A new worst case to generate is a `Pattern` in `make/pattern.rs`, used by a theme in
//! `make/recipe.rs`.

mod count;
mod describe;
pub mod draft;
mod expression;
mod graph;
pub mod guesses;
mod layout;
mod make;

mod order;
mod parse;
mod random;
mod repair;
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
use layout::GivenValue;
use make::InputAnalysis;
use scope::{Slot, ValueScope};
use shape::{Field, Shape};

/// A value for each field of a [`Declaration`], including the sizes that a case file leaves out.
pub type Input = Vec<Value>;

/// What a problem's inputs may be, and how they are written.
#[derive(Debug)]
pub struct Declaration {
    pub guesses: Guesses,
    fields: Vec<Field>,
    /// `file:line` of each field.
    places: Vec<String>,
    /// What is on each line of an input.
    lines: Vec<Vec<GivenValue>>,
    slots: Vec<Slot>,
    analysis: InputAnalysis,
    /// Whether any field is converted when it is written.
    has_conversions: bool,
}

impl Declaration {
    fn new(
        fields: Vec<Field>,
        places: Vec<String>,
        lines: Vec<Vec<GivenValue>>,
        slots: Vec<Slot>,
        guesses: Guesses,
    ) -> Self {
        let has_conversions = fields
            .iter()
            .flat_map(Field::all)
            .any(|field| matches!(field.shape, Shape::Converted { .. }));
        let analysis = InputAnalysis::new(&fields, &slots);
        Self { guesses, fields, places, lines, slots, analysis, has_conversions }
    }

    fn scope(&self) -> ValueScope<'_> {
        ValueScope::new(&self.slots)
    }
}
