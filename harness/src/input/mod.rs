//! Declared inputs: the `[input]` table of `problem.toml`, and all that follows from it.
//!
//! An input is a [`Value`] for each declared name. One [`Shape`] per name drives the generator,
//! the validator, the shrinker and both file layouts.

mod bounds;
mod expression;
mod fit;
mod generate;
mod graph;
mod layout;
mod lexer;
mod lines;
mod names;
mod notation;
mod random;
mod shape;
mod shrink;
#[cfg(test)]
mod tests;
mod validate;

pub use generate::Size;
pub use random::seed_of;

use crate::base::literal::Value;
use crate::base::text::{quoted, words};
use crate::base::toml_file::Entry;
use anyhow::Result;
use expression::Scope;
use names::Names;
use shape::{Field, Shape};

/// The key that says which values are passed, and in what order.
const GIVEN: &str = "given";

/// A value for each field of a [`Declaration`], given or not.
pub type Input = Vec<Value>;

#[derive(Debug)]
pub struct Declaration {
    fields: Vec<Field>,
    /// `file:line` of each field.
    places: Vec<String>,
    /// The fields on each line of an input, by index.
    lines: Vec<Vec<usize>>,
    /// For each name's slot, whether the amount of data depends on it.
    is_size: Vec<bool>,
}

impl Declaration {
    pub fn parse(table: &Entry) -> Result<Self> {
        let (given, entries): (Vec<_>, Vec<_>) =
            table.table()?.into_iter().partition(|entry| entry.key == GIVEN);
        if entries.is_empty() {
            return Err(table.error("declares nothing; add a line such as n = \"1..100\""));
        }
        let mut names = Names::default();
        let mut fields = Vec::new();
        for entry in &entries {
            let field = notation::field(&entry.key, &entry.text()?, &mut names);
            fields.push(field.map_err(|message| entry.error(message))?);
        }
        let lines = match given.first() {
            Some(entry) => entry.parse(|text| lines(text, &fields))?,
            None => (0..fields.len()).map(|index| vec![index]).collect(),
        };
        let places = entries.iter().map(|entry| entry.place.clone()).collect();
        let is_size = sizes(&fields, names.slots());
        let declaration = Self { fields, places, lines, is_size };

        for (index, field) in declaration.fields.iter().enumerate() {
            let mut given = declaration.given().map(|index| &declaration.fields[index].shape);
            let is_measurable = given.any(|shape| shape.shows(field.slot));
            if !is_measurable && !declaration.given().any(|given| given == index) {
                let advice = "so it must be the size of something that is";
                return Err(entries[index].error(format!("is not listed in `given`, {advice}")));
            }
        }
        Ok(declaration)
    }

    fn given(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().flatten().copied()
    }

    /// The names of a function's arguments.
    pub fn argument_names(&self) -> Vec<String> {
        self.given().map(|index| self.fields[index].name.clone()).collect()
    }

    fn empty_scope(&self) -> Scope {
        vec![None; self.is_size.len()]
    }
}

/// Commas separate lines, and spaces the values on one line.
fn lines(text: &str, fields: &[Field]) -> Result<Vec<Vec<usize>>, String> {
    let index = |name: &str| {
        fields.iter().position(|field| field.name == name).ok_or_else(|| {
            let suggestion = words::suggestion(name, fields.iter().map(|field| &field.name));
            format!("{} is not declared; {suggestion}", quoted(name))
        })
    };
    let lines = text.split([',', '\n']).filter(|line| !line.trim().is_empty());
    let lines: Vec<Vec<usize>> =
        lines.map(|line| line.split_whitespace().map(index).collect()).collect::<Result<_, _>>()?;
    let order = lines.concat();
    match (0..order.len()).find(|&at| order[..at].contains(&order[at])) {
        Some(at) => Err(format!("{} is listed twice", quoted(&fields[order[at]].name))),
        None => Ok(lines),
    }
}

fn sizes(fields: &[Field], slots: usize) -> Vec<bool> {
    let mut is_size = vec![false; slots];
    let mut all: Vec<&Field> = Vec::new();
    for field in fields {
        field.shape.visit(&mut |shape| {
            shape.extents().flat_map(|range| range.slots()).for_each(|slot| is_size[slot] = true);
            all.extend(shape.fields());
        });
        all.push(field);
    }
    // What holds a size up from below is a size too.
    for field in all.iter().rev() {
        if let Shape::Number { range, .. } = &field.shape
            && is_size[field.slot]
        {
            range.low.slots().into_iter().for_each(|slot| is_size[slot] = true);
        }
    }
    // In an input of a few numbers, their magnitude is all the size there is.
    if fields.iter().all(|field| field.shape.is_word()) {
        for field in fields {
            is_size[field.slot] = matches!(field.shape, Shape::Number { decimals: 0, .. });
        }
    }
    is_size
}
