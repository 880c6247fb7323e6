//! Tells whether an input is legal, and if so how complicated it is.

use super::expression::{Range, Scope};
use super::graph::Edges;
use super::shape::{self, Field, Graph, List, Shape};
use super::{Declaration, Input};
use crate::base::literal::Value;
use crate::base::text::quoted;
use crate::base::text::words::counted;
use std::collections::HashSet;

/// The shrinker's order: fewer values first, then fewer that stand out, then smaller ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    pub values: usize,
    unusual: usize,
    distance: u128,
}

/// Where inside a value the fault is, such as `[2][0]`, and the rest of the sentence.
type Fault = (String, String);

impl Declaration {
    /// The error names the first value that is out of bounds.
    pub fn validate(&self, input: &Input) -> Result<Weight, String> {
        let mut validator = Validator { scope: self.empty_scope(), weight: Weight::default() };
        for (field, value) in self.fields.iter().zip(input) {
            let named = |(path, fault): Fault| format!("{}{path} {fault}", field.name);
            validator.field(field, value).map_err(named)?;
        }
        Ok(validator.weight)
    }
}

struct Validator {
    scope: Scope,
    weight: Weight,
}

fn fault<T>(message: impl Into<String>) -> Result<T, Fault> {
    Err((String::new(), message.into()))
}

fn at(index: usize) -> impl Fn(Fault) -> Fault {
    move |(path, message)| (format!("[{index}]{path}"), message)
}

fn wrong_kind<T>(value: &Value, wanted: &str) -> Result<T, Fault> {
    fault(format!("is {}, not {wanted}", quoted(value.to_string())))
}

impl Validator {
    fn field(&mut self, field: &Field, value: &Value) -> Result<(), Fault> {
        self.value(&field.shape, value)?;
        field.bind(value, &mut self.scope);
        Ok(())
    }

    fn weigh(&mut self, distance: u128) {
        self.weight.values += 1;
        self.weight.unusual += usize::from(distance > 0);
        self.weight.distance = self.weight.distance.saturating_add(distance);
    }

    fn value(&mut self, shape: &Shape, value: &Value) -> Result<(), Fault> {
        if let Some(range) = shape.length() {
            self.length(range, value, matches!(shape, Shape::Text { .. }))?;
        }
        match (shape, value) {
            (Shape::Number { range, decimals }, _) => _ = self.number(range, *decimals, value)?,
            (Shape::Exactly(wanted), _) if wanted == value => {}
            (Shape::Exactly(wanted), _) => return wrong_kind(value, &wanted.to_string()),
            (Shape::Text { alphabet, .. }, Value::Text(text)) => {
                for (index, letter) in text.chars().enumerate() {
                    let Some(rank) = alphabet.iter().position(|&known| known == letter) else {
                        let letter = quoted(letter.to_string());
                        return fault(format!("is {letter}, which is not in its alphabet"))
                            .map_err(at(index));
                    };
                    self.weigh(rank as u128);
                }
            }
            (Shape::List(list), _) => self.list(list, value.items())?,
            (Shape::Permutation { values, .. }, _) => {
                for (index, item) in value.items().iter().enumerate() {
                    self.number(values, 0, item).map_err(at(index))?;
                }
                distinct(value.items())?;
            }
            (Shape::Graph(graph), _) => self.graph(graph, value.items())?,
            (Shape::Row(fields), Value::List(parts)) if fields.len() == parts.len() => {
                for (index, (field, part)) in fields.iter().zip(parts).enumerate() {
                    self.field(field, part).map_err(at(index))?;
                }
            }
            (Shape::Either(choices), _) => self.either(choices, value)?,
            _ => return wrong_kind(value, &format!("a list of {}", shape.fields().len())),
        }
        Ok(())
    }

