//! The kinds of comparison that a user can name.

use super::inner_order;
use base::literal::Value;

// The comments on the variants are the text of `--help`.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Mode {
    /// Line by line, ignoring line ends, trailing spaces and trailing blank lines
    Lines,
    /// Word by word, ignoring all spacing
    Tokens,
    /// Byte by byte
    Exact,
    /// As parsed values: [1,0] equals [1, 0]
    Value,
    /// Lines, or the items of a returned list, in any order
    Unordered,
    /// The words of each line, or the members of each inner list, in any order
    UnorderedInside,
    /// Both: groups in any order, each in any order
    UnorderedDeep,
}

impl Mode {
    /// Whether the lines, or the items of the outermost list, may come in any order.
    pub(crate) fn sorts_outside(self) -> bool {
        matches!(self, Self::Unordered | Self::UnorderedDeep)
    }

    /// Whether the words of a line, or the members of an inner list, may come in any order.
    pub(crate) fn sorts_inside(self) -> bool {
        matches!(self, Self::UnorderedInside | Self::UnorderedDeep)
    }

    /// Whether two values are equal, apart from the orders that this mode leaves free.
    pub fn equates(self, first: &Value, second: &Value) -> bool {
        let sorted = |value: &Value| {
            let Value::List(mut items) = value.clone() else { return value.clone() };
            if self.sorts_inside() {
                items.iter_mut().for_each(inner_order::sort);
            }
            if self.sorts_outside() {
                items.sort();
            }
            Value::List(items)
        };
        sorted(first) == sorted(second)
    }
}

impl std::fmt::Display for Mode {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = clap::ValueEnum::to_possible_value(self);
        out.write_str(name.as_ref().map_or("", |name| name.get_name()))
    }
}
