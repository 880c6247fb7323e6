//! What a declaration can say about a value.

use super::expression::{Range, Scope};
use crate::base::literal::Value;

#[derive(Debug)]
pub struct Field {
    /// Empty for an unnamed part of a row.
    pub name: String,
    pub slot: usize,
    pub shape: Shape,
}

#[derive(Debug)]
pub enum Shape {
    /// The range counts in units of the last decimal.
    Number {
        range: Range,
        decimals: u32,
    },
    Exactly(Value),
    Text {
        length: Range,
        alphabet: Vec<char>,
    },
    List(List),
    Permutation {
        length: Range,
        values: Range,
    },
    Graph(Graph),
    Row(Vec<Field>),
    Either(Vec<Shape>),
}

#[derive(Debug)]
pub struct List {
    pub length: Range,
    pub item: Box<Shape>,
    pub distinct: bool,
    pub sorted: bool,
    /// In stdio style, each item is exactly one line.
    pub as_lines: bool,
}

/// A list of edges `[from, to]` or `[from, to, weight]`. A tree is a connected one with n - 1.
#[derive(Debug)]
pub struct Graph {
    pub vertices: Range,
    pub edges: Range,
    pub weight: Option<Box<Shape>>,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    /// No loops and no repeated edges.
    pub simple: bool,
}

impl Field {
    /// Makes a value known to the expressions after it.
    pub fn bind(&self, value: &Value, scope: &mut Scope) {
        scope[self.slot] = match (&self.shape, value) {
            (Shape::Number { decimals, .. }, _) => units(value, *decimals),
            (_, Value::Int(number)) => Some(*number),
            _ => length(value).map(|length| length as i128),
        };
    }
}

impl Shape {
    /// Calls `visitor` on this shape and every shape inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Self)) {
        visitor(self);
        match self {
            Self::List(List { item, .. }) | Self::Graph(Graph { weight: Some(item), .. }) => {
                item.visit(visitor);
            }
            Self::Row(fields) => fields.iter().for_each(|field| field.shape.visit(visitor)),
            Self::Either(choices) => choices.iter().for_each(|choice| choice.visit(visitor)),
            _ => {}
        }
    }

    pub fn fields(&self) -> &[Field] {
        if let Self::Row(fields) = self { fields } else { &[] }
    }

    /// How many items or characters it has.
    pub fn length(&self) -> Option<&Range> {
        match self {
            Self::Text { length, .. }
            | Self::Permutation { length, .. }
            | Self::List(List { length, .. })
            | Self::Graph(Graph { edges: length, .. }) => Some(length),
            _ => None,
        }
    }

    /// The ranges that say how much data it is.
    pub fn extents(&self) -> impl Iterator<Item = &Range> {
        let vertices = if let Self::Graph(graph) = self { Some(&graph.vertices) } else { None };
        self.length().into_iter().chain(vertices)
    }

    /// Whether the value in `slot` can be told from some length in this shape.
    pub fn shows(&self, slot: usize) -> bool {
        let mut shows = false;
        self.visit(&mut |shape| {
            shows |=
                shape.length().and_then(Range::exact).is_some_and(|it| it.slots().contains(&slot));
        });
        shows
    }

    /// Whether it is a single number or choice.
    pub fn is_word(&self) -> bool {
        match self {
            Self::Number { .. } | Self::Exactly(_) => true,
            Self::Either(choices) => choices.iter().all(Self::is_word),
            _ => false,
        }
    }

    /// Whether a value is meant as this one of several choices, legal or not.
    pub fn resembles(&self, value: &Value) -> bool {
        match self {
            Self::Exactly(wanted) => wanted == value,
            Self::Number { range, decimals } => units(value, *decimals).is_some_and(|number| {
                range.bounds(&[]).is_none_or(|(low, high)| (low..=high).contains(&number))
            }),
            Self::Text { .. } => matches!(value, Value::Text(_)),
            Self::Row(fields) => {
                let is_tag = |shape: &Self| match shape {
                    Self::Number { range, .. } => range.exact().is_some(),
                    other => other.is_word(),
                };
                let mut parts = fields.iter().map(|field| &field.shape).zip(value.items());
                fields.len() == value.items().len()
                    && parts.all(|(shape, part)| !is_tag(shape) || shape.resembles(part))
            }
            Self::Either(choices) => choices.iter().any(|choice| choice.resembles(value)),
            _ => matches!(value, Value::List(_)),
        }
    }
}

/// Which of the choices a value is meant as.
pub fn chosen(choices: &[Shape], value: &Value) -> usize {
    choices.iter().position(|choice| choice.resembles(value)).unwrap_or(0)
}

pub fn length(value: &Value) -> Option<usize> {
    match value {
        Value::Text(text) => Some(text.chars().count()),
        Value::List(items) => Some(items.len()),
        _ => None,
    }
}

/// A number in units of its last decimal.
pub fn units(value: &Value, decimals: u32) -> Option<i128> {
    match value {
        Value::Int(number) => number.checked_mul(10i128.pow(decimals)),
        Value::Decimal(_) if decimals == 0 => None,
        Value::Decimal(digits) => match digits.split_once('.') {
            Some((whole, part))
                if part.len() == decimals as usize && !part.contains(['e', 'E']) =>
            {
                format!("{whole}{part}").parse().ok()
            }
            _ => {
                let number = digits.parse::<f64>().ok().filter(|number| number.is_finite())?;
                Some((number * 10i128.pow(decimals) as f64).round() as i128)
            }
        },
        _ => None,
    }
}

pub fn from_units(units: i128, decimals: u32) -> Value {
    if decimals == 0 {
        return Value::Int(units);
    }
    let (sign, size, one) =
        (if units < 0 { "-" } else { "" }, units.unsigned_abs(), 10u128.pow(decimals));
    Value::Decimal(format!(
        "{sign}{}.{:0width$}",
        size / one,
        size % one,
        width = decimals as usize
    ))
}

/// The order of a sorted list: numbers by size, strings and rows as in a dictionary.
pub fn order(first: &Value, second: &Value) -> std::cmp::Ordering {
    match (first, second) {
        (Value::List(first), Value::List(second)) => {
            let mut parts = first.iter().zip(second).map(|(a, b)| order(a, b));
            parts.find(|part| part.is_ne()).unwrap_or(first.len().cmp(&second.len()))
        }
        (Value::Decimal(_), _) | (_, Value::Decimal(_)) => units(first, 15).cmp(&units(second, 15)),
        _ => first.cmp(second),
    }
}