    fn length(&mut self, range: &Range, value: &Value, is_text: bool) -> Result<(), Fault> {
        let (kind, noun) = if is_text { ("a string", "character") } else { ("a list", "item") };
        let length = shape::length(value).filter(|_| is_text == matches!(value, Value::Text(_)));
        let Some(length) = length else { return wrong_kind(value, kind) };
        self.weight.values += 1;
        match range.lengths(&self.scope) {
            Some((low, high)) if (low..=high).contains(&length) => Ok(()),
            _ => fault(format!("has {}, {}", counted(length, noun), self.outside(range, 0))),
        }
    }

    /// Returns how far the number is above the bottom of its range.
    fn number(&mut self, range: &Range, decimals: u32, value: &Value) -> Result<i128, Fault> {
        let Some(number) = shape::units(value, decimals) else {
            return wrong_kind(value, if decimals == 0 { "an integer" } else { "a number" });
        };
        match range.bounds(&self.scope) {
            Some((low, high)) if (low..=high).contains(&number) => {
                self.weigh(number.abs_diff(0.clamp(low, high)));
                Ok(number - low)
            }
            _ => fault(format!("is {value}, {}", self.outside(range, decimals))),
        }
    }

    fn outside(&self, range: &Range, decimals: u32) -> String {
        let [low, high] = [&range.low, &range.high].map(|bound| {
            let value = bound.evaluate(&self.scope).map(|units| shape::from_units(units, decimals));
            value.map_or("?".into(), |value| value.to_string())
        });
        if low == high { format!("not {low}") } else { format!("outside {low}..{high}") }
    }

    fn list(&mut self, list: &List, items: &[Value]) -> Result<(), Fault> {
        for (index, item) in items.iter().enumerate() {
            self.value(&list.item, item).map_err(at(index))?;
            if list.sorted && index > 0 && shape::order(&items[index - 1], item).is_gt() {
                return wrong_kind(item, "in sorted order").map_err(at(index));
            }
        }
        if list.distinct { distinct(items) } else { Ok(()) }
    }

    fn either(&mut self, choices: &[Shape], value: &Value) -> Result<(), Fault> {
        let before = self.weight;
        for (rank, choice) in choices.iter().enumerate() {
            if self.value(choice, value).is_ok() {
                self.weigh(rank as u128);
                return Ok(());
            }
            self.weight = before;
        }
        match choices.iter().find(|choice| choice.resembles(value)) {
            Some(meant) => self.value(meant, value),
            None => wrong_kind(value, "one of its choices"),
        }
    }

    fn graph(&mut self, graph: &Graph, items: &[Value]) -> Result<(), Fault> {
        let (mut edges, mut joins) = (Edges::new(graph), 0);
        for (index, item) in items.iter().enumerate() {
            let edge = self.edge(graph, item).map_err(at(index))?;
            edges.add(edge).or_else(fault).map_err(at(index))?;
            joins += i128::from(edges.join(edge));
        }
        let needed = graph.vertices.bounds(&self.scope).map_or(0, |(low, high)| high - low);
        if graph.connected && joins < needed {
            fault("is not connected")
        } else if graph.acyclic && edges.has_cycle() {
            fault("has a cycle")
        } else {
            Ok(())
        }
    }

    fn edge(&mut self, graph: &Graph, item: &Value) -> Result<(usize, usize), Fault> {
        let (from, to) = match (item.items(), &graph.weight) {
            ([from, to], None) => (from, to),
            ([from, to, value], Some(weight)) => {
                self.value(weight, value).map_err(at(2))?;
                (from, to)
            }
            (_, None) => return wrong_kind(item, "an edge of two vertices"),
            (_, Some(_)) => return wrong_kind(item, "an edge of two vertices and a weight"),
        };
        let from = self.number(&graph.vertices, 0, from).map_err(at(0))?;
        Ok((from as usize, self.number(&graph.vertices, 0, to).map_err(at(1))? as usize))
    }
}

fn distinct(items: &[Value]) -> Result<(), Fault> {
    let mut seen = HashSet::new();
    match items.iter().position(|item| !seen.insert(item)) {
        Some(index) => {
            fault(format!("repeats {}", quoted(items[index].to_string()))).map_err(at(index))
        }
        None => Ok(()),
    }
}
