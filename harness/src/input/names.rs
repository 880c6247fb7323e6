//! The names that a declaration has introduced so far, and what kind of value each is.

use super::lexer::Parsed;
use super::shape::{Field, Shape};
use crate::base::text::{quoted, words};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number { decimals: u32 },
    HasLength,
    Other,
}

/// The names in scope, innermost last.
#[derive(Default)]
pub struct Names {
    visible: Vec<(String, usize, Kind)>,
    slots: usize,
}

impl Names {
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// How many names are in scope, for [`Self::forget_since`].
    pub fn mark(&self) -> usize {
        self.visible.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.visible.truncate(mark);
    }

    pub fn declare(&mut self, name: &str, shape: Shape) -> Field {
        let is_integer = |shape: &Shape| matches!(shape, Shape::Number { decimals: 0, .. });
        let kind = match &shape {
            &Shape::Number { decimals, .. } => Kind::Number { decimals },
            Shape::Either(choices) if choices.iter().all(is_integer) => {
                Kind::Number { decimals: 0 }
            }
            _ if shape.length().is_some() => Kind::HasLength,
            _ => Kind::Other,
        };
        self.visible.push((name.into(), self.slots, kind));
        self.slots += 1;
        Field { name: name.into(), slot: self.slots - 1, shape }
    }

    pub fn find(&self, name: &str) -> Parsed<(usize, Kind)> {
        let found = self.visible.iter().rev().find(|(known, ..)| known == name);
        found.map(|&(_, slot, kind)| (slot, kind)).ok_or_else(|| {
            let names = self.visible.iter().map(|(known, ..)| known.as_str());
            let words = ["float", "bool", "permutation", "tree", "graph", "len", "min", "max"];
            let known = names.filter(|known| !known.is_empty()).chain(words);
            let near = words::nearest(name, known).map(|near| format!("did you mean `{near}`?"));
            let advice = near.unwrap_or("declare it, or move its line up".into());
            format!("{} is not declared above this; {advice}", quoted(name))
        })
    }
}
